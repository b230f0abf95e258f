package io.winnow.internal.cpu.sort;

import io.winnow.Algorithm;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Compiles sorts. */
public record CpuSorts(Function<Buffer, MemorySegment> memory, Workers workers) {
    public CompiledStep sort(Step.Sort sort) {
        return countingIfDense(new Step.SortPairs(sort, null, null), general(sort));
    }

    /** The step's own gathers are used only for keys that a counting sort does not suit. */
    public CompiledStep sortPairs(Step.SortPairs step, List<CompiledStep> gathers) {
        return countingIfDense(step, CompiledStep.inTurn(general(step.sort()), gathers));
    }

    private CompiledStep countingIfDense(Step.SortPairs step, CompiledStep otherwise) {
        Step.Sort sort = step.sort();
        if (sort.algorithm() != Algorithm.AUTO
                || !(sort.partition() instanceof Partition.Whole)
                || sort.keys().type().isFloating()) {
            return otherwise;
        }
        IntPredicate counting = sort.keys().width() == Long.BYTES
                ? new LongCountingSort(step, memory, workers)::sortIfDense
                : new IntCountingSort(step, memory, workers)::sortIfDense;
        return new CompiledStep(
                "counting sort if the keys span a small range, or else " + otherwise.method(), sizes -> {
                    if (!counting.test(sizes.length(sort.keys()))) {
                        otherwise.action().accept(sizes);
                    }
                });
    }

    private CompiledStep general(Step.Sort sort) {
        MemorySegment keys = memory.apply(sort.keys());
        MemorySegment out = memory.apply(sort.out());
        boolean wide = sort.keys().width() == Long.BYTES;
        if (workers.tuning().takesNetwork(sort) && sort.partition() instanceof Partition.Fixed(int length)) {
            return wide
                    ? LongBatchSort.compile(sort, length, keys, out, workers)
                    : IntBatchSort.compile(sort, length, keys, out, workers);
        }
        Function<Sizes, SegmentBounds> bounds = SegmentBounds.finder(sort.partition(), sort.keys(), memory);

        return wide
                ? LongSegmentSort.compile(sort, bounds, keys, out, workers)
                : IntSegmentSort.compile(sort, bounds, keys, out, workers);
    }
}
