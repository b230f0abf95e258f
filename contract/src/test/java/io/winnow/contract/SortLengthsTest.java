package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Algorithm;
import io.winnow.Backend;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import io.winnow.Winnow;
import io.winnow.internal.step.Tuning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Sort and argsort at the lengths where a backend changes method. */
class SortLengthsTest {
    private static final List<ColumnType> BOTH_WIDTHS = List.of(FLOAT32, FLOAT64);

    private final Random random = new Random(6);

    @ParameterizedTest
    @MethodSource("algorithmsAndVaryingSegments")
    void lengthsOnBothSidesOfEachThreshold(Algorithm algorithm, Division.Kind kind) {
        int extra = kind == Division.Kind.WHOLE ? 0 : 700;
        int capacity = Suite.lengthsRoundThresholds(algorithm).max().orElseThrow() + extra;
        Flow flow = new Flow();
        Division division = new Division(flow, kind, capacity);
        List<Sorts> all = Sorts.of(flow, BOTH_WIDTHS, capacity, division.segments(), algorithm);
        try (Pipeline pipeline = Suite.compile(flow)) {
            Suite.lengthsRoundThresholds(algorithm).forEach(longest -> {
                int[] offsets = division.draw(pipeline, longest + extra, longest, random);
                all.forEach(sorts -> sorts.fill(pipeline, Distribution.MIXED, longest + extra, random));
                pipeline.run();
                all.forEach(sorts -> sorts.check(pipeline, offsets));
            });
        }
    }

    static Stream<Arguments> algorithmsAndVaryingSegments() {
        return Stream.of(Algorithm.values())
                .flatMap(algorithm -> Stream.of(Division.Kind.WHOLE, Division.Kind.OFFSETS)
                        .map(kind -> Arguments.of(algorithm, kind)));
    }

    /** A device compiles a network for each length, so it gets fewer of them. */
    static IntStream fixedLengths() {
        if (!Suite.isQuickToCompile()) {
            return IntStream.of(10, 32, 33, 4352, 4353);
        }
        IntStream networks = Suite.BACKEND.equals(Backend.CPU)
                ? IntStream.concat(IntStream.rangeClosed(1, 32), IntStream.of(48, 255, 512, 513))
                : IntStream.of(1, 10, 32);
        return IntStream.concat(networks, IntStream.of(33, 64, 65, 100, 1024, 4352, 4353, 20_000));
    }

