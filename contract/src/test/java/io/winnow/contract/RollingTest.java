package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.QuantileMethod;
import io.winnow.Rolling;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Table;
import io.winnow.Tables;
import io.winnow.Winnow;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rolling quantiles, against the quantile of each window as a segment of its own. */
class RollingTest {
    private static final double NONE = -1;

    private final Random random = new Random(16);

    private record Spec(int length, boolean centred, int minCount, double q, QuantileMethod method) {
        Rolling rolling() {
            Rolling trailing = Rolling.quantile(length, q).withMinCount(minCount);
            return centred ? trailing.centred() : trailing;
        }
    }

    /** The expected values are those of pandas. */
    @Test
    void knownAnswers() {
        Column values = Column.of(new double[] {4, 1, Double.NaN, 7, 2, 10});
        assertThat(rolled(values, Rolling.median(2))).containsExactly(NONE, 2.5, NONE, NONE, 4.5, 6);
        assertThat(rolled(values, Rolling.median(4).centred().withMinCount(1))).containsExactly(2.5, 2.5, 4, 2, 7, 7);
        assertThat(rolled(values, Rolling.quantile(3, 0.25).withMinCount(2)))
                .containsExactly(NONE, 1.75, 1.75, 2.5, 3.25, 4.5);
    }

    private static double[] rolled(Column values, Rolling rolling) {
        return Winnow.rolling(values, rolling, Suite.BACKEND).orElse(-1).toDoubleArray();
    }

    @Test
    void eachGroupOfATableRollsAloneAndKeepsItsRows() {
        Table table = Table.of("sensor", Column.of(new int[] {2, 1, 2, 1, 2}))
                .with("value", Column.of(new int[] {10, 1, 30, 2, 20}));
        Column medians = Tables.rolling(table, "value", Rolling.median(2), List.of("sensor"), Suite.BACKEND);
        assertThat(medians.orElse(-1).toDoubleArray()).containsExactly(-1, -1, 20, 1.5, 25);
    }

    @Test
    void theUnusedElementsOfSlotsNeitherCountNorGetAResult() {
        Column rolled = Winnow.rolling(
                Column.of(new int[] {1, 3, 99, 5, 99, 99}),
                Rolling.median(3).centred().withMinCount(1),
                Segments.ofSlots(3, new int[] {2, 1}),
                Suite.BACKEND);
        assertThat(rolled.orElse(-1).toDoubleArray()).containsExactly(2, 2, -1, 5, -1, -1);
    }

    @Test
    void aWindowOf100000() {
        int[] values = IntStream.range(0, 450_000).map(i -> i % 2 == 0 ? i : -i).toArray();
        Column medians = Winnow.rolling(Column.of(values), Rolling.median(100_000), Suite.BACKEND)
                .orElse(0);
        // The middle two are the window's first two values.
        assertThat(medians.toDoubleArray())
                .isEqualTo(IntStream.range(0, values.length)
                        .mapToDouble(i -> i < 99_999 ? 0 : (values[i - 99_999] + values[i - 99_998]) / 2.0)
                        .toArray());
    }

    /** The few values of each window then lie far apart in the order of a long tile. */
    @Test
    void aLongWindowInShortSegments() {
        int[] values = random.ints(90_000).toArray();
        Segments threes = Segments.ofOffsets(
                IntStream.rangeClosed(0, values.length / 3).map(s -> 3 * s).toArray());
        Column least =
                Winnow.rolling(Column.of(values), Rolling.quantile(20_000, 0).withMinCount(1), threes, Suite.BACKEND);
        assertThat(least.toDoubleArray())
                .isEqualTo(IntStream.range(0, values.length)
                        .mapToDouble(i -> IntStream.rangeClosed(i - i % 3, i)
                                .map(row -> values[row])
                                .min()
                                .orElseThrow())
                        .toArray());
    }

