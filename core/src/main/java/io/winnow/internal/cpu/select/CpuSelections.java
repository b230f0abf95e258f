package io.winnow.internal.cpu.select;

import io.winnow.ColumnType;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.IntKeys;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.Function;

/** Compiles the steps that find positions by comparing keys: binary search and top-k. */
public record CpuSelections(Function<Buffer, MemorySegment> memory, Workers workers) {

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

    public CompiledStep top(Step.Top step) {
        MemorySegment keys = memory.apply(step.keys());
        MemorySegment out = memory.apply(step.out());
        int tilesPerTask = Math.ceilDiv(workers.tuning().cpu().blockLength(), step.tile());
        return new CompiledStep("insertion among the best " + step.k(), sizes -> {
            int length = sizes.length(step.keys());
            workers.split(Math.ceilDiv(length, step.tile()), tilesPerTask, (_, first, end) -> {
                workers.monitor().check();
                long[] best = new long[step.k()];
                int[] positions = new int[step.k()];
                for (int tile = first; tile < end; tile++) {
                    int from = tile * step.tile();
                    int count = select(step, keys, from, from + Math.min(step.tile(), length - from), best, positions);
                    Elements.write(positions, 0, out, ValueLayout.JAVA_INT_UNALIGNED, tile * step.k(), count);
                }
            });
        });
    }

    /** Leaves the least keys of a range in order, with their positions, and returns how many there are. */
    private static int select(Step.Top step, MemorySegment keys, int from, int to, long[] best, int[] positions) {
        boolean wide = step.keys().width() == Long.BYTES;
        int count = 0;
        for (int i = from; i < to; i++) {
            long key = wide
                    ? LongKeys.encode(Elements.get(keys, ColumnType.INT64, i), step.order())
                    : IntKeys.encode(Elements.getInt(keys, i), step.order());
            if (count < best.length || key < best[count - 1]) {
                count = Math.min(count + 1, best.length);
                int slot = count - 1;
                for (; slot > 0 && key < best[slot - 1]; slot--) {
                    best[slot] = best[slot - 1];
                    positions[slot] = positions[slot - 1];
                }
                best[slot] = key;
                positions[slot] = i;
            }
        }
        return count;
    }
}
