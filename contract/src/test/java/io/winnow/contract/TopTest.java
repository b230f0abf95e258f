package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.Direction.DESCENDING;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The top-k that needs no sort, on both sides of each limit of its teams and samples. */
class TopTest {
    private static final int[][] LENGTHS_AND_KS = {
        {1, 1},
        {5, 9},
        {33, 2},
        {49, 2},
        {100, 16},
        {100, 17},
        {1024, 10},
        {1025, 1},
        {8192, 128},
        {8193, 3},
        {9000, 1024}
    };

    static List<ColumnType> types() {
        return Suite.EXHAUSTIVE ? List.of(ColumnType.values()) : List.of(FLOAT32, ColumnType.UINT64);
    }

    @ParameterizedTest
    @MethodSource("types")
    void inSegmentsOfOneLength(ColumnType type) {
        String plan = check(type, LENGTHS_AND_KS);
        if (Suite.isOnDevice()) {
            // A device sorts the two shortest, which fit a thread's registers.
            assertThat(plan).doesNotContain("merge sort", "radix");
            assertThat(plan.lines().filter(line -> line.contains("network"))).hasSize(2);
        } else {
            // The CPU sorts the three cases that suit a network, and selects in all the others.
            assertThat(plan.lines().filter(line -> line.contains("beat the k-th best")))
                    .hasSize(LENGTHS_AND_KS.length - 3);
        }
    }

    @Test
    void aLargeKSortsOnlyWhatItKeeps() {
        String plan = check(FLOAT32, new int[][] {{9000, 1025}});

        assertThat(plan).contains(Suite.isOnDevice() ? "a sort of the keys up to it" : "beat the k-th best");
    }

    /** A device selects if the segments are long on average, and otherwise sorts. Some rows are in no segment. */
    @Test
    void inRaggedSegments() {
        Random random = new Random(7);
        Flow flow = new Flow();
        int length = 140_000;
        Node keys = flow.input("keys", ColumnType.INT64, length);
        Node marks = flow.input("offsets", ColumnType.INT32, 100);
        Node top =
                flow.output(keys.top(20, DESCENDING, Segments.ofOffsets(marks)).positions());

        try (Pipeline pipeline = Suite.compile(flow)) {
            assertThat(pipeline.explain().contains("long on average")).isEqualTo(Suite.isOnDevice());
            for (int[] offsets : Division.longAndShort(length)) {
                for (Distribution kind : List.of(Distribution.MIXED, Distribution.EQUAL)) {
                    long[] bits = kind.sample(ColumnType.INT64, length, random);
                    pipeline.input(keys).copyFrom(Bits.column(ColumnType.INT64, bits));
                    pipeline.input(marks).copyFrom(Column.of(offsets));
                    int[] order = Oracle.argsort(ColumnType.INT64, bits, offsets, DESCENDING);

                    pipeline.run();

                    Bits.assertSame(
                            kind + " " + Arrays.toString(offsets),
                            pipeline.output(top),
                            IntStream.range(1, offsets.length)
                                    .flatMap(s -> Arrays.stream(order, offsets[s - 1], offsets[s])
                                            .limit(20))
                                    .toArray());
                }
            }
        }
    }

    @Test
    void pastTheLimitsItSorts() {
        String plan = check(FLOAT32, new int[][] {{4096, 1025}, {200, 129}, {200, 0}});
        assertThat(plan).contains(Suite.isOnDevice() ? "merge sort" : "by length");
    }

    private static String check(ColumnType type, int[][] lengthsAndKs) {
        Random random = new Random(5);
        Flow flow = new Flow();
        record Asked(int length, int k, Node keys, Direction direction, Node top) {}
        List<Asked> all = new ArrayList<>();
        for (int[] pair : lengthsAndKs) {
            Node keys = flow.input("keys " + all.size(), type, pair[0] * (2 + 3000 / pair[0]));
            Direction direction = all.size() % 2 == 0 ? DESCENDING : Direction.ASCENDING;
            all.add(new Asked(
                    pair[0],
                    pair[1],
                    keys,
                    direction,
                    flow.output(keys.top(pair[1], direction, Segments.ofLength(pair[0]))
                            .positions())));
        }
        try (Pipeline pipeline = Suite.compile(flow)) {

            for (LongUnaryOperator pattern : patterns(type, random)) {
                for (Asked asked : all) {
                    pipeline.input(asked.keys)
                            .copyFrom(Bits.column(
                                    type,
                                    LongStream.range(0, asked.keys.capacity().length())
                                            .map(pattern)
                                            .toArray()));
                }
                pipeline.run();
                for (Asked asked : all) {
                    long[] bits = Bits.of(pipeline.input(asked.keys));
                    int[] offsets = IntStream.rangeClosed(0, bits.length / asked.length)
                            .map(s -> s * asked.length)
                            .toArray();
                    int[] order = Oracle.argsort(type, bits, offsets, asked.direction);
                    Bits.assertSame(
                            asked.toString(),
                            pipeline.output(asked.top),
                            IntStream.range(0, bits.length)
                                    .filter(i -> i % asked.length < asked.k)
                                    .map(i -> order[i])
                                    .toArray());
                }
            }
            return pipeline.explain();
        }
    }

    /** Each distribution, and keys that repeat with a team, so that whole stripes pass its threshold. */
    private static List<LongUnaryOperator> patterns(ColumnType type, Random random) {
        Stream<LongUnaryOperator> drawn = Stream.of(Distribution.values())
                .map(kind -> kind.sample(type, 20_000, random))
                .map(bits -> i -> bits[(int) i]);
        return Stream.concat(drawn, Stream.<LongUnaryOperator>of(i -> i % 32, i -> i % 256))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 3000})
    void ofAWholeColumn(int k) {
        Random random = new Random(6);

        Flow flow = new Flow();
        Node keys = flow.input("keys", FLOAT32, 300_000);
        Node top = flow.output(keys.top(k, DESCENDING).positions());
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertThat(pipeline.explain()).doesNotContain("radix");
            for (int length : new int[] {0, 1, 9, 11, 2048, 2049, 4000, 300_000}) {
                for (Distribution kind : List.of(Distribution.MIXED, Distribution.SORTED, Distribution.EQUAL)) {
                    long[] bits = kind.sample(FLOAT32, length, random);
                    pipeline.input(keys).copyFrom(Bits.column(FLOAT32, bits));
                    pipeline.run();
                    Bits.assertSame(
                            kind + " " + length,
                            pipeline.output(top),
                            IntStream.of(Oracle.argsort(FLOAT32, bits, new int[] {0, length}, DESCENDING))
                                    .limit(k)
                                    .toArray());
                }
            }
        }
    }
}
