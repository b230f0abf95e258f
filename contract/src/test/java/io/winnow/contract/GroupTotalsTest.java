package io.winnow.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Groups;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Order;
import io.winnow.Pipeline;
import io.winnow.Reduction;
import io.winnow.Shape;
import io.winnow.internal.step.Step;
import io.winnow.spi.FlowAccess;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A backend reduces groups without moving their rows if the keys span a small range. That may change no result. */
class GroupTotalsTest {
    private static final int LENGTH = 600;
    private static final String WITHOUT_MOVES = "straight into each key's total";

    private final Random random = new Random(3);
    private final Flow flow = new Flow();

    static List<ColumnType> keyTypes() {
        return Suite.isQuickToCompile()
                ? List.of(ColumnType.INT16, ColumnType.UINT32, ColumnType.INT64)
                : List.of(ColumnType.INT64);
    }

    /** One pipeline meets a small range with gaps, a wide one, a short column, and a small range again. */
    @ParameterizedTest
    @MethodSource("keyTypes")
    void severalSummariesShareTheirKeys(ColumnType keyType) {
        Node keys = flow.input("keys", keyType, LENGTH);
        Node values = flow.nullableInput("values", ColumnType.FLOAT32, LENGTH);
        Groups groups = keys.groups();
        Node doubled = groups.of(values).apply(Operator.TIMES, 2);
        // A GPU multiplies in another order, which rounds differently. The sums are exact.
        List<Reduction> reductions =
                Suite.isOnDevice() ? List.of(Reduction.SUM, Reduction.MAX) : List.of(Reduction.values());
        List<Node> totals = reductions.stream()
                .map(reduction -> flow.output(doubled.reduce(reduction, groups.segments())))
                .toList();
        Node distinct = flow.output(groups.unique().values());
        try (Pipeline pipeline = compile(true)) {
            for (int[] run : new int[][] {{LENGTH, 3}, {LENGTH, 700}, {20, 3}, {500, 1}}) {
                Column keysIn = pipeline.input(keys).reshape(Shape.of(run[0]));
                Column valuesIn = pipeline.input(values).reshape(Shape.of(run[0]));
                for (int i = 0; i < run[0]; i++) {
                    int key = random.nextInt(40);
                    keysIn.setLong(i, 1000 + key * run[1]);
                    valuesIn.setDouble(i, random.nextInt(-20, 20) / 8.0);
                    if (key == 7 || random.nextInt(9) == 0) {
                        valuesIn.setNull(i);
                    }
                }
                List<List<Integer>> rows = PlainColumn.of(keysIn).groups();
                PlainColumn expected = PlainColumn.of(valuesIn).apply(Operator.TIMES, _ -> 2.0);
                pipeline.run();
                for (int r = 0; r < reductions.size(); r++) {
                    assertThat(PlainColumn.of(pipeline.output(totals.get(r))).values())
                            .isEqualTo(totalsOf(expected, reductions.get(r), rows));
                }
                assertThat(PlainColumn.of(pipeline.output(distinct)))
                        .isEqualTo(PlainColumn.of(keysIn)
                                .gather(rows.stream().map(List::getFirst).toList()));
            }
        }
    }

    /** Its result is a place among the moved rows, so the moves cannot be left out. */
    @Test
    void anArgMinCountsPositionsInTheGroups() {
        Groups groups = flow.input(
                        "keys",
                        Column.of(IntStream.range(0, LENGTH).map(i -> i % 3).toArray()))
                .groups();
        Node values = flow.input(
                "values",
                Column.of(IntStream.range(0, LENGTH).map(i -> Math.abs(i - 301)).toArray()));
        Node least = flow.output(groups.of(values).argMin(groups.segments()));
        try (Pipeline pipeline = compile(false)) {
            pipeline.run();
            assertThat(pipeline.output(least).toIntArray()).containsExactly(100, 300, 500);
        }
    }

