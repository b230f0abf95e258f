package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT32;
import static io.winnow.Direction.ASCENDING;
import static io.winnow.Direction.DESCENDING;
import static io.winnow.Reduction.PRODUCT;
import static io.winnow.Reduction.SUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.winnow.Algorithm;
import io.winnow.Border;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.NanPolicy;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.Winnow;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Small inputs of the kinds that have broken other sorting libraries, with their answers written out. */
class KnownCasesTest {
    private static final int LEAST = Integer.MIN_VALUE;
    private static final int MOST = Integer.MAX_VALUE;
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    private record Case(String kind, Column keys, Direction direction, List<Integer> order) {}

    private static List<Case> cases() {
        float negativeNan = Float.intBitsToFloat(0xFFC00000);
        float positiveNan = Float.intBitsToFloat(0x7FC00001);
        return List.of(
                new Case(
                        "NaN with its sign bit set",
                        floats(2, negativeNan, -INFINITY, positiveNan, INFINITY),
                        ASCENDING,
                        List.of(2, 0, 4, 1, 3)),
                new Case("signed zeros", floats(0f, -0f, 0f, -0f), ASCENDING, List.of(1, 3, 0, 2)),
                new Case("negative floats", floats(1.5f, -0f, -2.5f, 0f, -1f), ASCENDING, List.of(2, 4, 1, 3, 0)),
                new Case("a key equal to the padding", ints(MOST, 4, MOST), ASCENDING, List.of(1, 0, 2)),
                new Case("a key equal to the padding", ints(LEAST, 4, LEAST), DESCENDING, List.of(1, 0, 2)),
                new Case("descending by negation", ints(0, LEAST, 7, -1), DESCENDING, List.of(2, 0, 3, 1)),
                new Case("ties when descending", ints(5, 8, 5, 8), DESCENDING, List.of(1, 3, 0, 2)),
                new Case("a permutation, not ranks", ints(30, 10, 20), ASCENDING, List.of(1, 2, 0)));
    }

