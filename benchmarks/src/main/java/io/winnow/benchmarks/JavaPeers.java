package io.winnow.benchmarks;

import io.winnow.Column;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What a Java program would do without Winnow. */
final class JavaPeers {
    private JavaPeers() {}

    static int[] packedArgsort(float[] keys, int threads) {
        long[] packed = new long[keys.length];
        Parts.run(keys.length, threads, (from, to) -> {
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
        Parts.run(keys.length, threads, (from, to) -> {
            for (int i = from; i < to; i++) {
                order[i] = (int) packed[i];
            }
        });
        return order;
    }

    static int[] radixSortIndirect(float[] keys) {
        int[] order = IntStream.range(0, keys.length).toArray();
        FloatArrays.radixSortIndirect(order, keys, true);
        return order;
    }

    static Contender structs(List<Data> columns, int threads) {
        float[] keys = columns.getFirst().toArray(float[].class);
        List<MemorySegment> sources = columns.stream().map(Data::onHeap).toList();
        List<MemorySegment> targets = columns.stream().map(Data::onHeap).toList();
        return Contender.of(
                () -> {
                    int[] order = packedArgsort(keys, threads);
                    for (int c = 0; c < columns.size(); c++) {
                        Object source = sources.get(c).heapBase().orElseThrow();
                        Object target = targets.get(c).heapBase().orElseThrow();
                        Parts.run(order.length, threads, (from, to) -> gather(source, order, target, from, to));
                    }
                },
                () -> Checksum.of(IntStream.range(0, columns.size())
                        .mapToObj(c -> Column.of(columns.get(c).type(), targets.get(c)))
                        .toArray(Column[]::new)));
    }

    /** A plain loop on plain arrays, which is the fastest that Java has. */
    private static void gather(Object source, int[] order, Object target, int from, int to) {
        if (source instanceof float[] in && target instanceof float[] out) {
            for (int i = from; i < to; i++) {
                out[i] = in[order[i]];
            }
        } else if (source instanceof int[] in && target instanceof int[] out) {
            for (int i = from; i < to; i++) {
                out[i] = in[order[i]];
            }
        } else if (source instanceof byte[] in && target instanceof byte[] out) {
            for (int i = from; i < to; i++) {
                out[i] = in[order[i]];
            }
        }
    }
}
