package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Nulls;
import io.winnow.Pipeline;
import io.winnow.Positions;
import io.winnow.QuantileMethod;
import io.winnow.Ranking;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Winnow;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts, means, positions of extremes, many quantiles, and segments that are given by counts or as slots. */
class SummariesTest {
    private static final double NAN = Double.NaN;

    private final Expectations flow = new Expectations();

    @Test
    void summariesSkipNullsAndGiveNullForNothing() {
        Node x = flow.input(FLOAT32, 2, null, 1, 1, null, 3, NAN, 3);
        Segments parts = Segments.ofCounts(4, 0, 1, 3);
        flow.expect(x.count(parts), INT32, 3, 0, 0, 3);
        flow.expect(x.mean(parts), FLOAT64, 4.0 / 3, null, null, NAN);
        flow.expect(x.argMin(parts), INT32, 2, null, null, 5);
        flow.expect(x.argMax(parts, Positions.IN_SEGMENT), INT32, 0, null, null, 1);
        flow.expect(x.top(2, parts, Positions.IN_SEGMENT).positions(), INT32, 2, 3, 0, 0, 2);
        flow.check();
    }

    @Test
    void aMeanDoesNotWrap() {
        flow.expect(flow.input(INT64, Long.MAX_VALUE, Long.MAX_VALUE).mean(), FLOAT64, 0x1p63);
        flow.expect(flow.input(UINT8).mean(), FLOAT64, (Number) null);
        flow.expect(
                flow.input(INT32, Integer.MAX_VALUE, null, Integer.MAX_VALUE).argMin(), INT32, 0);
        flow.check();
    }

