package io.winnow.contract;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;
import static io.winnow.Direction.DESCENDING;
import static io.winnow.Reduction.MIN;
import static io.winnow.Reduction.PRODUCT;
import static io.winnow.Reduction.SUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Winnow;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Scans and reduces. */
class ScanTest {
    private static final List<Division.Kind> KINDS =
            List.of(Division.Kind.WHOLE, Division.Kind.LENGTH_45, Division.Kind.OFFSETS, Division.Kind.FLAGS);

    private final Random random = new Random(2);

    /** The three forms of one reduction of one input. */
    private record Folds(Node input, Reduction reduction, Node inclusive, Node exclusive, Node totals) {
        static Folds of(Flow flow, ColumnType type, Reduction reduction, int capacity, Segments segments) {
            Node input = flow.input(reduction + " of " + type, type, capacity);
            return new Folds(
                    input,
                    reduction,
                    flow.output(input.scan(reduction, segments)),
                    flow.output(input.exclusiveScan(reduction, segments)),
                    flow.output(input.reduce(reduction, segments)));
        }

        boolean isArithmetic() {
            return reduction == SUM || reduction == PRODUCT;
        }
    }

    static Stream<Arguments> reductionsAndSegments() {
        return Stream.of(Reduction.values())
                .flatMap(reduction -> KINDS.stream().map(kind -> Arguments.of(reduction, kind)));
    }

    @ParameterizedTest
    @MethodSource("reductionsAndSegments")
    void everyType(Reduction reduction, Division.Kind kind) {
        check(
                Suite.types(KINDS.indexOf(kind) + List.of(Reduction.values()).indexOf(reduction), KINDS.size()),
                reduction,
                kind,
                900,
                0,
                1,
                256,
                257);
    }

    @ParameterizedTest
    @EnumSource(names = {"WHOLE", "OFFSETS", "FLAGS"})
    void threeLevelsOfTiles(Division.Kind kind) {
        check(List.of(INT32, FLOAT64), SUM, kind, 140_000, 65_535, 65_536, 65_792, 65_793);
    }

    @Test
    void nanIsCanonicalAndSubnormalsAndNegativeZeroSurvive() {
        float nan = Float.intBitsToFloat(0xFFC12345);
        float infinity = Float.POSITIVE_INFINITY;
        float[] values = {nan, 1, infinity, -infinity, Float.MIN_VALUE, Float.MIN_VALUE, -0f, -0f};
        float[] sums = {Float.NaN, Float.NaN, 2 * Float.MIN_VALUE, -0f};
        Column found = Winnow.reduce(Column.of(values), SUM, Segments.ofLength(2), Suite.BACKEND);
        Bits.assertSame("sums", Bits.of(found), Bits.of(Column.of(sums)));
    }

    @Test
    void floatingSumsStayWithinTheDocumentedBound() {
        double[] values =
                random.doubles(100_000, -1, 1).map(x -> x * x * x * 1e6).toArray();
        BigDecimal exact = Arrays.stream(values).mapToObj(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
        double bound =
                values.length * 0x1p-53 * Arrays.stream(values).map(Math::abs).sum();
        assertThat(Winnow.reduce(Column.of(values), SUM, Suite.BACKEND).getDouble(0))
                .isCloseTo(exact.doubleValue(), within(bound));
    }

    @Test
    void nullsSortLastInBothDirections() {
        Flow flow = new Flow();
        Node values = flow.input("values", Column.of(new int[] {4, -9, 1, 6, 0}));
        Node least = values.reduce(MIN, Segments.ofOffsets(0, 0, 3, 3, 4, 5));
        Node up = flow.output(least.argsort());
        Node down = flow.output(least.sort(DESCENDING));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertThat(pipeline.output(up).toIntArray()).containsExactly(1, 4, 3, 0, 2);
            assertThat(pipeline.output(down).orElse(-1).toIntArray()).containsExactly(6, 0, -9, -1, -1);
            assertThat(IntStream.range(0, 5).filter(pipeline.output(down)::isNull))
                    .containsExactly(3, 4);
        }
    }

