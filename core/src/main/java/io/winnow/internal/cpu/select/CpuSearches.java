package io.winnow.internal.cpu.select;

import io.winnow.ColumnType;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/** Compiles binary searches. */
public record CpuSearches(Function<Buffer, MemorySegment> memory, Workers workers) {

    /** It probes as the kernel does, so that the backends agree even where a column was wrongly trusted to be sorted. */
    public CompiledStep search(Step.Search step) {
        MemorySegment queries = memory.apply(step.queries());
        MemorySegment sorted = memory.apply(step.sorted());
        MemorySegment from = memory.apply(step.from());
        MemorySegment to = memory.apply(step.to());
        MemorySegment out = memory.apply(step.out());
        ColumnType type = step.sorted().type();
        int stride = Step.stride(step.from());
        return new CompiledStep("binary search", sizes -> {
            int firstStep = Integer.highestOneBit(sizes.length(step.sorted()));
            workers.split(sizes.length(step.out()), (_, first, last) -> {
                workers.monitor().check();
                for (int i = first; i < last; i++) {
                    long query = Elements.get(queries, type, i);
                    int passed = Elements.getInt(from, i * stride);
                    int end = Elements.getInt(to, i * stride);
                    for (int leap = firstStep; leap > 0 && passed < end; leap >>= 1) {
                        int probe = passed + Math.min(leap, end - passed);
                        long key = Elements.get(sorted, type, probe - 1);
                        passed = key < query || (step.upper() && key == query) ? probe : passed;
                    }
                    Elements.setInt(out, i, passed);
                }
            });
        });
    }
}