    static Stream<QuantileMethod> methods() {
        return Suite.EXHAUSTIVE ? Stream.of(QuantileMethod.values()) : Stream.of(QuantileMethod.R7);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void manyQuantilesAreWhatEachIsAlone(QuantileMethod method) {
        Suite.assumeQuickToCompile();
        double[] at = {0.28, 0, 1, 0.5, 1 / Math.PI};
        Column values = Column.of(new Random(1).doubles(61).toArray()).makeNullable();
        values.setNull(30);
        values.setDouble(31, NAN);
        Segments parts = Segments.ofOffsets(0, 25, 25, 26, 61);
        List<List<Number>> each = DoubleStream.of(at)
                .mapToObj(q -> PlainColumn.of(Winnow.quantile(values, q, parts, method, Backend.CPU))
                        .values())
                .toList();
        Node all = flow.input(values).quantiles(at, parts, method);
        assertThat(all.capacity()).isEqualTo(Shape.of(4, at.length));
        flow.expect(
                all,
                new PlainColumn(
                        FLOAT64,
                        IntStream.range(0, 4 * at.length)
                                .mapToObj(i -> each.get(i % at.length).get(i / at.length))
                                .toList()));
        flow.check();
    }

    @Test
    void aSlotIsSortedAndSummedUpToItsCount() {
        Node x = flow.input(FLOAT32, NAN, 2, -9, 8, 7, 6, 5, 4, 3);
        Segments slots = Segments.ofSlots(3, flow.input(INT32, 2, 0, 3));
        flow.expect(x.sort(slots), FLOAT32, 2, NAN, -9, 8, 7, 6, 3, 4, 5);
        flow.expect(x.argsort(slots, Direction.DESCENDING), INT32, 0, 1, 2, 3, 4, 5, 6, 7, 8);
        flow.expect(x.min(slots), FLOAT32, 2, null, 3);
        flow.expect(x.equalTo(x).choose(x, 9).runningSum(slots), FLOAT32, 9, 11, 11, 0, 0, 0, 5, 9, 12);
        flow.expect(x.count(slots), INT32, 2, 0, 3);
        flow.check();
    }

    /** Each operation must give on slots what it gives on their elements in use, packed together. */
    @ParameterizedTest
    @EnumSource
    void slotsAreLikeTheirPackedElements(Nulls nulls) {
        assumeTrue(Suite.EXHAUSTIVE, "these flows are long, and have no kernel of their own");
        Random random = new Random(4);
        int[] counts = random.ints(40, 0, 6).toArray();
        PlainColumn all = PlainColumn.ofInts(random.ints(200, -1, 4))
                .map(
                        INT32,
                        value -> value.longValue() < 0
                                ? null
                                : value.longValue() == 3 ? Long.valueOf(Integer.MAX_VALUE) : value);
        List<Integer> used = IntStream.range(0, 200)
                .filter(i -> i % 5 < counts[i / 5])
                .boxed()
                .toList();
        Segments slots = Segments.ofSlots(5, counts);
        List<BiFunction<Node, Segments, Node>> perElement = List.of(
                (x, in) -> x.sort(in, nulls),
                (x, in) -> x.argsort(in, nulls, Direction.DESCENDING, Positions.IN_SEGMENT),
                (x, in) -> x.ranks(Ranking.AVERAGE, in, nulls),
                (x, in) -> x.exclusiveScan(Reduction.MAX, in),
                (x, in) -> x.groups(in, nulls).spread(x.groups(in, nulls).counts()));
        List<BiFunction<Node, Segments, Node>> others = List.of(
                (x, in) -> x.top(3, in, nulls, Positions.IN_SEGMENT).positions(),
                (x, in) -> x.top(3, in, nulls).offsets(),
                (x, in) -> x.kth(2, in, nulls),
                (x, in) -> x.isSorted(in, nulls),
                (x, in) -> x.filter(x.greaterThan(0), in).values(),
                (x, in) -> x.quantiles(new double[] {0.1, 0.9}, in),
                (x, in) -> x.argMax(in, Positions.IN_SEGMENT),
                (x, in) -> x.sort(in, nulls)
                        .upperBound(x.flow().range(40).mod(4), x.flow().range(40), in, nulls, Positions.IN_SEGMENT),
                Node::median,
                Node::mean);
        for (BiFunction<Node, Segments, Node> operation :
                Stream.concat(perElement.stream(), others.stream()).toList()) {
            PlainColumn inSlots =
                    PlainColumn.of(Winnow.compute(all.toColumn(), x -> operation.apply(x, slots), Suite.BACKEND));
            Column packed = Winnow.compute(
                    all.gather(used).toColumn(), x -> operation.apply(x, Segments.ofCounts(counts)), Backend.CPU);
            assertThat(perElement.contains(operation) ? inSlots.gather(used) : inSlots)
                    .isEqualTo(PlainColumn.of(packed));
        }
    }

    @Test
    void summariesOfSlotsArePlainColumnsWhateverShapeTheCountsHave() {
        Flow flow = new Flow();
        Node x = flow.input("values", Column.of(new int[] {1, 2, 3, 4, 5, 6, 7, 8}));
        Segments slots = Segments.ofSlots(
                2, flow.input("counts", Column.of(new int[] {1, 2, 2, 1}).reshape(Shape.of(2, 2))));
        List<Node> summaries = Stream.of(x.sum(slots), x.count(slots), x.mean(slots), x.median(slots))
                .map(flow::output)
                .toList();
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertThat(summaries)
                    .allMatch(summary -> pipeline.output(summary).shape().equals(Shape.of(4)));
            assertThat(pipeline.output(summaries.get(2)).toDoubleArray()).containsExactly(1, 3.5, 5.5, 7);
        }
    }

