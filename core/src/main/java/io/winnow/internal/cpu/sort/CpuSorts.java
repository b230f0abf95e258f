package io.winnow.internal.cpu.sort;

import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/** Compiles sorts. */
public record CpuSorts(Function<Buffer, MemorySegment> memory, Workers workers) {
    public CompiledStep sort(Step.Sort sort) {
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
