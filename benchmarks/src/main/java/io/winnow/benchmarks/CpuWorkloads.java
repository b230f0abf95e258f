package io.winnow.benchmarks;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;

import io.winnow.Backend;
import io.winnow.Segments;
import io.winnow.Winnow;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sorts on the CPU, with as many threads on each side. All but C5 are one-line calls on Java arrays. */
final class CpuWorkloads {
    private static final int KEYS = 8_000_000;
    private static final int ROWS = 10_000_000;
    private static final String LOOP = "a loop of Arrays.sort";

    private CpuWorkloads() {}

    static Stream<Case> c1(int threads) {
        return Stream.of(4, 9, 16).map(length -> {
            Data keys = Data.keys(FLOAT32, KEYS / length * length);
            return floats(
                    "C1",
                    "8M floats in batches of " + length,
                    threads,
                    keys,
                    Segments.ofLength(length),
                    keys.length() / length,
                    s -> s * length);
        });
    }

    static Stream<Case> c2(int threads) {
        return Stream.of(c2(threads, Data.Spread.UNIFORM));
    }

    private static Case c2(int threads, Data.Spread spread) {
        int count = 518_400;
        Data keys = Data.keys(FLOAT64, count * 32, spread);
        Peer loop = Peer.inJvm(
                LOOP,
                () -> Contender.inPlace(
                        keys,
                        double[].class,
                        array -> Parts.run(count, threads, (from, to) -> {
                            for (int s = from; s < to; s++) {
                                Arrays.sort(array, s * 32, s * 32 + 32);
                            }
                        })));
        return new Case(
                "C2",
                "518,400 x 32 doubles",
                threads,
                2 * keys.byteSize(),
                Pace.CPU,
                () -> Contender.inPlace(
                        keys, double[].class, array -> Winnow.sort(array, Segments.ofLength(32), cpu(threads))),
                peers(threads, loop, Peer.python("numpy.sort", "numpy_sort", FLOAT64, keys, 32)));
    }

    static Stream<Case> c3(int threads) {
        int[] offsets = Data.powerLawOffsets(KEYS).toArray(int[].class);
        return Stream.of(floats(
                "C3",
                "8M floats in power-law segments",
                threads,
                Data.keys(FLOAT32, KEYS),
                Segments.ofOffsets(offsets),
                offsets.length - 1,
                s -> offsets[s]));
    }

    private static Case floats(
            String id, String name, int threads, Data keys, Segments segments, int count, IntUnaryOperator start) {
        Peer loop = Peer.inJvm(
                LOOP,
                () -> Contender.inPlace(
                        keys,
                        float[].class,
                        array -> Parts.run(count, threads, (from, to) -> {
                            for (int s = from; s < to; s++) {
                                Arrays.sort(array, start.applyAsInt(s), start.applyAsInt(s + 1));
                            }
                        })));
        return new Case(
                id,
                name,
                threads,
                2 * keys.byteSize(),
                Pace.CPU,
                () -> Contender.inPlace(keys, float[].class, array -> Winnow.sort(array, segments, cpu(threads))),
                loop.withBar());
    }

    static Stream<Case> c4(int threads) {
        return Stream.of(c4(threads, Data.Spread.UNIFORM));
    }

    private static Case c4(int threads, Data.Spread spread) {
        Data keys = Data.keys(FLOAT32, ROWS, spread);
        return new Case(
                "C4",
                "stable argsort of 10M floats",
                threads,
                2 * keys.byteSize(),
                Pace.CPU,
                () -> Contender.argsort(keys, array -> Winnow.argsort(array, cpu(threads))),
                peers(
                        threads,
                        Peer.inJvm(
                                "packed longs, " + jdkSort(threads),
                                () -> Contender.argsort(keys, array -> JavaPeers.packedArgsort(array, threads))),
                        new Peer(
                                "fastutil radixSortIndirect",
                                false,
                                new Peer.InJvm(
                                        Pace.SLOW,
                                        "it.unimi.dsi.fastutil.floats.FloatArrays",
                                        () -> Contender.argsort(keys, JavaPeers::radixSortIndirect))),
                        Peer.python("numpy.argsort, stable", "numpy_argsort", keys)));
    }

    static Stream<Case> c5(int threads) {
        List<Data> columns = Data.structs(ROWS);
        return Stream.of(new Case(
                "C5",
                "10M structs by key",
                threads,
                2 * columns.stream().mapToLong(Data::byteSize).sum(),
                Pace.CPU,
                () -> Compiled.on(cpu(threads), columns, Compiled.sortByFirst()),
                Peer.inJvm("packed longs, and a loop for each column", () -> JavaPeers.structs(columns, threads))
                        .withBar()));
    }

    static Stream<Case> c6(int threads) {
        return Stream.of(c6(threads, Data.Spread.UNIFORM));
    }

    private static Case c6(int threads, Data.Spread spread) {
        Data keys = Data.keys(FLOAT32, ROWS, spread);
        return new Case(
                "C6",
                "one array of 10M floats",
                threads,
                2 * keys.byteSize(),
                Pace.CPU,
                () -> Contender.inPlace(keys, float[].class, array -> Winnow.sort(array, cpu(threads))),
                Peer.inJvm(
                                jdkSort(threads),
                                () -> Contender.inPlace(
                                        keys, float[].class, threads == 1 ? Arrays::sort : Arrays::parallelSort))
                        .withBar());
    }

    /** Many different arrays, so that no branch predictor learns one. */
    static Stream<Case> shortCalls() {
        return Stream.of(new Case(
                "short",
                "10,000 calls on 100 floats each",
                1,
                0,
                Pace.CPU,
                () -> shortCalls(Winnow::sort),
                Peer.inJvm("Arrays.sort", () -> shortCalls(Arrays::sort)).withBar()));
    }

    private static Contender shortCalls(Consumer<float[]> sort) {
        float[][] arrays = new float[10_000][100];
        float[] unsorted = Data.keys(FLOAT32, 10_000 * 100).toArray(float[].class);
        return Contender.of(
                () -> IntStream.range(0, arrays.length)
                        .forEach(a -> System.arraycopy(unsorted, 100 * a, arrays[a], 0, 100)),
                () -> Stream.of(arrays).forEach(sort),
                () -> Stream.of(arrays).mapToLong(Arrays::hashCode).sum());
    }

    static Stream<Case> spreads() {
        return Stream.<Function<Data.Spread, Case>>of(s -> c2(1, s), s -> c4(1, s), s -> c6(1, s))
                .flatMap(workload -> GpuSweeps.spreads("cpu-spreads", workload));
    }

    /** Larger than the caches. */
    static Case copy(int threads) {
        int length = 1 << 25;
        return new Case("copy", "System.arraycopy", threads, 2L * length * Long.BYTES, Pace.SLOW, () -> {
            long[] source = new long[length];
            long[] target = new long[length];
            return Contender.of(
                    () -> Parts.run(
                            length, threads, (from, to) -> System.arraycopy(source, from, target, from, to - from)),
                    () -> 0);
        });
    }

    /** The bar is about the first. The others have only one thread. */
    static List<Peer> peers(int threads, Peer first, Peer... others) {
        return Stream.concat(Stream.of(first.withBar()), Stream.of(others).filter(_ -> threads == 1))
                .toList();
    }

    static Backend cpu(int threads) {
        return Backend.CPU.withThreads(threads);
    }

    private static String jdkSort(int threads) {
        return threads == 1 ? "Arrays.sort" : "Arrays.parallelSort";
    }
}