    /** Slots of up to 8,192 elements are reduced as far as their counts, and longer ones whole, with nulls for the rest. */
    @ParameterizedTest
    @ValueSource(ints = {40, 8192, 8193})
    void longSlotsAreReducedUpToTheirCounts(int length) {
        int[] counts = {length, 0, 1, length / 2, length - 1};
        int[] values =
                new Random(length).ints((long) counts.length * length, -50, 50).toArray();
        List<List<Integer>> used = IntStream.range(0, counts.length)
                .mapToObj(slot -> IntStream.of(values)
                        .skip((long) slot * length)
                        .limit(counts[slot])
                        .boxed()
                        .toList())
                .toList();
        Flow flow = new Flow();
        Node x = flow.input("values", Column.of(values));
        Segments slots = Segments.ofSlots(length, counts);
        Node sums = flow.output(x.sum(slots));
        Node firstOfGreatest = flow.output(x.argMax(slots, Positions.IN_SEGMENT));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertThat(pipeline.output(sums).toLongArray())
                    .isEqualTo(used.stream()
                            .mapToLong(slot ->
                                    slot.stream().mapToLong(value -> value).sum())
                            .toArray());
            assertThat(pipeline.output(firstOfGreatest).orElse(-1).toIntArray())
                    .isEqualTo(used.stream()
                            .mapToInt(slot -> slot.isEmpty() ? -1 : slot.indexOf(Collections.max(slot)))
                            .toArray());
        }
    }

    @Test
    void badCountsAreRefusedAndLoseNothing() {
        int[] values = {4, 3, 2, 1};
        assertThatThrownBy(() -> Winnow.sort(values, Segments.ofSlots(2, new int[] {2, 3}), Suite.BACKEND))
                .hasMessage("count out of range in Segments.ofSlots: counts[1] is 3, but must be from 0 to 2");
        assertThatThrownBy(() -> Winnow.sort(values, Segments.ofSlots(2, new int[] {2}), Suite.BACKEND))
                .hasMessage(
                        "Segments.ofSlots needs one value for each segment: counts has 1 elements, but values has 2 segments");
        assertThatThrownBy(() -> Winnow.sort(values, Segments.ofCounts(2, 1), Suite.BACKEND))
                .hasMessage("counts add up to 3, but values has 4 elements");
        assertThatThrownBy(() -> Winnow.sort(values, Segments.ofCounts(5, -1), Suite.BACKEND))
                .hasMessageContaining("counts[1] is -1");
        assertThatThrownBy(() ->
                        Winnow.sort(values, Segments.ofCounts(1 << 30, 1 << 30, 1 << 30, 1 << 30, 4), Suite.BACKEND))
                .hasMessageContaining("add up to at least");
        assertThat(values).containsExactly(4, 3, 2, 1);
    }

    @Test
    void positionsStartAgainInEachLongSegment() {
        int length = 5000;
        Node x = flow.input(Column.of(new int[3 * length]));
        flow.expect(
                x.positions(Segments.ofLength(length)),
                PlainColumn.ofInts(IntStream.range(0, 3 * length).map(i -> i % length)));
        flow.check();
    }

    /** The extremes come twice, far apart. In the last segment they are all NaNs, which tie whatever their bits. */
    @ParameterizedTest
    @EnumSource(names = {"INT32", "UINT32", "FLOAT32", "INT64", "FLOAT64"})
    void theFirstOfEqualExtremesIsFoundInLongSegments(ColumnType type) {
        int length = 9001;
        Random random = new Random(5);
        long[] bits = Distribution.MIXED.sample(type, 3 * length, random);
        System.arraycopy(bits, 0, bits, length / 2, length / 2);
        Arrays.setAll(bits, i -> i < 2 * length ? bits[i] : i < 2 * length + 3000 ? -2 : -1);
        // The CPU reads only native memory where it lies.
        Column column = Column.allocate(type, bits.length);
        column.copyFrom(Bits.column(type, bits));
        PlainColumn values = PlainColumn.of(column);
        int[] offsets = {0, length, 2 * length, 3 * length};
        Node x = flow.input(column);
        Segments thirds = Segments.ofLength(length);
        flow.expect(
                x.argMin(thirds, Positions.IN_SEGMENT),
                values.summarise(INT32, offsets, part -> part.argExtreme(true)));
        flow.expect(
                x.argMax(thirds, Positions.IN_SEGMENT),
                values.summarise(INT32, offsets, part -> part.argExtreme(false)));
        flow.check();
    }
}
