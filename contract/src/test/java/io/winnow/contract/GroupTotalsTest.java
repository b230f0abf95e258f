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
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The CPU reduces groups without moving their rows if the keys span a small range. That may change no result. */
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
        assertThat(pipeline.explain().contains(WITHOUT_MOVES)).isEqualTo(withoutMoves && !Suite.isOnDevice());
        return pipeline;
    }
}
