package io.winnow.internal.cpu.select;

import io.winnow.Shape;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.cpu.sort.CpuSorts;
import io.winnow.internal.cpu.sort.IntBatchSort;
import io.winnow.internal.cpu.sort.LongBatchSort;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles the steps that take a few elements of each sorted segment: from a sort's result, or without the sort. */
public record CpuPicks(Fusion fusion, Function<Buffer, MemorySegment> memory, Workers workers) {
    /** A top of more than this share of a segment would sort most of it anyway. */
    private static final int TOP_SHARE = 4;

    /** Up to this length, a network sorts a segment in less time than it takes to select from it. */
    private static final int LONGEST_BY_NETWORK = 128;

    /** Tells for each pick of a program whether its sort should be fused into it. A network would then run again for every pick, so it is fused only if it has just one. */
    public static BiPredicate<Step.Sort, Step.Pick> selects(Program program) {
        Map<Buffer, Long> picks = program.steps().stream()
                .flatMap(step -> step instanceof Step.Pick pick ? Stream.of(pick.sorted()) : Stream.empty())
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        return (sort, pick) -> takesShortNetwork(sort, program.tuning())
                ? pick instanceof Step.Select && picks.getOrDefault(sort.out(), 0L) == 1
                : !(pick instanceof Step.Top top && top.k() > longest(sort) / TOP_SHARE);
    }

    /** Whether a sort goes through a network that is faster than selecting. That network runs even when the sort is fused into a pick. */
    public static boolean takesShortNetwork(Step.Sort sort, Tuning tuning) {
        return longest(sort) <= Math.max(tuning.networkLength(), LONGEST_BY_NETWORK)
                && CpuSorts.takesNetwork(sort, tuning);
    }

    private static int longest(Step.Sort sort) {
        return sort.partition().longest(sort.keys().capacity().length());
    }

    public CompiledStep top(Step.Top step) {
        MemorySegment out = memory.apply(step.out());
        Function<Sizes, SegmentBounds> segments = SegmentBounds.finder(step.partition(), step.sorted(), memory);
        Function<Sizes, SegmentBounds> kept = SegmentBounds.finder(step.kept(), step.out(), memory);
        Step.Sort sort = fusion.sortOf(step);
        BiConsumer<SegmentBounds, SegmentBounds> top;
        if (sort == null) {
            MemorySegment order = memory.apply(step.sorted());
            top = (from, to) -> copyFirst(order, from, out, to);
        } else if (sort.keys().width() == Long.BYTES) {
            top = new LongSegmentTop(memory.apply(sort.keys()), sort.order(), out, workers)::run;
        } else {
            top = new IntSegmentTop(memory.apply(sort.keys()), sort.order(), out, workers)::run;
        }
        return new CompiledStep(
                sort == null ? "the first of each segment" : "keeps the keys that beat the k-th best so far", sizes -> {
                    if (step.kept() instanceof Partition.Ragged ragged) {
                        int count = sizes.length(ragged.offsets());
                        sizes.set(
                                step.out(),
                                Shape.of(count == 0 ? 0 : Elements.getInt(memory.apply(ragged.offsets()), count - 1)));
                    }
                    top.accept(segments.apply(sizes), kept.apply(sizes));
                });
    }

    private void copyFirst(MemorySegment order, SegmentBounds bounds, MemorySegment out, SegmentBounds kept) {
        workers.split(bounds.count(), (_, first, end) -> {
            for (int segment = first; segment < end; segment++) {
                int shift = bounds.start(segment) - kept.start(segment);
                for (int i = kept.start(segment), to = kept.start(segment + 1); i < to; i++) {
                    Elements.setInt(out, i, Elements.getInt(order, i + shift));
                }
            }
        });
    }

    public CompiledStep select(Step.Select step) {
        Function<Sizes, SegmentBounds> segments = SegmentBounds.finder(step.partition(), step.sorted(), memory);
        Step.Sort sort = fusion.sortOf(step);
        boolean isWide = step.out().width() == Long.BYTES;
        if (sort != null && takesShortNetwork(sort, workers.tuning())) {
            return isWide
                    ? LongBatchSort.select(sort, longest(sort), step, memory, workers)
                    : IntBatchSort.select(sort, longest(sort), step, memory, workers);
        }
        Consumer<SegmentBounds> select;
        if (sort == null) {
            select = isWide
                    ? new LongSortedPicks(step, memory, workers)::run
                    : new IntSortedPicks(step, memory, workers)::run;
        } else {
            select = isWide
                    ? new LongSegmentSelect(step, sort, memory, workers)::run
                    : new IntSegmentSelect(step, sort, memory, workers)::run;
        }
        return new CompiledStep(
                sort == null ? "from each sorted segment" : "quickselect, after pivots from a sample",
                sizes -> select.accept(segments.apply(sizes)));
    }
}
