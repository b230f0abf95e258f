package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.plan.Options;
import io.winnow.internal.step.Checks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One-line calls. {@code Column.of} wraps a Java array without a copy, so those that take columns work on arrays too.
 *
 * {@snippet :
 * Winnow.sort(depths, Segments.ofLength(32));
 * int[] order = Winnow.argsort(scores, Direction.DESCENDING);
 * long[] totals = Winnow.scan(Column.of(counts), Reduction.SUM).toLongArray();
 * }
 *
 * <p>Each call takes the options of the {@link Node} method of its name, and a {@link Backend}. Columns that it returns
 * are on the heap and need no closing. Calls may be made from any number of threads, and are cancelled as {@link Pipeline#run()} is. On a GPU the first call of each kind takes seconds to compile, and every call copies its columns: work that repeats there belongs in a {@link Flow}.
 */
@SuppressWarnings("exports") // Users' modules need not read the nullness annotations.
public final class Winnow {
    private Winnow() {}

    /** Sorts each segment in place. */
    public static void sort(Column values, Option... options) {
        if (DirectSort.sort(values, options)) {
            return;
        }
        OneLineCall call = new OneLineCall(options);
        call.write(call.input("values", values).sort(call.options()), values);
        call.run();
    }

    /** Sorts in place: see {@link #sort(Column, Option...)}. */
    public static void sort(byte[] values, Option... options) {
        sort(Column.of(values), options);
    }

    /** Sorts in place: see {@link #sort(Column, Option...)}. */
    public static void sort(short[] values, Option... options) {
        sort(Column.of(values), options);
    }

    /** Sorts in place: see {@link #sort(Column, Option...)}. */
    public static void sort(char[] values, Option... options) {
        sort(Column.of(values), options);
    }

    /** Sorts in place: see {@link #sort(Column, Option...)}. */
    public static void sort(int[] values, Option... options) {
        sort(Column.of(values), options);
    }

    /** Sorts in place: see {@link #sort(Column, Option...)}. */
    public static void sort(long[] values, Option... options) {
        sort(Column.of(values), options);
    }

    /** Sorts in place: see {@link #sort(Column, Option...)}. */
    public static void sort(float[] values, Option... options) {
        sort(Column.of(values), options);
    }

    /** Sorts in place: see {@link #sort(Column, Option...)}. */
    public static void sort(double[] values, Option... options) {
        sort(Column.of(values), options);
    }

    /** Sorts in place, false first: see {@link #sort(Column, Option...)}. */
    public static void sort(boolean[] values, Option... options) {
        Column copy = Column.copyOf(values);
        sort(copy, options);
        System.arraycopy(copy.toBooleanArray(), 0, values, 0, values.length);
    }

    /** Sorts in place, by code point, which differs from {@link String#compareTo} only past U+D7FF. Nulls go where {@link Nulls} says. */
    public static void sort(@Nullable String[] texts, Option... options) {
        sort(Arrays.asList(texts), text -> text, options);
    }

    /**
     * Sorts a list in place, stably, by a key that is taken once from each element: {@code Winnow.sort(hits, Hit::score, DESCENDING)}. Strings go by
     * code point and other keys by their natural order, and a key may be null.
     */
    public static <T extends @Nullable Object, K extends Comparable<? super K>> void sort(
            List<T> list, Function<? super T, ? extends @Nullable K> key, Option... options) {
        Options.of("sort", Options.OF_SORT, new OneLineCall(options).options());
        List<T> before = new ArrayList<>(list);
        List<@Nullable K> keys = new ArrayList<>(before.size());
        before.forEach(element -> keys.add(key.apply(element)));
        PrimitiveIterator.OfInt order =
                IntStream.of(argsort(Boxed.<K>keysOf(keys), options)).iterator();
        list.replaceAll(_ -> before.get(order.nextInt()));
    }

    /**
     * Sorts within each row of a 2-D array, such as a {@code float[][]}, in place. The rows may differ in length.
     *
     * @param <R> an array of any primitive
     */
    public static <R> void sortEachRow(R[] rows, Option... options) {
        Column values = Column.copyOfRows(rows);
        sort(
                values,
                Stream.concat(Stream.of(options), Stream.of(Segments.ofRows(rows)))
                        .toArray(Option[]::new));
        values.copyToRows(rows);
    }

    /** The positions that put each segment in order, stably: {@code [30, 10, 20]} gives {@code [1, 2, 0]}. */
    public static int[] argsort(Column keys, Option... options) {
        OneLineCall call = new OneLineCall(options);
        return call.computePositions(call.input("keys", keys).argsort(call.options()), keys.length());
    }

    /** The stable order: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(byte[] keys, Option... options) {
        return argsort(Column.of(keys), options);
    }

    /** The stable order: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(short[] keys, Option... options) {
        return argsort(Column.of(keys), options);
    }

    /** The stable order: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(char[] keys, Option... options) {
        return argsort(Column.of(keys), options);
    }

    /** The stable order: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(int[] keys, Option... options) {
        return argsort(Column.of(keys), options);
    }

    /** The stable order: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(long[] keys, Option... options) {
        return argsort(Column.of(keys), options);
    }

    /** The stable order: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(float[] keys, Option... options) {
        return argsort(Column.of(keys), options);
    }

    /** The stable order: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(double[] keys, Option... options) {
        return argsort(Column.of(keys), options);
    }

    /** The stable order: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(boolean[] keys, Option... options) {
        return argsort(Column.copyOf(keys), options);
    }

    /** The stable order of texts, by code point: see {@link #argsort(Column, Option...)}. */
    public static int[] argsort(@Nullable String[] keys, Option... options) {
        return argsort(Texts.ranks(Arrays.asList(keys)), options);
    }

    /** Sorts the keys in place, stably, and moves the elements of each payload with them, or the rows of a matrix that has one for each key. */
    public static void sortByKey(Column keys, List<Column> payloads, Option... options) {
        SequencedMap<String, Column> columns = new LinkedHashMap<>(Map.of("keys", keys));
        payloads.forEach(payload -> columns.put("payload " + (columns.size() - 1), requireNonNull(payload, "column")));
        sortByKey(columns, "keys", options);
    }

    /** Puts the rows of a table in the stable order of one of its columns, in place. */
    public static void sortByKey(Table table, String key, Option... options) {
        table.column(key);
        SequencedMap<String, Column> columns = new LinkedHashMap<>();
        table.names().forEach(name -> columns.put(name, table.column(name)));
        sortByKey(columns, key, options);
    }

    private static void sortByKey(SequencedMap<String, Column> columns, String key, Option... options) {
        OneLineCall call = new OneLineCall(options);
        Column keyColumn = requireNonNull(columns.get(key));
        Node keys = call.input(key, keyColumn);
        // Columns may share their values or their masks, so those move apart, and each stretch of memory just once.
        Set<List<?>> seen = new HashSet<>();
        columns.forEach((name, column) -> {
            column.requireOpen(name);
            boolean byRows = column.length() != keyColumn.length()
                    && column.shape().rows() == keyColumn.length()
                    && column.length() > 0;
            Checks.sameLength(
                    key, keyColumn.length(), name, byRows ? column.shape().rows() : column.length());
            for (Column part : column.hasNulls() ? column.parts() : List.of(column)) {
                if (seen.add(List.of(part.rawMemory(), part.type().byteSize(), part.length()))) {
                    Column plain = part.withoutMask();
                    Node values = part.equals(keyColumn) && !part.hasNulls() ? keys : call.input(name, plain);
                    call.write(
                            byRows
                                    ? values.gatherRows(keys.argsort(call.options()))
                                    : values.sortBy(keys, call.options()),
                            plain);
                }
            }
        });
        call.run();
    }

    /** Puts the rows of a matrix in the stable order of one column, in place, and returns where each came from. */
    public static int[] sortRows(Column matrix, int column, Option... options) {
        OneLineCall call = new OneLineCall(options);
        Options.of("sortRows", Options.OF_SORT, call.options());
        Node rows = call.input("matrix", matrix);
        Node order = rows.column(column).argsort(call.options());
        call.write(rows.gatherRows(order), matrix);
        return call.computePositions(order, matrix.shape().rows());
    }

    /**
     * Puts the rows of a 2-D array, such as a {@code double[][]}, in the stable order of one column, in place, and
     * returns where each came from.
     *
     * @param <R> an array of any primitive
     */
    public static <R> int[] sortRows(R[] rows, int column, Option... options) {
        OneLineCall call = new OneLineCall(options);
        Options.of("sortRows", Options.OF_SORT, call.options());
        int[] order = call.computePositions(
                call.input("keys", RowArrays.columnOf(rows, column)).argsort(call.options()), rows.length);
        R[] before = rows.clone();
        Arrays.setAll(rows, row -> before[order[row]]);
        return order;
    }

    /** The positions of the first {@code k} keys of each segment's order: see {@link Order#top}. */
    public static int[] top(Column keys, int k, Option... options) {
        return ask(keys, options, (node, given) -> node.top(k, given).positions())
                .toIntArray();
    }

    /** For each segment, the value at position {@code k} of its order, or null. */
    public static Column kth(Column values, int k, Option... options) {
        return ask(values, options, (node, given) -> node.kth(k, given));
    }

    /** For each segment, its median as a double, or null. */
    public static Column median(Column values, Option... options) {
        return ask(values, options, Node::median);
    }

    /** For each segment, a quantile as a double, or null. */
    public static Column quantile(Column values, double q, Option... options) {
        return ask(values, options, (node, given) -> node.quantile(q, given));
    }

    /** Each element's place in its segment's order, from 0. */
    public static Column ranks(Column keys, Ranking ranking, Option... options) {
        return ask(keys, options, (node, given) -> node.ranks(ranking, given));
    }

    /** The distinct values of each segment in order, and how often each occurs, as the columns "value" and "count". */
    public static Table unique(Column values, Option... options) {
        OneLineCall call = new OneLineCall(options);
        Groups groups = call.input("values", values).groups(call.options());
        return Table.of(
                List.of("value", "count"), call.compute(List.of(groups.unique().values(), groups.counts())));
    }

    /** Whether every segment is in order. */
    public static boolean isSorted(Column values, Option... options) {
        Column each = ask(values, options, Node::isSorted);
        return IntStream.range(0, each.length()).allMatch(each::getBoolean);
    }

    /** The values at which a {@code BOOLEAN} mask is true. */
    public static Column filter(Column values, Column mask, Option... options) {
        OneLineCall call = OneLineCall.plain("filter", options);
        return call.compute(
                call.input("values", values).filter(call.input("mask", mask)).values());
    }

    /** For each query, the first position in a sorted column whose value does not come before it. An unsorted one is refused. */
    public static Column lowerBound(Column sorted, Column queries, Option... options) {
        OneLineCall call = new OneLineCall(options);
        return call.compute(call.input("sorted", sorted).lowerBound(call.input("queries", queries), call.options()));
    }

    /** For each query, the first position in a sorted column whose value comes after it. */
    public static Column upperBound(Column sorted, Column queries, Option... options) {
        OneLineCall call = new OneLineCall(options);
        return call.compute(call.input("sorted", sorted).upperBound(call.input("queries", queries), call.options()));
    }

    /** The values at the indices: {@code [10, 20, 30]} at {@code [2, 0]} gives {@code [30, 10]}. */
    public static Column gather(Column values, int[] indices, Option... options) {
        OneLineCall call = OneLineCall.plain("gather", options);
        return call.compute(call.input("values", values).gather(call.input("indices", Column.of(indices))));
    }

    /** Writes the values at the indices to {@code into}, which is as long as the indices and may be {@code values}. */
    public static void gather(Column values, int[] indices, Column into, Option... options) {
        OneLineCall call = OneLineCall.plain("gather", options);
        Checks.sameLength("indices", indices.length, "into", into.length());
        call.write(call.input("values", values).gather(call.input("indices", Column.of(indices))), into);
        call.run();
    }

    /** Puts each value at its index in {@code into}, which may be {@code values}. Of equal indices the last wins. */
    public static void scatter(Column values, int[] indices, Column into, Option... options) {
        OneLineCall call = OneLineCall.plain("scatter", options);
        Node to = call.input("indices", Column.of(indices));
        call.write(call.input("values", values).scatter(to, call.input("into", into)), into);
        call.run();
    }

    /** For each element, the reduction of its segment up to and including it. */
    public static Column scan(Column values, Reduction reduction, Option... options) {
        return ask(values, options, (node, given) -> node.scan(reduction, given));
    }

    /** For each element, the reduction of its segment before it. */
    public static Column exclusiveScan(Column values, Reduction reduction, Option... options) {
        return ask(values, options, (node, given) -> node.exclusiveScan(reduction, given));
    }

    /** One value for each segment. */
    public static Column reduce(Column values, Reduction reduction, Option... options) {
        return ask(values, options, (node, given) -> node.reduce(reduction, given));
    }

    /** For each element of a column, an image or a volume, the median, rank or percentile of the window round it. */
    public static Column rankFilter(Column image, Window window, Option... options) {
        OneLineCall call = OneLineCall.plain("rankFilter", options);
        return call.compute(call.input("image", image).rankFilter(window));
    }

    /** For each element, a quantile of the window of its segment that ends at it, or lies round it: see {@link Node#rolling}. */
    public static Column rolling(Column values, Rolling window, Option... options) {
        return ask(values, options, (node, given) -> node.rolling(window, given));
    }

    /**
     * Any other operations on a column, as one call: {@code Winnow.compute(readings, x -> x.minus(x.mean()).abs())}.
     *
     * @param options a {@link Backend} and a {@link RunListener}; the operations take their own
     */
    public static Column compute(Column values, UnaryOperator<Node> operations, Option... options) {
        OneLineCall call = OneLineCall.plain("compute", options);
        return call.compute(operations.apply(call.exactInput("values", values)));
    }

    /** As {@link #compute(Column, UnaryOperator, Option...)}, on two columns. */
    public static Column compute(Column first, Column second, BinaryOperator<Node> operations, Option... options) {
        OneLineCall call = OneLineCall.plain("compute", options);
        return call.compute(operations.apply(call.exactInput("first", first), call.exactInput("second", second)));
    }

    private static Column ask(Column values, Option[] options, BiFunction<Node, Option[], Node> operation) {
        OneLineCall call = new OneLineCall(options);
        return call.compute(operation.apply(call.input("values", values), call.options()));
    }
}