    /** A nullable key is packed with its presence, and two keys with each other, which leaves gaps in their range. */
    @ParameterizedTest
    @CsvSource({"INT32, ASCENDING", "INT32, DESCENDING", "INT16, ASCENDING"})
    void packedKeysKeepTheirOrderAndTheirFirstRows(ColumnType type, Direction direction) {
        Suite.assumeQuickToCompile();
        Column first = Column.allocate(type, LENGTH);
        Column second = Column.allocate(type, LENGTH);
        Column nullable = Column.allocate(type, LENGTH).makeNullable();
        int[] values = random.ints(LENGTH, 0, 1000).toArray();
        for (int i = 0; i < LENGTH; i++) {
            first.setLong(i, random.nextInt(-3, 4));
            second.setLong(i, random.nextInt(-5, 9));
            nullable.setLong(i, second.getLong(i));
            if (i % 7 == 3) {
                nullable.setNull(i);
            }
        }
        Node x = flow.input("values", Column.of(values));
        Groups pairs = Order.by(flow.input("first", first), direction)
                .then(flow.input("second", second))
                .groups();
        Groups singles = flow.input("nullable", nullable).groups(direction);
        int sign = direction == Direction.ASCENDING ? 1 : -1;
        Map<Groups, IntToLongFunction> places = Map.of(
                pairs, i -> sign * 100L * first.getLong(i) + second.getLong(i),
                singles, i -> nullable.isNull(i) ? Long.MAX_VALUE : sign * nullable.getLong(i));
        Map<Groups, Node> sums = new HashMap<>();
        for (Groups groups : places.keySet()) {
            sums.put(groups, flow.output(groups.of(x).reduce(Reduction.SUM, groups.segments())));
            flow.output(groups.unique().positions());
        }
        try (Pipeline pipeline = compile(true)) {
            pipeline.run();
            places.forEach((groups, place) -> {
                List<List<Integer>> rows = PlainColumn.of(Column.of(
                                IntStream.range(0, LENGTH).mapToLong(place).toArray()))
                        .groups();
                assertThat(PlainColumn.of(pipeline.output(sums.get(groups))).values())
                        .isEqualTo(totalsOf(PlainColumn.of(Column.of(values)), Reduction.SUM, rows));
                assertThat(pipeline.output(groups.unique().positions()).toIntArray())
                        .isEqualTo(rows.stream().mapToInt(List::getFirst).toArray());
            });
        }
    }

    /** A device shares the rows among several work-groups, and has room for 1,024 totals. */
    @Test
    void manyRowsInFewOrManyOrUnevenGroups() {
        int capacity = 40_000;
        Node keys = flow.input("keys", ColumnType.INT32, capacity);
        Node ints = flow.input("ints", ColumnType.INT32, capacity);
        Node doubles = flow.input("doubles", ColumnType.FLOAT64, capacity);
        Groups groups = keys.groups(Direction.DESCENDING);
        Node counts = flow.output(groups.counts());
        Node least = flow.output(groups.of(ints).reduce(Reduction.MIN, groups.segments()));
        Node sums = flow.output(groups.of(doubles).reduce(Reduction.SUM, groups.segments()));
        List<IntUnaryOperator> patterns = List.of(
                _ -> -7,
                i -> i / 50,
                i -> i % 1024,
                i -> i % 1025,
                i -> i % 33 * 32,
                _ -> random.nextInt(3) == 0 ? random.nextInt(-500, 500) * 3 : 9);

        try (Pipeline pipeline = compile(true)) {
            for (int length : new int[] {capacity, 16_385, 1, 0}) {
                for (IntUnaryOperator pattern : patterns) {
                    Column keysIn =
                            Column.of(IntStream.range(0, length).map(pattern).toArray());
                    Column intsIn = Column.of(random.ints(length).toArray());
                    Column doublesIn = Column.of(
                            random.ints(length).mapToDouble(i -> i / 8.0).toArray());
                    pipeline.input(keys).copyFrom(keysIn);
                    pipeline.input(ints).copyFrom(intsIn);
                    pipeline.input(doubles).copyFrom(doublesIn);
                    List<List<Integer>> rows = PlainColumn.of(keysIn).groups().reversed();

                    pipeline.run();

                    assertThat(pipeline.output(counts).toIntArray())
                            .isEqualTo(rows.stream().mapToInt(List::size).toArray());
                    assertThat(PlainColumn.of(pipeline.output(least)).values())
                            .isEqualTo(totalsOf(PlainColumn.of(intsIn), Reduction.MIN, rows));
                    assertThat(PlainColumn.of(pipeline.output(sums)).values())
                            .isEqualTo(totalsOf(PlainColumn.of(doublesIn), Reduction.SUM, rows));
                }
            }
        }
    }

    @Test
    void sumsThatRoundHaveTheSameBitsInEveryRun() {
        Groups groups = flow.input("keys", Column.of(random.ints(50_000, 0, 40).toArray()))
                .groups();
        Node values =
                flow.input("values", Column.of(random.doubles(50_000, -1, 1).toArray()));
        Node sums = flow.output(groups.of(values).reduce(Reduction.SUM, groups.segments()));

        try (Pipeline pipeline = compile(true)) {
            pipeline.run();
            double[] first = pipeline.output(sums).toDoubleArray();
            for (int run = 0; run < 6; run++) {
                pipeline.run();

                assertThat(pipeline.output(sums).toDoubleArray()).hasSize(40).isEqualTo(first);
            }
        }
    }