    @ParameterizedTest
    @EnumSource
    void ordersAloneAndRepeatedPastEachThreshold(Algorithm algorithm) {
        int capacity = Suite.lengthsRoundThresholds(algorithm).max().orElseThrow();
        Flow flow = new Flow();
        Map<ColumnType, Node> inputs =
                Map.of(INT32, flow.input("ints", INT32, capacity), FLOAT32, flow.input("floats", FLOAT32, capacity));
        List<Node> orders = cases().stream()
                .map(known -> flow.output(inputs.get(known.keys.type()).argsort(known.direction, algorithm)))
                .toList();
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int c = 0; c < orders.size(); c++) {
                Case known = cases().get(c);
                ColumnType type = known.keys.type();
                inputs.values().forEach(input -> pipeline.input(input).reshape(Shape.of(0)));
                pipeline.input(inputs.get(type)).copyFrom(known.keys);
                pipeline.run();
                assertThat(IntStream.of(pipeline.output(orders.get(c)).toIntArray()))
                        .as(known.kind)
                        .isEqualTo(known.order);

                long[] pattern = Bits.of(known.keys);
                for (int length : Suite.lengthsRoundThresholds(algorithm).toArray()) {
                    long[] bits = IntStream.range(0, length)
                            .mapToLong(i -> pattern[i % pattern.length])
                            .toArray();
                    pipeline.input(inputs.get(type)).copyFrom(Bits.column(type, bits));
                    pipeline.run();
                    int[] expected = Oracle.argsort(type, bits, new int[] {0, length}, known.direction);
                    Bits.assertSame(known.kind, pipeline.output(orders.get(c)), expected);
                }
            }
        }
    }

    @Test
    void equalKeysStayInOrderAcrossThreads() {
        for (int length : new int[] {20_001, 200_001}) {
            assertThat(Winnow.argsort(new int[length], Suite.BACKEND.withThreads(4)))
                    .isEqualTo(IntStream.range(0, length).toArray());
        }
    }

    @ParameterizedTest
    @EnumSource
    void segments(Algorithm algorithm) {
        Flow flow = new Flow();
        Node byFlags = sorted(
                flow, Segments.ofFlags(ints(1, 0, 1, 0, 0, 1, 0, 0, 0, 0)), algorithm, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
        Node negative = sorted(flow, Segments.ofFlags(true, false, true, false), algorithm, 100, 5, 3, -50);
        Node late = sorted(flow, Segments.ofOffsets(2, 4, 6), algorithm, 9, 8, 7, 6, 5, 4, 3);
        Node empty = sorted(flow, Segments.ofOffsets(0, 0, 3, 3, 4, 5, 5), algorithm, 4, 9, 1, 6, 2);
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertThat(pipeline.output(byFlags).toIntArray()).containsExactly(9, 10, 6, 7, 8, 1, 2, 3, 4, 5);
            assertThat(pipeline.output(negative).toIntArray()).containsExactly(5, 100, -50, 3);
            assertThat(pipeline.output(late).toIntArray()).containsExactly(9, 8, 6, 7, 4, 5, 3);
            assertThat(pipeline.output(empty).toIntArray()).containsExactly(1, 4, 9, 6, 2);
        }
    }

    @Test
    void gatherAndScatterIntoTheirOwnSource() {
        int[] values = {10, 20, 30};
        Column column = Column.of(values);
        Winnow.gather(column, new int[] {2, 0, 1}, column, Suite.BACKEND);
        assertThat(values).containsExactly(30, 10, 20);
        Winnow.scatter(column, new int[] {2, 0, 1}, column, Suite.BACKEND);
        assertThat(values).containsExactly(10, 20, 30);
    }

    @Test
    void aFloatScanRepeatsExactly() {
        float[] values = new float[300_000];
        float[] pattern = {1e8f, 1, -1e8f};
        IntStream.range(0, values.length).forEach(i -> values[i] = pattern[i % 3]);
        Flow flow = new Flow();
        Node sums = flow.output(flow.input("values", Column.of(values)).scan(SUM));
        long[] alone = Bits.of(Winnow.scan(Column.of(values), SUM, Suite.BACKEND.withThreads(1)));
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int run = 0; run < 20; run++) {
                pipeline.run();
                Bits.assertSame("run " + run, Bits.of(pipeline.output(sums)), alone);
            }
            assertThat(pipeline.output(sums).getDouble(values.length - 1)).isEqualTo(100_000);
        }
    }

    @Test
    void nanInAWindow() {
        float nan = Float.NaN;
        Column row = floats(4, nan, nan, 2, 6);
        Window window = Window.median(1, 3).withBorder(Border.NEAREST);
        assertThat(filter(row, window)).containsExactly(4, nan, nan, 6, 6);
        assertThat(filter(row, window.withNan(NanPolicy.IGNORE))).containsExactly(4, 4, 2, 6, 6);
        assertThat(filter(row, window.withNan(NanPolicy.PROPAGATE))).containsExactly(nan, nan, nan, nan, 6);
    }

    @Test
    void anEvenWindow() {
        assertThat(filter(floats(10, 40, 20, 30), Window.median(1, 2).withBorder(Border.NEAREST)))
                .containsExactly(10, 40, 40, 30);
    }

    @Test
    void rowsByAColumnThenTheirProducts() {
        Flow flow = new Flow();
        Node rows = flow.input(
                "rows",
                Column.of(new double[] {1, 2, .5, 1, 1.1, 1, 3.2, 2, .1}).reshape(Shape.of(3, 3)));
        Node order = flow.output(rows.column(2).argsort());
        Node products = flow.output(rows.gatherRows(order).reduce(PRODUCT, Segments.ofLength(3)));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertThat(pipeline.output(order).toIntArray()).containsExactly(2, 0, 1);
            assertThat(pipeline.output(products).toDoubleArray())
                    .containsExactly(new double[] {.64, 1, 1.1}, within(1e-15));
        }
    }

    private static Node sorted(Flow flow, Segments segments, Algorithm algorithm, int... values) {
        return flow.output(flow.input(Arrays.toString(values), ints(values)).sort(segments, algorithm));
    }

    private static float[] filter(Column row, Window window) {
        return Winnow.rankFilter(row, window, Suite.BACKEND).toFloatArray();
    }

    private static Column floats(float... values) {
        return Column.of(values);
    }

    private static Column ints(int... values) {
        return Column.of(values);
    }
}
