package io.winnow.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Pipeline;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Formulas, scans and filters on columns of many tiles, which are long enough for every backend to fuse them. */
class LongColumnsTest {
    private static final int LENGTH = 1_000_003;

    private final Random random = new Random(9);
    private final Flow flow = new Flow();

    /** A fused multiply-add, or a quick division, would change a good part of these results. */
    @Test
    void aFormulaRoundsAfterEachOperator() {
        double[] a = random.doubles(LENGTH, -1, 1).toArray();
        float[] b = new float[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            b[i] = i % 5 == 0 ? Float.intBitsToFloat(random.nextInt()) : random.nextFloat();
        }
        Node x = flow.input("x", Column.of(a));
        Node y = flow.input("y", Column.of(b));
        Node square = x.apply(Operator.TIMES, x);
        Node doubles = flow.output(
                square.apply(Operator.PLUS, square).apply(Operator.TIMES, x).apply(Operator.MINUS, square));
        Node floats = flow.output(y.apply(Operator.TIMES, y)
                .apply(Operator.PLUS, y)
                .apply(Operator.MIN, 1.5)
                .apply(Operator.DIVIDED_BY, y));
        Node mixed = flow.output(
                y.apply(Operator.TIMES, 3).cast(ColumnType.FLOAT64).apply(Operator.GREATER, x.apply(Operator.PLUS, 1)));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            double[] expectedDoubles = new double[LENGTH];
            float[] expectedFloats = new float[LENGTH];
            long[] expectedFlags = new long[LENGTH];
            for (int i = 0; i < LENGTH; i++) {
                expectedDoubles[i] = (a[i] * a[i] + a[i] * a[i]) * a[i] - a[i] * a[i];
                float sum = b[i] * b[i] + b[i];
                float quotient = (Float.compare(sum, 1.5f) < 0 ? sum : 1.5f) / b[i];
                expectedFloats[i] = Float.isNaN(quotient) ? Float.NaN : quotient;
                expectedFlags[i] = b[i] * 3 > a[i] + 1 ? 1 : 0;
            }
            assertSame(Bits.of(pipeline.output(doubles)), Bits.of(Column.of(expectedDoubles)));
            assertSame(Bits.of(pipeline.output(floats)), Bits.of(Column.of(expectedFloats)));
            assertSame(Bits.of(pipeline.output(mixed)), expectedFlags);
        }
    }

    @Test
    void aFormulaTooLongForOneKernelIsCut() {
        List<int[]> columns =
                Stream.generate(() -> random.ints(LENGTH).toArray()).limit(9).toList();
        long[] expected = new long[LENGTH];
        Node formula = flow.input("first", Column.of(new long[LENGTH]));
        for (int[] column : columns) {
            Node operand = flow.input("column " + columns.indexOf(column), Column.of(column));
            formula = formula.apply(Operator.TIMES, 31)
                    .apply(Operator.MINUS, operand.cast(ColumnType.INT16).cast(ColumnType.INT64));
            Arrays.setAll(expected, i -> expected[i] * 31 - (short) column[i]);
        }
        flow.output(formula);
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertSame(pipeline.output(formula).toLongArray(), expected);
        }
    }

    @Test
    void sumsCarryAcrossTilesInSegmentsOfEveryLength() {
        int[] values = random.ints(LENGTH).toArray();
        Node offsets = flow.input("offsets", ColumnType.INT32, LENGTH);
        Node tripled = flow.input("values", Column.of(values)).apply(Operator.TIMES, 3);
        Segments segments = Segments.ofOffsets(offsets);
        Node before = flow.output(tripled.exclusiveScan(Reduction.SUM, segments));
        Node totals = flow.output(tripled.cast(ColumnType.FLOAT64).reduce(Reduction.SUM, segments));
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int[] cuts : offsets()) {
                pipeline.input(offsets).copyFrom(cuts);
                pipeline.run();
                long[] expectedBefore = new long[LENGTH];
                double[] expectedTotals = new double[Math.max(cuts.length - 1, 0)];
                for (int s = 0; s + 1 < cuts.length; s++) {
                    long sum = 0;
                    for (int i = cuts[s]; i < cuts[s + 1]; i++) {
                        expectedBefore[i] = sum;
                        int wrapped = values[i] * 3;
                        sum += wrapped;
                    }
                    expectedTotals[s] = (double) sum;
                }
                assertSame(pipeline.output(before).toLongArray(), expectedBefore);
                assertSame(Bits.of(pipeline.output(totals)), Bits.of(Column.of(expectedTotals)));
            }
        }
    }

    /** Few and many offsets, with empty segments and elements outside them all, and offsets on the edges of tiles. */
    private List<int[]> offsets() {
        Stream<int[]> drawn = Stream.of(0, 1, 2, 9, 400, 300_000)
                .map(count -> random.ints(count, 0, LENGTH + 1).sorted().toArray());
        Stream<int[]> even = Stream.of(13 * 256, 8192, 3 * 8192, LENGTH)
                .map(step -> IntStream.rangeClosed(0, LENGTH / step)
                        .map(s -> s * step)
                        .toArray());
        return Stream.concat(drawn, even).toList();
    }

    @Test
    void aFilterKeepsRowsOfAnyWidth() {
        long[] longs = random.longs(LENGTH).toArray();
        byte[] bytes = new byte[LENGTH];
        random.nextBytes(bytes);
        Node wide = flow.input("longs", Column.of(longs));
        Node least = flow.input("least", ColumnType.INT64, 1);
        Selection kept = wide.filter(wide.apply(Operator.AT_LEAST, least));
        Node keptLongs = flow.output(kept.values());
        Node keptBytes = flow.output(kept.of(flow.input("bytes", Column.of(bytes))));
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (long bound : new long[] {Long.MIN_VALUE, 0, Long.MAX_VALUE - (1L << 50), Long.MAX_VALUE}) {
                pipeline.input(least).copyFrom(new long[] {bound});
                pipeline.run();
                int[] rows = IntStream.range(0, LENGTH)
                        .filter(i -> longs[i] >= bound)
                        .toArray();
                assertSame(pipeline.output(keptLongs).toLongArray(), Bits.at(longs, rows));
                assertSame(Bits.of(pipeline.output(keptBytes)), Bits.at(Bits.of(Column.of(bytes)), rows));
            }
        }
    }

    /** Names the first difference, since a message with both arrays would be too long to read. */
    private static void assertSame(long[] actual, long[] expected) {
        assertThat(actual.length).isEqualTo(expected.length);
        int first = Arrays.mismatch(actual, expected);
        if (first >= 0) {
            assertThat(actual[first]).as("element %d", first).isEqualTo(expected[first]);
        }
    }
}
