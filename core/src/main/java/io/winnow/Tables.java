package io.winnow;

import io.winnow.internal.plan.Options;
import io.winnow.internal.step.QuantilePosition;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * One-line questions about a {@link Table}, which never change it. They work as the calls of {@link Winnow} do.
 *
 * {@snippet :
 * int[] worst = Tables.top(flights, 10, List.of(Key.descending("delay")), List.of("airport"));
 * Table answer = Tables.gather(flights, worst);
 * }
 *
 * <p>Where a result's column would have the name of one of the caller's, it gets underscores at its end until it does not.
 */
public final class Tables {
    private Tables() {}

    /** The rows in the stable order of the keys: see {@link Order#argsort}. */
    public static int[] argsort(Table table, List<Key> by, Option... options) {
        OneLineCall call = new OneLineCall(options);
        return call.computePositions(Key.order(by, call.inputs(table)).argsort(call.options()), table.length());
    }

    /** The first {@code k} rows in the order of the keys: see {@link Order#top}. */
    public static int[] top(Table table, int k, List<Key> by, Option... options) {
        OneLineCall call = new OneLineCall(options);
        return call.compute(
                        Key.order(by, call.inputs(table)).top(k, call.options()).positions())
                .toIntArray();
    }

    /** The first {@code k} rows of each group of rows that agree in the columns {@code per}. Groups ascend. */
    public static int[] top(Table table, int k, List<Key> by, List<String> per, Option... options) {
        OneLineCall call = OneLineCall.plain("top", options);
        Function<String, Node> columns = call.inputs(table);
        Groups groups = groups(per, columns);
        Selection best = Key.order(by, columns.andThen(groups::of)).top(k, groups.segments());
        return call.compute(best.of(groups.positions())).toIntArray();
    }

    /**
     * One row for each group of rows that agree in the columns {@code per}, ascending: those columns, then a column for
     * each quantile, named like {@code delay_q0.5}. With no such columns the whole table is one group.
     *
     * @param options a {@link QuantileMethod} and a {@link Backend}
     */
    public static Table quantiles(Table table, String of, double[] at, List<String> per, Option... options) {
        if (at.length == 0) {
            throw new IllegalArgumentException("at needs at least one quantile, but has none");
        }
        DoubleStream.of(at).forEach(QuantilePosition::requireQuantile);
        SortedGroups groups = sortedGroups(table, of, per, options);
        List<String> names = new ArrayList<>(per);
        List<Column> results = new ArrayList<>();
        per.forEach(name ->
                results.add(Winnow.gather(table.column(name), groups.firstRows().toIntArray(), Backend.CPU)));
        for (double q : at) {
            results.add(groups.values().quantile(q));
            names.add(nameBeside(
                    per, of + "_q" + BigDecimal.valueOf(q).stripTrailingZeros().toPlainString()));
        }
        return Table.of(names, results);
    }

    /**
     * Sorts the column {@code of} within each group of rows that agree in the columns {@code per}. Groups ascend, and with
     * no such columns the whole table is one. This is {@link #quantiles} for a caller who makes the result's table itself, or
     * needs {@link SortedSegments#exactQuantile}.
     *
     * @param options a {@link QuantileMethod} and a {@link Backend}
     */
    public static SortedGroups sortedGroups(Table table, String of, List<String> per, Option... options) {
        OneLineCall call = new OneLineCall(options);
        QuantileMethod method = Options.of("quantiles", List.of(QuantileMethod.class), call.options())
                .method();
        Function<String, Node> columns = call.inputs(table);
        Node values = columns.apply(of);
        if (per.isEmpty()) {
            QuantileReader reader = new QuantileReader(values, method, Segments.whole());
            return new SortedGroups(Column.of(new int[0]), reader.read(call.compute(reader.outputs())));
        }
        Groups groups = groups(per, columns);
        QuantileReader reader = new QuantileReader(groups.of(values), method, groups.segments());
        List<Column> computed =
                call.compute(Stream.concat(Stream.of(groups.unique().positions()), reader.outputs().stream())
                        .toList());
        return new SortedGroups(computed.getFirst(), reader.read(computed.subList(1, computed.size())));
    }

    /**
     * For each row where it stands, a {@linkplain Node#rolling rolling} quantile of the column {@code of}, among the rows that agree with it in the columns {@code per}.
     *
     * @param options a {@link QuantileMethod} and a {@link Backend}
     */
    public static Column rolling(Table table, String of, Rolling window, List<String> per, Option... options) {
        OneLineCall call = new OneLineCall(options);
        QuantileMethod method = Options.of("rolling", List.of(QuantileMethod.class), call.options())
                .method();
        Function<String, Node> columns = call.inputs(table);
        if (per.isEmpty()) {
            return call.compute(columns.apply(of).rolling(window, method));
        }
        Groups groups = groups(per, columns);
        Node inGroups = groups.of(columns.apply(of)).rolling(window, method, groups.segments());
        return call.compute(inGroups.scatter(groups.positions(), inGroups));
    }

    /** One row for each distinct combination of the columns, ascending: those columns, then {@code count}. */
    public static Table unique(Table table, List<String> columns, Option... options) {
        OneLineCall call = OneLineCall.plain("unique", options);
        Function<String, Node> inputs = call.inputs(table);
        Groups groups = groups(columns, inputs);
        Stream<Node> keys = columns.stream().map(inputs).map(groups.unique()::of);
        return Table.of(
                Stream.concat(columns.stream(), Stream.of(nameBeside(columns, "count")))
                        .toList(),
                call.compute(Stream.concat(keys, Stream.of(groups.counts())).toList()));
    }

    /** A new table of the rows at the indices. */
    public static Table gather(Table table, int[] rows, Option... options) {
        OneLineCall call = OneLineCall.plain("gather", options);
        Function<String, Node> columns = call.inputs(table);
        Node indices = call.input("rows", Column.of(rows));
        return Table.of(
                table.names(),
                call.compute(table.names().stream()
                        .map(columns)
                        .map(column -> column.gather(indices))
                        .toList()));
    }

    private static String nameBeside(List<String> taken, String name) {
        return taken.contains(name) ? nameBeside(taken, name + "_") : name;
    }

    private static Groups groups(List<String> per, Function<String, Node> columns) {
        return Key.order(per.stream().map(Key::ascending).toList(), columns).groups();
    }
}
