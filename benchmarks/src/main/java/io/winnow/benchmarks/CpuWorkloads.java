package io.winnow.benchmarks;

import io.winnow.Backend;
import io.winnow.Segments;
import io.winnow.Winnow;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The one-line calls on Java arrays, allocation and all, beside the JDK on as many threads. */
final class CpuWorkloads {
    private CpuWorkloads() {}

    static Row batches(int length, int threads) {
        int count = 8_000_000 / length;
        float[] keys = Data.floats(count * length);
        float[] ours = new float[keys.length];
        float[] theirs = new float[keys.length];
        double winnow = Timing.medianMillis(
                21,
                () -> System.arraycopy(keys, 0, ours, 0, keys.length),
                () -> Winnow.sort(ours, Segments.ofLength(length), Backend.CPU.withThreads(threads)));
        double peer = Timing.medianMillis(
                21,
                () -> System.arraycopy(keys, 0, theirs, 0, keys.length),
                () -> inParts(count, threads, (from, to) -> {
                    for (int s = from; s < to; s++) {
                        Arrays.sort(theirs, s * length, (s + 1) * length);
                    }
                }));
        Data.requireSame(MemorySegment.ofArray(ours), MemorySegment.ofArray(theirs));
        String workload = "8M floats in batches of %d, threads: %d".formatted(length, threads);
        return new Row("C1", workload, winnow, "a loop of Arrays.sort", peer);
    }

    static Row argsort(int threads) {
        float[] keys = Data.floats(10_000_000);
        int[][] orders = new int[2][];
        double winnow = Timing.medianMillis(
                7, () -> {}, () -> orders[0] = Winnow.argsort(keys, Backend.CPU.withThreads(threads)));
        double peer = Timing.medianMillis(7, () -> {}, () -> orders[1] = packedArgsort(keys, threads));
        Data.requireSame(MemorySegment.ofArray(orders[0]), MemorySegment.ofArray(orders[1]));
        String sort = threads == 1 ? "Arrays.sort" : "Arrays.parallelSort";
        return new Row(
                "C4", "stable argsort of 10M floats, threads: " + threads, winnow, "packed longs, " + sort, peer);
    }

    private static int[] packedArgsort(float[] keys, int threads) {
        long[] packed = new long[keys.length];
        inParts(keys.length, threads, (from, to) -> {
            for (int i = from; i < to; i++) {
                int bits = Float.floatToRawIntBits(keys[i]);
                packed[i] = ((long) (bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32) | i;
            }
        });
        if (threads == 1) {
            Arrays.sort(packed);
        } else {
            Arrays.parallelSort(packed);
        }
        int[] order = new int[keys.length];
        inParts(keys.length, threads, (from, to) -> {
            for (int i = from; i < to; i++) {
                order[i] = (int) packed[i];
            }
        });
        return order;
    }

    private interface Part {
        void run(int from, int to);
    }

    private static void inParts(long length, int parts, Part part) {
        IntStream.range(0, parts)
                .parallel()
                .forEach(p -> part.run((int) (length * p / parts), (int) (length * (p + 1) / parts)));
    }
}
