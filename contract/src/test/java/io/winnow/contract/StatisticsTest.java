package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT64;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.QuantileMethod;
import io.winnow.QuantileReader;
import io.winnow.Ranking;
import io.winnow.Segments;
import io.winnow.Winnow;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.math3.stat.ranking.TiesStrategy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Quantiles and ranks against Commons Math, and quantiles where it has no answer. */
class StatisticsTest {
    private static final double[] QUANTILES = {0.25, 0.001, 0.1, 0.5, 0.75, 0.9, 0.999, 1};

    /** Segments of every length from 0 to 40. */
    private final int[] offsets =
            IntStream.rangeClosed(0, 41).map(n -> n * (n - 1) / 2).toArray();

    private final double[] values = new Random(7)
            .ints(offsets[41], -20, 20)
            .mapToDouble(i -> i * 1.5 + 0.25)
            .toArray();

    @BeforeEach
    void needsManySteps() {
        Suite.assumeQuickToCompile();
    }

    @Test
    void eachMethodMatchesPercentileAndEachRankingNaturalRanking() {
        Flow flow = new Flow();
        Node input = flow.input("values", Column.of(values));
        Segments segments = Segments.ofOffsets(offsets);
        record Asked(QuantileMethod method, double q, Node node) {}
        List<Asked> quantiles = Stream.of(QuantileMethod.values())
                .flatMap(method -> DoubleStream.of(QUANTILES)
                        .limit(Suite.EXHAUSTIVE ? QUANTILES.length : 1)
                        .mapToObj(q -> new Asked(method, q, flow.output(input.quantile(q, method, segments)))))
                .toList();
        Map<TiesStrategy, Node> ranks = Map.of(
                        TiesStrategy.SEQUENTIAL,
                        Ranking.ORDINAL,
                        TiesStrategy.MINIMUM,
                        Ranking.MIN,
                        TiesStrategy.MAXIMUM,
                        Ranking.MAX,
                        TiesStrategy.AVERAGE,
                        Ranking.AVERAGE)
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        pair -> flow.output(
                                input.ranks(pair.getValue(), segments).cast(FLOAT64))));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            quantiles.forEach(
                    asked -> assertThat(pipeline.output(asked.node).isNull(0)).isTrue());
            for (int s = 1; s + 1 < offsets.length; s++) {
                double[] segment = Arrays.copyOfRange(values, offsets[s], offsets[s + 1]);
                for (Asked asked : quantiles) {
                    assertThat(pipeline.output(asked.node).getDouble(s))
                            .as("%s of %d", asked, s)
                            .isCloseTo(quantile(segment, asked.q, asked.method), within(1e-12));
                }
                for (Map.Entry<TiesStrategy, Node> ranked : ranks.entrySet()) {
                    assertThat(pipeline.output(ranked.getValue())
                                    .slice(offsets[s], offsets[s + 1])
                                    .toDoubleArray())
                            .as("%s of %d", ranked.getKey(), s)
                            .isEqualTo(DoubleStream.of(new NaturalRanking(ranked.getKey()).rank(segment))
                                    .map(rank -> rank - 1)
                                    .toArray());
                }
            }
        }
    }

    /** Commons Math has the nine of Hyndman and Fan, and the others follow NumPy's definitions. */
    private static double quantile(double[] segment, double q, QuantileMethod method) {
        double[] sorted = DoubleStream.of(segment).sorted().toArray();
        double position = BigDecimal.valueOf(q)
                .multiply(BigDecimal.valueOf(sorted.length - 1))
                .doubleValue();
        double lower = sorted[(int) Math.floor(position)];
        double higher = sorted[(int) Math.ceil(position)];
        return switch (method) {
            case LOWER -> lower;
            case HIGHER -> higher;
            case NEAREST -> sorted[(int) Math.rint(position)];
            case MIDPOINT -> (lower + higher) / 2;
            default ->
                new Percentile()
                        .withEstimationType(
                                Percentile.EstimationType.valueOf(method.name().replace("R", "R_")))
                        .evaluate(segment, 100 * q);
        };
    }

    /** Commons Math misses a whole position by rounding too, so the oracle here calculates in hundredths. */
    @Test
    void theMethodsThatJumpDoSoAtTheExactPosition() {
        assumeTrue(
                Suite.EXHAUSTIVE, "a device takes three such cases in EdgeCasesTest, unless the suite is exhaustive");
        int longest = 100;
        Flow flow = new Flow();
        Node input = flow.input(
                "values",
                Column.of(IntStream.rangeClosed(1, longest)
                        .flatMap(n -> IntStream.rangeClosed(1, n))
                        .toArray()));
        Segments segments = Segments.ofOffsets(
                IntStream.rangeClosed(0, longest).map(n -> n * (n + 1) / 2).toArray());
        List<QuantileReader> readers = Stream.of(QuantileMethod.R1, QuantileMethod.R2, QuantileMethod.R3)
                .map(method -> new QuantileReader(input, method, segments))
                .toList();
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            for (int percent = 1; percent < 100; percent++) {
                double q = percent / 100.0;
                List<Column> found = readers.stream()
                        .map(reader -> reader.read(pipeline).quantile(q))
                        .toList();
                for (int n = 1; n <= longest; n++) {
                    int up = Math.ceilDiv(n * percent, 100);
                    int segment = n - 1;
                    assertThat(found.stream().map(column -> column.getDouble(segment)))
                            .as("%s of 1 to %d", q, n)
                            .containsExactly(
                                    (double) up,
                                    n * percent % 100 == 0 ? up + 0.5 : up,
                                    Math.max(1, Math.rint(n * percent / 100.0)));
                }
            }
        }
    }

    @Test
    void nullsAndNansAreLeftOutAndInfinitiesSpoilNoExactPosition() {
        double most = Double.MAX_VALUE;
        Column column = Column.of(new double[] {
                    3,
                    NaN,
                    99,
                    1,
                    NEGATIVE_INFINITY,
                    5,
                    POSITIVE_INFINITY,
                    1,
                    POSITIVE_INFINITY,
                    NEGATIVE_INFINITY,
                    POSITIVE_INFINITY,
                    POSITIVE_INFINITY,
                    POSITIVE_INFINITY,
                    -most,
                    most,
                    NaN,
                    99
                })
                .makeNullable();
        column.setNull(2);
        column.setNull(16);
        Flow flow = new Flow();
        Segments segments = Segments.ofOffsets(0, 4, 7, 9, 11, 13, 15, 17);
        Node input = flow.input("values", column);
        Node median = flow.output(input.median(segments));
        Node least = flow.output(input.quantile(0, segments));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertThat(doubles(pipeline.output(median)))
                    .containsExactly(2.0, 5.0, POSITIVE_INFINITY, NaN, POSITIVE_INFINITY, 0.0, null);
            assertThat(doubles(pipeline.output(least)))
                    .containsExactly(1.0, NEGATIVE_INFINITY, 1.0, NEGATIVE_INFINITY, POSITIVE_INFINITY, -most, null);
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeHasAMedian(ColumnType type) {
        assumeTrue(
                Suite.EXHAUSTIVE || type == ColumnType.UINT8,
                "a device takes one type, unless the suite is exhaustive");
        long one = type.isFloating() ? Bits.ofFloating(type, 1) : 1;
        Column column =
                Bits.column(type, 0, one, 0, 0).makeNullable(Column.copyOf(new boolean[] {false, true, true, false}));
        assertThat(doubles(Winnow.median(column, Suite.BACKEND))).containsExactly(0.5);
        assertThat(doubles(Winnow.median(column.slice(0, 1), Suite.BACKEND)))
                .containsOnlyNulls()
                .hasSize(1);
        assertThat(doubles(Winnow.median(Bits.column(type), Suite.BACKEND)))
                .containsOnlyNulls()
                .hasSize(1);
    }

    private static List<Double> doubles(Column column) {
        return IntStream.range(0, column.length())
                .mapToObj(i -> column.isNull(i) ? null : column.getDouble(i))
                .toList();
    }
}