    /** More segments end in one place than a block of the CPU or a work-group of a GPU takes at once. */
    @Test
    void thousandsOfEmptySegmentsAtTheEndsOfTiles() {
        int length = 9000;
        int[] offsets = IntStream.concat(
                        IntStream.of(0, 1024, 3328, 3329, 6656, length)
                                .flatMap(end -> IntStream.generate(() -> end).limit(1500)),
                        random.ints(300, 0, 3000))
                .sorted()
                .toArray();
        Flow flow = new Flow();
        Segments segments = Segments.ofOffsets(offsets);
        Folds folds = Folds.of(flow, INT32, SUM, length, segments);
        Node spread = flow.output(folds.totals.spread(folds.input, segments));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.input(folds.input).copyFrom(sample(folds, length));
            pipeline.run();
            check(pipeline, folds, offsets);
            long[] totals = pipeline.output(folds.totals).toLongArray();
            assertThat(pipeline.output(spread).toLongArray())
                    .isEqualTo(IntStream.range(0, totals.length)
                            .flatMap(s ->
                                    IntStream.range(offsets[s], offsets[s + 1]).map(_ -> s))
                            .mapToLong(s -> totals[s])
                            .toArray());
        }
    }

    private void check(List<ColumnType> types, Reduction reduction, Division.Kind kind, int... lengths) {
        Flow flow = new Flow();
        Division division = new Division(flow, kind, lengths[0]);
        List<Folds> all = types.stream()
                .map(type -> Folds.of(flow, type, reduction, lengths[0], division.segments()))
                .toList();
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int length : lengths) {
                int[] offsets = division.draw(pipeline, division.fit(length), Math.max(1, length * 2 / 3), random);
                all.forEach(folds -> pipeline.input(folds.input).copyFrom(sample(folds, division.fit(length))));
                pipeline.run();
                all.forEach(folds -> check(pipeline, folds, offsets));
            }
        }
    }

    /** Floating arithmetic gets values on which it is exact in any order; products get odd factors, which never reach 0. */
    private Column sample(Folds folds, int length) {
        ColumnType type = folds.input.type();
        long[] bits = Distribution.MIXED.sample(type, length, random);
        for (int i = 0; i < length && folds.isArithmetic(); i++) {
            if (type.isFloating()) {
                double factor = (random.nextBoolean() ? 1 : -1) * (random.nextInt(20) == 0 ? 2 : 1);
                bits[i] = Bits.ofFloating(type, folds.reduction == SUM ? random.nextInt(-50, 50) / 4.0 : factor);
            } else if (folds.reduction == PRODUCT && random.nextInt(100) > 0) {
                bits[i] |= 1;
            }
        }
        return Bits.column(type, bits);
    }

    private static void check(Pipeline pipeline, Folds folds, int[] offsets) {
        ColumnType type = folds.input.type();
        long[] bits = Bits.of(pipeline.input(folds.input));
        int[] starts = Oracle.starts(bits.length, offsets);
        long[] inclusive = new long[bits.length];
        for (int i = 0; i < bits.length; i++) {
            long value = folds.isArithmetic() && !type.isFloating() ? Bits.integer(type, bits[i]) : bits[i];
            inclusive[i] = i == starts[i] ? value : combine(type, folds.reduction, inclusive[i - 1], value);
        }
        ColumnType wide = type.isSigned() || type == BOOLEAN ? INT64 : UINT64;
        assertThat(folds.totals.type()).isEqualTo(folds.isArithmetic() && !type.isFloating() ? wide : type);
        assertPicks(pipeline.output(folds.inclusive), folds, inclusive, IntStream.range(0, bits.length));
        assertPicks(
                pipeline.output(folds.exclusive),
                folds,
                inclusive,
                IntStream.range(0, bits.length).map(i -> i > starts[i] ? i - 1 : -1));
        assertPicks(
                pipeline.output(folds.totals),
                folds,
                inclusive,
                IntStream.range(1, offsets.length).map(s -> offsets[s] > offsets[s - 1] ? offsets[s] - 1 : -1));
    }

    /** Each result is an element of the inclusive scan, or at -1 the result for no values. */
    private static void assertPicks(Column found, Folds folds, long[] inclusive, IntStream positions) {
        int[] picks = positions.toArray();
        ColumnType type = folds.input.type();
        long empty = folds.reduction != PRODUCT ? 0 : type.isFloating() ? Bits.ofFloating(type, 1) : 1;
        long[] expected =
                IntStream.of(picks).mapToLong(i -> i < 0 ? empty : inclusive[i]).toArray();
        Bits.assertSame(folds.input.toString(), Bits.of(found), expected);
        assertThat(IntStream.range(0, picks.length)
                        .filter(i -> found.isNull(i) != (picks[i] < 0 && !folds.isArithmetic())))
                .as("wrong nulls in %s", folds.input)
                .isEmpty();
    }

    private static long combine(ColumnType type, Reduction reduction, long a, long b) {
        return switch (reduction) {
            case SUM ->
                type.isFloating() ? Bits.ofFloating(type, Bits.floating(type, a) + Bits.floating(type, b)) : a + b;
            case PRODUCT ->
                type.isFloating() ? Bits.ofFloating(type, Bits.floating(type, a) * Bits.floating(type, b)) : a * b;
            case MIN -> Oracle.total(type).compare(a, b) <= 0 ? a : b;
            case MAX -> Oracle.total(type).compare(a, b) >= 0 ? a : b;
        };
    }
}
