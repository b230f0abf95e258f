package io.winnow.spi;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A planned flow: steps in the order to run them.
 *
 * @param bufferCount one more than the highest buffer id
 */
public record Program(List<Buffer> inputs, List<Step> steps, List<Buffer> outputs, int bufferCount) {

    /** The inputs, then the outputs. */
    public List<Buffer> ports() {
        return Stream.concat(inputs.stream(), outputs.stream()).toList();
    }

    /** Makes each step's stage in turn, once {@code memory}, which starts with the ports, has all that the step uses. */
    public <T> List<Executable.Stage> compile(
            Map<Buffer, T> memory,
            Pool<T> pool,
            ToIntFunction<Buffer> lengths,
            Function<Step, Executable.Stage> maker) {
        List<Executable.Stage> stages = new ArrayList<>();
        List<List<Buffer>> lastReads = lastReads();
        for (Step step : steps) {
            for (Buffer out : step.writes()) {
                memory.computeIfAbsent(out, _ -> pool.acquire(lengths.applyAsInt(out), out.width()));
            }
            stages.add(maker.apply(step));
            lastReads.get(stages.size() - 1).forEach(dead -> pool.release(Objects.requireNonNull(memory.get(dead))));
        }
        return stages;
    }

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

    /** A bound on each buffer's length in a run whose inputs have no more than so many elements. */
    public ToIntFunction<Buffer> lengths(int longestInput) {
        int[] lengths = new int[bufferCount];
        inputs.forEach(input -> lengths[input.id()] = Math.min(input.capacity().length(), longestInput));
        for (Step step : steps) {
            long longest = step.reads().stream()
                    .mapToLong(read -> lengths[read.id()])
                    .max()
                    .orElseThrow();
            // Offsets are one more than their flags, and a whole column has two even if it is empty.
            long bound = step instanceof Step.Gather gather && gather.rows()
                    ? lengths[gather.indices().id()]
                            * (long) gather.out().capacity().rowLength()
                    : Math.max(longest, 1) + 1;
            step.writes()
                    .forEach(out ->
                            lengths[out.id()] = (int) Math.min(out.capacity().length(), bound));
        }
        return buffer -> lengths[buffer.id()];
    }
}
