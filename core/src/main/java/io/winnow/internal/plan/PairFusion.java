package io.winnow.internal.plan;

import io.winnow.Algorithm;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins an argsort of a long column with the gathers that a sort can do itself: that of its keys, and that of one column of values.
 * Those gathers would miss the caches at every element. If only the keys are gathered, no positions are needed at all.
 */
final class PairFusion {
    private final List<Step> steps;
    private final Collection<Buffer> outputs;

    private PairFusion(List<Step> steps, Collection<Buffer> outputs) {
        this.steps = new ArrayList<>(steps);
        this.outputs = outputs;
    }

    static List<Step> apply(List<Step> steps, Collection<Buffer> outputs, Tuning tuning) {
        PairFusion fusion = new PairFusion(steps, outputs);
        for (Step step : steps) {
            if (step instanceof Step.Sort sort
                    && sort.indexed()
                    && sort.algorithm() == Algorithm.AUTO
                    && sort.partition() instanceof Partition.Whole
                    && sort.keys().capacity().length() > tuning.fusedGatherLength()) {
                fusion.join(sort);
            }
        }
        return fusion.steps;
    }

    private void join(Step.Sort sort) {
        List<Step> readers = new ArrayList<>(
                steps.stream().filter(step -> step.reads().contains(sort.out())).toList());
        // A float's key does not tell one NaN from another, so only integers can be had back from their keys.
        Step.Gather keys = readers.stream()
                .flatMap(reader -> Stream.ofNullable(gatherBy(sort, reader)))
                .filter(gather -> gather.source().equals(sort.keys())
                        && !sort.keys().type().isFloating())
                .findFirst()
                .orElse(null);
        readers.remove(keys);
        steps.remove(keys);
        boolean isOutput = outputs.contains(sort.out());
        Step.Gather values = readers.size() == 1 && !isOutput ? gatherBy(sort, readers.getFirst()) : null;
        if (values != null && values.out().width() == Integer.BYTES && carry(sort, keys, values)) {
            return;
        }
        if (keys != null) {
            steps.set(
                    steps.indexOf(sort),
                    readers.isEmpty() && !isOutput
                            ? writing(sort, false, keys.out())
                            : new Step.SortPairs(sort, keys, null));
        }
    }

    /**
     * Moves the sort down to the gather of the values, which may be made or checked only after it, and with it the steps that need the
     * sorted keys. Returns false if the values need those too, or if a check would then run later than a step that it guards.
     */
    private boolean carry(Step.Sort sort, Step.@Nullable Gather keys, Step.Gather values) {
        List<Step> span = steps.subList(steps.indexOf(sort), steps.indexOf(values) + 1);
        Set<Buffer> late = new HashSet<>(keys == null ? List.of() : keys.writes());
        List<Step> before = new ArrayList<>();
        List<Step> after = new ArrayList<>();
        for (Step step : span.subList(1, span.size() - 1)) {
            boolean isLate = step.reads().stream().anyMatch(late::contains);
            (isLate ? after : before).add(step);
            late.addAll(isLate ? step.writes() : List.of());
        }
        if (late.contains(values.source()) || after.stream().anyMatch(Check.class::isInstance)) {
            return false;
        }
        Buffer out = values.out();
        span.clear();
        span.addAll(before);
        span.add(new Step.SortPairs(
                writing(sort, true, out),
                keys == null ? null : new Step.Gather(keys.source(), out, false, keys.out()),
                new Step.Gather(values.source(), out, false, out)));
        span.addAll(after);
        return true;
    }

    private static Step.@Nullable Gather gatherBy(Step.Sort sort, Step step) {
        return step instanceof Step.Gather gather
                        && !gather.rows()
                        && !gather.source().equals(sort.out())
                ? gather
                : null;
    }

    private static Step.Sort writing(Step.Sort sort, boolean indexed, Buffer out) {
        return new Step.Sort(
                sort.keys(), sort.order(), sort.origin(), sort.partition(), sort.algorithm(), indexed, out);
    }
}