    @Test
    void randomWindowsInRandomSegments() {
        ColumnType[] types = {
            FLOAT64, ColumnType.UINT8, ColumnType.FLOAT32, ColumnType.INT64, ColumnType.INT16, ColumnType.UINT32
        };
        for (int trial = 0; trial < (Suite.EXHAUSTIVE ? 60 : 6); trial++) {
            int length = 1 + random.nextInt(trial % 2 == 0 ? 12 : 300);
            Spec spec = new Spec(
                    length,
                    trial % 4 < 2,
                    random.nextInt(length + 1) / 2,
                    random.nextInt(21) / 20.0,
                    List.of(QuantileMethod.values()).get(random.nextInt(QuantileMethod.values().length)));
            check(types[trial % types.length], trial % 5 < 3, spec);
        }
    }

    /** A GPU sorts the shortest in registers, holds the tiles of the next in sets of 64, 128 and 256 bits, and needs a tree for the last. */
    @ParameterizedTest
    @CsvSource({"FLOAT32, 1", "FLOAT32, 32", "FLOAT64, 16", "FLOAT64, 17", "FLOAT32, 33", "FLOAT64, 192", "FLOAT64, 193"
    })
    void eitherSideOfEachMethod(ColumnType type, int length) {
        check(type, false, new Spec(length, length % 2 == 0, 1, 0.7, QuantileMethod.R7));
    }

    @Test
    void aWindowThatIsLongerThanSegmentsOfOneLength() {
        Column rolled = Winnow.rolling(
                Column.of(new int[] {5, 1, 3, 8, 2, 2}),
                Rolling.median(50).withMinCount(2),
                Segments.ofLength(3),
                Suite.BACKEND);
        assertThat(rolled.orElse(-1).toDoubleArray()).containsExactly(-1, 3, 3, -1, 5, 2);
    }

    /** The offsets leave rows out at both ends, and some segments empty. */
    private void check(ColumnType type, boolean hasNulls, Spec spec) {
        Flow flow = new Flow();
        Node input = hasNulls ? flow.nullableInput("values", type, Shape.of(6000)) : flow.input("values", type, 6000);
        Node marks = flow.input("offsets", ColumnType.INT32, 30);
        Node rolled = flow.output(input.rolling(spec.rolling(), Segments.ofOffsets(marks), spec.method));
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int rows : new int[] {6000, 37, 1, 0}) {
                Column values = Bits.column(type, Distribution.MIXED.sample(type, rows, random))
                        .makeNullable();
                IntStream.range(0, hasNulls ? rows / 4 : 0).forEach(_ -> values.setNull(random.nextInt(rows)));
                int[] offsets = random.ints(30, 0, rows + 1).sorted().toArray();
                pipeline.input(input).copyFrom(values);
                pipeline.input(marks).copyFrom(offsets);
                pipeline.run();
                Column result = pipeline.output(rolled);
                Column expected = oneByOne(values, offsets, spec);
                assertThat(result.toDoubleArray())
                        .as("%s on %d %s", spec, rows, type)
                        .isEqualTo(expected.toDoubleArray());
                assertThat(IntStream.range(0, rows).filter(row -> result.isNull(row) != expected.isNull(row)))
                        .isEmpty();
            }
        }
    }

    private static Column oneByOne(Column values, int[] offsets, Spec spec) {
        int after = spec.centred ? (spec.length - 1) / 2 : 0;
        List<int[]> windows = IntStream.range(0, values.length())
                .mapToObj(row -> {
                    boolean isInside = row >= offsets[0] && row < offsets[offsets.length - 1];
                    int start = isInside
                            ? IntStream.of(offsets)
                                    .filter(offset -> offset <= row)
                                    .max()
                                    .orElseThrow()
                            : row;
                    int end = isInside
                            ? IntStream.of(offsets)
                                    .filter(offset -> offset > row)
                                    .min()
                                    .orElseThrow()
                            : row + 1;
                    int[] rows = IntStream.range(
                                    Math.max(start, row + after + 1 - spec.length), Math.min(end, row + after + 1))
                            .filter(other -> !Double.isNaN(values.getDouble(other)))
                            .toArray();
                    return rows.length < spec.minCount ? new int[0] : rows;
                })
                .toList();
        Column all = Winnow.gather(
                values, windows.stream().flatMapToInt(IntStream::of).toArray(), Backend.CPU);
        Segments each =
                Segments.ofCounts(windows.stream().mapToInt(rows -> rows.length).toArray());
        return Winnow.compute(all, node -> node.quantile(spec.q, each, spec.method), Backend.CPU);
    }
}
