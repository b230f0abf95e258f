package io.winnow.spi;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A planned flow: steps in the order to run them.
 *
 * @param bufferCount one more than the highest buffer id
 */
public record Program(List<Buffer> inputs, List<Step> steps, List<Buffer> outputs, int bufferCount) {

    /** For each step, the intermediates that no later step reads, whose memory is free once it has run. */
    public List<List<Buffer>> lastReads() {
        Set<Buffer> needed = new HashSet<>(inputs);
        needed.addAll(outputs);
        List<List<Buffer>> lastReads = new ArrayList<>();
        for (Step step : steps.reversed()) {
            List<Buffer> last = new ArrayList<>();
            for (Buffer buffer : step.reads()) {
                if (needed.add(buffer)) {
                    last.add(buffer);
                }
            }
            lastReads.add(last);
        }
        return lastReads.reversed();
    }

    /** A rough measure of the work at full capacity: elements written, times the window's area for a filter. */
    public long work() {
        long work = 0;
        for (Step step : steps) {
            if (step instanceof Step.Work writing) {
                long weight = step instanceof Step.Rank rank ? rank.filter().area() : 1;
                work += weight * writing.out().capacity().length();
            }
        }
        return work;
    }
}
