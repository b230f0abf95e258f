package io.winnow.contract;

import static io.winnow.Direction.DESCENDING;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Key;
import io.winnow.Node;
import io.winnow.Nulls;
import io.winnow.Operator;
import io.winnow.Order;
import io.winnow.Pipeline;
import io.winnow.Ranking;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Selection;
import io.winnow.Table;
import io.winnow.Tables;
import io.winnow.Winnow;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Small questions about tables and nulls, with their answers written out. */
class KnownAnswersTest {
    private final Flow flow = new Flow();
    private int inputs;
    private final Map<Node, List<Number>> expected = new LinkedHashMap<>();

    @Test
    void theCasesThatOtherLibrariesGotWrong() {
        Suite.assumeQuickToCompile();
        expect(input(30, 10, 20).ranks(Ranking.ORDINAL), 2, 0, 1);
        expect(
                Order.by(input(7, null, 9, 7), DESCENDING, Nulls.FIRST)
                        .then(input(2, 1, 5, 1))
                        .argsort(),
                1,
                2,
                3,
                0);
        Selection two = input(4, 9, 1, 6, 2).top(2, DESCENDING, Segments.ofOffsets(0, 0, 3, 3, 4, 5, 5));
        expect(two.values(), 9, 4, 6, 2);
        expect(two.offsets(), 0, 0, 2, 2, 3, 4, 4);
        expect(two.values().reduce(Reduction.MIN, two.segments()), null, 4, null, 6, 2, null);
        expect(input(5, 9, 5, 9, 5).top(3, DESCENDING).positions(), 1, 3, 0);
        expect(input(5, 9).top(Integer.MAX_VALUE).positions(), 0, 1);
        expect(input(5, 9).kth(Integer.MAX_VALUE), (Integer) null);
        Node sorted = input(10, 20, 20);
        expect(sorted.lowerBound(input(5, 20, 25)), 0, 1, 3);
        expect(sorted.upperBound(input(5, 20, 25)), 0, 3, 3);
        expect(input(1, 2, 3, 4, 5).reduce(Reduction.SUM, Segments.ofRuns(input(7, 7, null, null, 7))), 3, 7, 5);
        check();
    }

    @Test
    void nullsAreSkippedOrCarried() {
        Node some = input(null, 3, null, -2);
        expect(some, null, 3, null, -2);
        expect(some.isNull(), 1, 0, 1, 0);
        expect(some.orElse(8), 8, 3, 8, -2);
        expect(some.scan(Reduction.SUM), 0, 3, 3, 1);
        expect(some.reduce(Reduction.PRODUCT), -6);
        expect(some.scan(Reduction.MIN), null, 3, 3, -2);
        expect(some.exclusiveScan(Reduction.MAX), null, null, 3, 3);
        expect(some.apply(Operator.PLUS, input(1, 1, 1, null)), null, 4, null, null);
        expect(input(1, 2).apply(Operator.PLUS, input((Integer) null)), null, null);
        expect(some.cast(ColumnType.INT8).orElse(1), 1, 3, 1, -2);
        expect(some.cast(ColumnType.INT16).orElse(1), 1, 3, 1, -2);
        expect(input(null, 6).scatter(input(1, 0), input(7, 8, 9)), 6, null, 9);
        check();
    }

    @Test
    void oneLineCallsOnATable() {
        Suite.assumeQuickToCompile();
        Table table = Table.of("airport", column(2, 1, null, 2, 1, 2)).with("delay", column(5, null, 8, 30, 4, 10));
        Backend backend = Suite.BACKEND;
        int[] worst = Tables.top(table, 2, List.of(Key.descending("delay")), List.of("airport"), backend);
        assertThat(worst).containsExactly(4, 1, 3, 5, 2);
        assertThat(numbers(Tables.gather(table, worst, backend).column("delay")))
                .containsExactly(4, null, 30, 10, 8);

        assertThat(Tables.argsort(
                        table, List.of(Key.ascending("airport").nullsFirst(), Key.descending("delay")), backend))
                .containsExactly(2, 4, 1, 3, 5, 0);
        assertThat(Tables.top(table, 1, List.of(Key.descending("delay")), backend))
                .containsExactly(3);
        Table medians = Tables.quantiles(table, "delay", new double[] {0.5}, List.of("airport"), backend);
        assertThat(numbers(medians.column("airport"))).containsExactly(1, 2, null);
        assertThat(medians.column("delay_q0.5").toDoubleArray()).containsExactly(4, 10, 8);
        assertThat(Tables.unique(table, List.of("airport"), backend)
                        .column("count")
                        .toIntArray())
                .containsExactly(2, 3, 1);
        Column delay = table.column("delay");
        assertThat(numbers(Winnow.unique(table.column("airport"), DESCENDING, backend)
                        .column("value")))
                .containsExactly(2, 1, null);
        assertThat(Winnow.top(delay, 2, backend)).containsExactly(4, 0);
        assertThat(numbers(Winnow.kth(delay, 1, backend))).containsExactly(5);
        assertThat(Winnow.quantile(delay, 0.75, backend).toDoubleArray()).containsExactly(10);
        assertThat(numbers(Winnow.ranks(table.column("airport"), Ranking.DENSE, backend)))
                .containsExactly(1, 0, 2, 1, 0, 1);
        assertThat(numbers(
                        Winnow.filter(column(1, null, 3), Column.copyOf(new boolean[] {false, true, true}), backend)))
                .containsExactly(null, 3);
        assertThat(Winnow.isSorted(delay, backend)).isFalse();

        Winnow.sortByKey(table, "delay", backend);
        assertThat(Winnow.isSorted(delay, backend)).isTrue();
        assertThat(numbers(table.column("airport"))).containsExactly(1, 2, null, 2, 2, 1);
        assertThat(numbers(Winnow.lowerBound(delay, column(8, 99), backend))).containsExactly(2, 5);
        assertThat(numbers(Winnow.upperBound(delay, column(8, null), backend))).containsExactly(3, null);
    }

    private Node input(Integer... values) {
        return flow.input("input " + inputs++, column(values));
    }

    /** Nullable only if it has a null, under which there is some other value. */
    private static Column column(Integer... values) {
        Column column = Column.of(
                Stream.of(values).mapToInt(value -> value == null ? 77 : value).toArray());
        IntStream.range(0, values.length)
                .filter(i -> values[i] == null)
                .forEach(i -> column.makeNullable().setNull(i));
        return column;
    }

    private void expect(Node node, Integer... values) {
        expected.put(flow.output(node), Arrays.asList(values));
    }

    private void check() {
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            expected.forEach((node, values) ->
                    assertThat(numbers(pipeline.output(node))).as("%s", node).isEqualTo(values));
        }
    }

    private static List<Integer> numbers(Column column) {
        return IntStream.range(0, column.length())
                .mapToObj(i -> column.isNull(i) ? null : (int) column.getLong(i))
                .toList();
    }
}
