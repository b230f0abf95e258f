package io.winnow.internal.cpu.sort;

import io.winnow.Algorithm;
import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/** Compiles sorts. */
public record CpuSorts(Function<Buffer, MemorySegment> memory, Workers workers) {
    public CompiledStep sort(Step.Sort sort) {
        return sortPairs(new Step.SortPairs(sort, null, null));
    }

    public CompiledStep sortPairs(Step.SortPairs step) {
        Step.Sort sort = step.sort();
        CompiledStep general = general(step);
        if (sort.algorithm() != Algorithm.AUTO
                || !(sort.partition() instanceof Partition.Whole)
                || sort.keys().type().isFloating()) {
            return general;
        }
        CountingSort counting = counting(step);
        return new CompiledStep("counting sort if the keys span a small range, or else " + general.method(), sizes -> {
            if (!counting.sortIfDense(sizes.length(sort.keys()), false)) {
                general.action().accept(sizes);
            }
        });
    }

    public CountingSort counting(Step.SortPairs step) {
        SortColumns columns = SortColumns.of(step, memory);
        return step.sort().keys().width() == Long.BYTES
                ? new LongCountingSort(step.sort(), columns, workers)
                : new IntCountingSort(step.sort(), columns, workers);
    }

    /** A sort that suits any keys. */
    public CompiledStep general(Step.SortPairs step) {
        Step.Sort sort = step.sort();
        SortColumns columns = SortColumns.of(step, memory);
        boolean wide = sort.keys().width() == Long.BYTES;
        if (!takesNetwork(sort, workers.tuning()) || !(sort.partition() instanceof Partition.Fixed(int length))) {
            return bySegment(sort, columns);
        }
        CompiledStep network = wide
                ? LongBatchSort.compile(sort, length, columns.keys(), columns.out(), workers)
                : IntBatchSort.compile(sort, length, columns.keys(), columns.out(), workers);
        return workers.tuning().takesNetwork(sort)
                ? network
                : CompiledStep.either(
                        sizes -> sizes.length(sort.keys()) >= length * LongLanes.LANES,
                        "the segments fill the lanes",
                        network,
                        bySegment(sort, columns));
    }

    private CompiledStep bySegment(Step.Sort sort, SortColumns columns) {
        Function<Sizes, SegmentBounds> bounds = SegmentBounds.finder(sort.partition(), sort.keys(), memory);
        return sort.keys().width() == Long.BYTES
                ? LongSegmentSort.compile(sort, bounds, columns, workers)
                : IntSegmentSort.compile(sort, bounds, columns, workers);
    }

    /** A longer network repays its cost only if the segments fill most of its lanes. */
    public static boolean takesNetwork(Step.Sort sort, Tuning tuning) {
        return tuning.takesNetwork(sort)
                || (sort.algorithm() == Algorithm.AUTO
                        && sort.partition() instanceof Partition.Fixed(int length)
                        && length <= tuning.cpu().laneLength()
                        && sort.partition().mostSegments(sort.keys()) >= LongLanes.LANES);
    }
}