    /** A device flags the keys within 4,096 of the first, and for long keys those 2^32 further too. Keys wrap round at both ends. */
    @ParameterizedTest
    @CsvSource({"INT32, ASCENDING", "UINT32, DESCENDING", "INT64, DESCENDING", "UINT64, ASCENDING"})
    void distinctKeysAtTheEdgesOfASmallRange(ColumnType type, Direction direction) {
        Node keys = flow.input("keys", type, LENGTH);
        Node distinct = flow.output(keys.groups(direction).unique().values());
        FlowAccess.access().tune(flow, TuningTest.LOW);
        long sign = 1L << (Byte.SIZE * type.byteSize() - 1);
        long[] distances = {
            0, 1, 4095, 4096, 4097, (1L << 32) - 4096, 1L << 32, (1L << 32) + 4096, 1L << 33, 3L << 32, sign
        };

        try (Pipeline pipeline = Suite.compile(flow)) {
            assertThat(pipeline.explain().contains("from the table's flags")).isEqualTo(Suite.isOnDevice());
            for (long first : new long[] {0, -1, 5000, sign, sign - 1}) {
                for (long distance : LongStream.of(distances)
                        .flatMap(d -> LongStream.of(d, -d))
                        .toArray()) {
                    Column column =
                            Bits.column(type, new long[] {first, first + distance, first, first ^ 1, first + distance});
                    long[] bits = Bits.of(column);
                    pipeline.input(keys).copyFrom(column);

                    pipeline.run();

                    assertThat(Bits.of(pipeline.output(distinct)))
                            .isEqualTo(IntStream.of(Oracle.argsort(type, bits, new int[] {0, bits.length}, direction))
                                    .mapToLong(row -> bits[row])
                                    .distinct()
                                    .toArray());
                }
            }
        }
    }

    @Test
    void floatsAreAddedInTheOrderOfTheirRows() {
        assumeTrue(!Suite.isOnDevice(), "a device adds floats as a tree");
        Column keys = Column.of(random.ints(LENGTH, -5, 5).toArray());
        Column values = Column.of(IntStream.range(0, LENGTH)
                .mapToDouble(i -> keys.getLong(i) == 0 ? -0.0 : Math.scalb(random.nextGaussian(), random.nextInt(40)))
                .toArray());
        Groups groups = flow.input("keys", keys).groups(Direction.DESCENDING);
        Node sums = flow.output(groups.of(flow.input("values", values)).reduce(Reduction.SUM, groups.segments()));
        try (Pipeline pipeline = compile(true)) {
            pipeline.run();
            assertThat(PlainColumn.of(pipeline.output(sums)).values())
                    .contains(-0.0)
                    .isEqualTo(totalsOf(
                            PlainColumn.of(values),
                            Reduction.SUM,
                            PlainColumn.of(keys).groups().reversed()));
        }
    }

    @Test
    void rowsAreMovedIfAFormulaPairsThemWithAnUnmovedColumn() {
        Column keys = Column.of(random.ints(LENGTH, 0, 5).toArray());
        Column values = Column.of(random.ints(LENGTH, 0, 100).toArray());
        Groups groups = flow.input("keys", keys).groups();
        Node x = flow.input("values", values);
        Node sums = flow.output(groups.of(x).apply(Operator.TIMES, x).reduce(Reduction.SUM, groups.segments()));
        try (Pipeline pipeline = compile(false)) {
            pipeline.run();
            long[] expected = new long[5];
            int place = 0;
            for (int row :
                    PlainColumn.of(keys).groups().stream().flatMap(List::stream).toList()) {
                expected[(int) keys.getLong(row)] += values.getLong(row) * values.getLong(place++);
            }
            assertThat(pipeline.output(sums).toLongArray()).isEqualTo(expected);
        }
    }

    @Test
    void aColumnShorterThanTheKeysIsRefused() {
        Groups groups = flow.input("keys", Column.of(random.ints(LENGTH, 0, 5).toArray()))
                .groups();
        Node values = flow.input("values", ColumnType.INT32, LENGTH);
        flow.output(values.gather(groups.positions()).reduce(Reduction.SUM, groups.segments()));
        flow.output(groups.unique().values());
        try (Pipeline pipeline = compile(false)) {
            pipeline.input(values).reshape(Shape.of(LENGTH - 1));
            assertThatThrownBy(pipeline::run).hasMessageContaining("index out of range");
        }
    }

    private static List<Number> totalsOf(PlainColumn values, Reduction reduction, List<List<Integer>> groups) {
        return groups.stream()
                .map(rows -> values.gather(rows)
                        .fold(reduction, Step.Scan.Form.TOTAL, new int[] {0, rows.size()})
                        .values()
                        .getFirst())
                .toList();
    }

    private Pipeline compile(boolean withoutMoves) {
        FlowAccess.access().tune(flow, TuningTest.LOW);
        Pipeline pipeline = Suite.compile(flow);
        assertThat(pipeline.explain().contains(WITHOUT_MOVES)).isEqualTo(withoutMoves);
        return pipeline;
    }
}