    @ParameterizedTest
    @MethodSource("fixedLengths")
    void segmentsOfOneLength(int length) {
        // The CPU takes a network for segments of up to 512 if they fill its 64 lanes.
        int most = Math.max(length <= 513 && !Suite.isOnDevice() ? 70 : 3, 9000 / length);
        Flow flow = new Flow();
        List<Sorts> all = Sorts.of(flow, BOTH_WIDTHS, most * length, Segments.ofLength(length), Algorithm.AUTO);
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int count : new int[] {most, 1, Math.min(most, 129)}) {
                all.forEach(sorts -> sorts.fill(pipeline, Distribution.MIXED, count * length, random));
                pipeline.run();
                int[] offsets =
                        IntStream.rangeClosed(0, count).map(s -> s * length).toArray();
                all.forEach(sorts -> sorts.check(pipeline, offsets));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "BITONIC"})
    void longColumnsOfEveryDistribution(Algorithm algorithm) {
        int length = algorithm == Algorithm.AUTO ? 150_001 : 9_001;
        Flow flow = new Flow();
        List<Sorts> all = Sorts.of(flow, List.of(INT32, UINT64), length, Segments.whole(), algorithm);
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (Distribution distribution : Distribution.values()) {
                all.forEach(sorts -> sorts.fill(pipeline, distribution, length, random));
                pipeline.run();
                all.forEach(sorts -> sorts.check(pipeline, new int[] {0, length}));
            }
        }
    }

    /** The CPU sorts such keys by their top digits, and then mends each run: by insertion up to 48 keys, and past that by another sort. */
    @Test
    void keysThatShareTheirTopBitsInRunsOfAnyLength() {
        int length = 6000;
        Flow flow = new Flow();
        List<Sorts> all = Sorts.of(flow, List.of(UINT64), length, Segments.whole(), Algorithm.AUTO);
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int run : new int[] {1, 5, 48, 49, 50, 700}) {
                for (int lowBits : new int[] {2, 9, 29}) {
                    long[] prefixes = random.longs(length / run + 1).toArray();
                    long[] keys = IntStream.range(0, length)
                            .mapToLong(i -> (prefixes[i % prefixes.length] << 29) + random.nextInt(1 << lowBits))
                            .toArray();
                    all.getFirst().fill(pipeline, keys);
                    pipeline.run();
                    all.getFirst().check(pipeline, new int[] {0, length});
                }
            }
        }
    }

    /** A device does this in one kernel, if the order itself is not wanted. */
    @ParameterizedTest
    @CsvSource({"FLOAT32, INT32, 32, DESCENDING", "FLOAT64, UINT64, 6, ASCENDING"})
    void shortSegmentsOfKeysAndValues(ColumnType keyType, ColumnType valueType, int length, Direction direction) {
        int total = 301 * length;
        Flow flow = new Flow();
        Node keys = flow.input("keys", keyType, total);
        Node values = flow.input("values", valueType, total);
        Segments segments = Segments.ofLength(length);
        Map<Node, Node> moved = Map.of(
                values, flow.output(values.sortBy(keys, direction, segments)),
                keys, flow.output(keys.sortBy(keys, direction, segments)));
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (Node input : List.of(keys, values)) {
                pipeline.input(input)
                        .copyFrom(Bits.column(input.type(), Distribution.MIXED.sample(input.type(), total, random)));
            }
            pipeline.run();
            int[] offsets = IntStream.rangeClosed(0, 301).map(s -> s * length).toArray();
            int[] order = Oracle.argsort(keyType, Bits.of(pipeline.input(keys)), offsets, direction);
            moved.forEach((input, output) -> {
                long[] bits = Bits.of(pipeline.input(input));
                Bits.assertSame(
                        "moved " + input,
                        Bits.of(pipeline.output(output)),
                        IntStream.of(order).mapToLong(i -> bits[i]).toArray());
            });
            assertThat(pipeline.explain().contains("moving keys and values"))
                    .isEqualTo(!Suite.BACKEND.equals(Backend.CPU));
        }
    }

    @Test
    void segmentsOfEverySizeClassTogether() {
        List<Integer> lengths = new ArrayList<>(Collections.nCopies(5000, 1));
        for (double length = 0.5; length < 40_000; length *= 1.3) {
            lengths.addAll(Collections.nCopies(length < 300 ? 20 : 2, (int) length));
        }
        Collections.shuffle(lengths, random);
        int[] offsets = IntStream.concat(IntStream.of(3), lengths.stream().mapToInt(Integer::intValue))
                .toArray();
        Arrays.parallelPrefix(offsets, Integer::sum);
        int length = offsets[offsets.length - 1] + 5;
        Flow flow = new Flow();
        List<Sorts> all = Sorts.of(flow, List.of(FLOAT32, INT64), length, Segments.ofOffsets(offsets), Algorithm.AUTO);
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (Distribution distribution : List.of(Distribution.MIXED, Distribution.FEW, Distribution.REVERSED)) {
                all.forEach(sorts -> sorts.fill(pipeline, distribution, length, random));
                pipeline.run();
                all.forEach(sorts -> sorts.check(pipeline, offsets));
            }
        }
    }

    @Test
    void radixOnKeysThatDifferInOnlySomeBytes() {
        int length = 5000;
        Flow flow = new Flow();
        Sorts sorts = new Sorts(flow, flow.input("keys", INT32, length), Segments.whole(), Algorithm.RADIX);
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int bytes = 0; bytes < 16; bytes++) {
                long mask = Long.expand(bytes, 0x01010101) * 0xFF;
                long[] keys = random.longs(length).map(key -> key & mask).toArray();
                // In one byte, only the last key may differ.
                keys[length - 1] ^= bytes % 5 == 0 ? 0x10000 : 0;
                sorts.fill(pipeline, keys);
                pipeline.run();
                sorts.check(pipeline, new int[] {0, length});
            }
        }
    }

    /** On the CPU most of these keys share a bucket, so the threads sort all of them together. */
    @Test
    void aLongColumnWhoseKeysClusterFarFromTheRest() {
        long[] keys = random.ints(300_000)
                .mapToLong(key -> key % 10 == 0 ? Integer.toUnsignedLong(key) : key & 0xFFF)
                .toArray();
        Flow flow = new Flow();
        Sorts sorts = new Sorts(flow, flow.input("keys", INT32, keys.length), Segments.whole(), Algorithm.AUTO);
        try (Pipeline pipeline = Suite.compile(flow)) {
            sorts.fill(pipeline, keys);
            pipeline.run();
            sorts.check(pipeline, new int[] {0, keys.length});
        }
    }

    /** A device merges a whole column whose capacity allows it. */
    @Test
    void theLongestWholeColumnThatIsMerged() {
        int capacity = Tuning.DEFAULT.gpu().mergeLength();
        Flow flow = new Flow();
        Sorts sorts = new Sorts(flow, flow.input("keys", FLOAT32, capacity), Segments.whole(), Algorithm.AUTO);
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int length : new int[] {capacity, 9000, 1, 0}) {
                sorts.fill(pipeline, Distribution.MIXED, length, random);
                pipeline.run();
                sorts.check(pipeline, new int[] {0, length});
            }
        }
    }

    @Test
    void manyChunksOfRadixTiles() {
        int[] keys = random.ints(1_200_000).toArray();
        int[] expected = IntStream.of(keys).sorted().toArray();
        Winnow.sort(keys, Algorithm.RADIX, Suite.BACKEND);
        assertThat(Arrays.mismatch(keys, expected)).isEqualTo(-1);
    }

    @Test
    void oddEvenSortsUpToItsLimitAndRefusesMore() {
        Flow flow = new Flow();
        Node keys = flow.input("keys", INT32, 5000);
        Node offsets = flow.input("offsets", INT32, 2);
        Node sorted = flow.output(keys.sort(Algorithm.ODD_EVEN, Segments.ofOffsets(offsets)));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.input(keys)
                    .copyFrom(IntStream.range(0, 4097).map(i -> 4095 - i).toArray());
            pipeline.input(offsets).copyFrom(new int[] {0, 4097});
            assertThatThrownBy(pipeline::run).hasMessageContaining("up to 4096 elements, but one has 4097");

            pipeline.input(offsets).setLong(1, 4096);
            pipeline.run();
            int[] expected =
                    IntStream.range(0, 4097).map(i -> i < 4096 ? i : -1).toArray();
            assertThat(pipeline.output(sorted).toIntArray()).isEqualTo(expected);
        }
    }
}
