package io.winnow.internal.cpu.select;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.winnow.internal.cpu.move.LongMoves;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Binary search for a block of queries in lockstep. All take their first probe, then all their second, and so on, which lets their reads
 * wait for memory together. It probes as the kernel does, so that the backends agree even where a column was wrongly trusted to be
 * sorted. An instance serves one worker.
 */
@Twins(int.class)
public final class LongSearch {
    private final Step.Search step;
    private final MemorySegment queriesIn;
    private final MemorySegment sorted;
    private final MemorySegment fromIn;
    private final MemorySegment toIn;
    private final MemorySegment out;
    private final long[] queries;
    private final long[] keys;

    /** For each query, the end of the keys that are known to come before it. After the last probe that is its result. */
    private final int[] passed;

    /** Where each query's range ends. */
    private final int[] ends;

    /** The position that each query reads next. */
    private final int[] probes;

    private LongSearch(Step.Search step, List<MemorySegment> reads, MemorySegment out, int blockLength) {
        this.step = step;
        this.out = out;
        queriesIn = reads.get(0);
        sorted = reads.get(1);
        fromIn = reads.get(2);
        toIn = reads.get(3);
        queries = new long[blockLength];
        keys = new long[blockLength];
        passed = new int[blockLength];
        ends = new int[blockLength];
        probes = new int[blockLength];
    }

    public static CompiledStep compile(Step.Search step, Function<Buffer, MemorySegment> memory, Workers workers) {
        List<MemorySegment> reads = step.reads().stream().map(memory).toList();
        MemorySegment out = memory.apply(step.out());
        PerWorker<LongSearch> searches = new PerWorker<>(
                () -> new LongSearch(step, reads, out, workers.tuning().cpu().formulaLength()));
        return new CompiledStep(
                "binary search",
                sizes -> workers.forBlocks(sizes.length(step.out()), (worker, from, to) -> {
                    workers.monitor().check();
                    searches.get(worker).search(from, to - from, sizes.length(step.sorted()));
                }));
    }

    private void search(int first, int count, int sortedLength) {
        Elements.read(queriesIn, JAVA_LONG_UNALIGNED, first, queries, 0, count);
        readBounds(fromIn, first, passed, count);
        readBounds(toIn, first, ends, count);
        int longest = 0;
        for (int i = 0; i < count; i++) {
            longest = Math.max(longest, ends[i] - passed[i]);
        }
        for (int leap = Integer.highestOneBit(sortedLength); leap > 0; leap >>= 1) {
            // Every leap past a range probes its last key, so only the shortest such leap is needed.
            if (leap / 2 < longest) {
                aim(leap, count);
                LongMoves.take(sorted, probes, keys, count);
                advance(leap, count, step.upper());
            }
        }
        Elements.write(passed, 0, out, JAVA_INT_UNALIGNED, first, count);
    }

    private void readBounds(MemorySegment column, int first, int[] bounds, int count) {
        if (Step.stride(step.from()) == 0) {
            Arrays.fill(bounds, 0, count, Elements.getInt(column, 0));
        } else {
            Elements.read(column, JAVA_INT_UNALIGNED, first, bounds, 0, count);
        }
    }

    private void aim(int leap, int count) {
        for (int i = 0; i < count; i++) {
            probes[i] = Math.max(passed[i] + Math.min(leap, ends[i] - passed[i]) - 1, 0);
        }
    }

    private void advance(int leap, int count, boolean upper) {
        for (int i = 0; i < count; i++) {
            int passes = upper ? 1 - isLess(queries[i], keys[i]) : isLess(keys[i], queries[i]);
            passed[i] += Math.min(leap, ends[i] - passed[i]) & -passes;
        }
    }

    /** Gives 1 or 0 without a branch, which would be mispredicted half the time. */
    private static int isLess(long a, long b) {
        long difference = a - b;
        return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> (Long.SIZE - 1));
    }
}
