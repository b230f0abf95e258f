package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.keys.Operators;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.plan.Elementwise;
import io.winnow.internal.plan.Lineage;
import io.winnow.internal.plan.Options;
import io.winnow.internal.plan.Planner;
import io.winnow.internal.plan.Selector;
import io.winnow.internal.plan.SortKey;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step.Scan.Form;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column in a {@link Flow}: an input, or the result of an operation. Each method adds an operation and returns its
 * result. Wrong types throw at once; lengths and values are checked in each run.
 *
 * <p>A node may hold nulls. Sorts put them where {@link Nulls} says, moves and casts carry them along, scans, reduces and quantiles skip them, and an operator gives null for them. Indices, segments, images and the sources of a caller's own stage must hold none.
 *
 * <p>A node may hold ranks in place of values, as one of text does. {@link Levels} says what can be done with those.
 */
public final class Node {
    private final Flow flow;
    private final Value value;

    Node(Flow flow, Value value) {
        this.flow = flow;
        this.value = value;
    }

    public ColumnType type() {
        return value.data().type();
    }

    /** The largest shape that this node takes in any run. */
    public Shape capacity() {
        return value.data().capacity();
    }

    /**
     * These values with each segment in order.
     *
     * @param options a {@link Direction}, {@link Nulls}, {@link Segments} and an {@link Algorithm}
     */
    public Node sort(Option... options) {
        return moved(node(
                "sort", options, planner("sort").sorts().sort(value, flow.options("sort", Options.OF_SORT, options))));
    }

    /**
     * The {@code INT32} positions that put each segment in order, stably: {@code [30, 10, 20]} gives {@code [1, 2, 0]}.
     *
     * @param options those of {@link #sort}, and {@link Positions}
     */
    public Node argsort(Option... options) {
        return Order.ofOne(this, options, Order::argsort);
    }

    /**
     * These values in the stable order of {@code keys}, which must be as many. Any number of nodes that are sorted by
     * the same keys and options share one sort.
     *
     * @param options those of {@link #sort}
     */
    public Node sortBy(Node keys, Option... options) {
        return moved(node(
                "sortBy",
                options,
                planner("sortBy")
                        .sorts()
                        .sortBy(value, flow.own(keys), flow.options("sortBy", Options.OF_SORT, options)),
                keys));
    }

    /** The first {@code k} of each segment's order: see {@link Order#top}. It takes the options of {@link #sort}. */
    public Selection top(int k, Option... options) {
        return Order.ofOne(this, options, (order, rest) -> order.top(k, rest));
    }

    /** For each segment, what {@link #sort} with these options puts at position {@code k}, or null if it is too short. */
    public Node kth(int k, Option... options) {
        return moved(node(
                "kth " + k,
                options,
                planner("kth").selector().kth(value, k, flow.options("kth", Options.OF_SORT, options))));
    }

    /** The {@link #quantile} 0.5, which by default is halfway between the two middle values of an even number. */
    public Node median(Option... options) {
        return quantile("median", 0.5, options);
    }

    /**
     * For each segment, the {@code FLOAT64} quantile of its values that are neither null nor NaN, or null if it has none. A few quantiles of one node in the same segments are found without a sort, and more share one. For many of them, a {@link QuantileReader} costs less.
     *
     * @param q from 0 to 1
     * @param options a {@link QuantileMethod}, {@link Segments} and an {@link Algorithm}
     */
    public Node quantile(double q, Option... options) {
        return quantile("quantile", q, options);
    }

    private Node quantile(String call, double q, Option... options) {
        Value numbers = numbers("quantile").value;
        return node(
                "quantile " + q,
                options,
                planner(call).quantiles().quantile(numbers, q, flow.options("quantile", Options.OF_QUANTILE, options)));
    }

    /** Each element's place in its segment's order: see {@link Order#ranks}. It takes the options of {@link #sort}. */
    public Node ranks(Ranking ranking, Option... options) {
        return Order.ofOne(this, options, (order, rest) -> order.ranks(ranking, rest));
    }

    /** The rows of each distinct value: see {@link Order#groups}. It takes the options of {@link #sort}. */
    public Groups groups(Option... options) {
        return Order.ofOne(this, options, Order::groups);
    }

    /**
     * For each segment, whether it is in order already.
     *
     * @param options a {@link Direction}, {@link Nulls} and {@link Segments}
     */
    public Node isSorted(Option... options) {
        return Order.ofOne(this, options, Order::isSorted);
    }

    /**
     * The rows at which a {@code BOOLEAN} mask is true, and neither false nor null, in their order.
     *
     * @param options the {@link Segments} that the result then has, each with the rows that it kept
     */
    public Selection filter(Node mask, Option... options) {
        mask.require(ColumnType.BOOLEAN, "a mask");
        Selector.Kept kept = planner("filter")
                .selector()
                .filter(value.data(), flow.own(mask), flow.options("filter", Options.OF_SCAN, options));
        return new Selection(this, node("filter", options, new Value(kept.positions()), mask), kept);
    }

    /**
     * For each query, the first {@code INT32} position in this sorted column whose value does not come before it: {@code [10, 20, 20]} gives 1 for 20. A null query gives null. A run refuses a column that is not sorted.
     *
     * @param options the {@link Direction} and {@link Nulls} of the column's order, and {@link Sortedness}
     */
    public Node lowerBound(Node queries, Option... options) {
        return bound("lowerBound", queries, null, false, options);
    }

    /**
     * As {@link #lowerBound(Node, Option...)}, where each query has the {@code INT32} number of the segment to search.
     *
     * @param options also {@link Segments} and {@link Positions}
     */
    public Node lowerBound(Node queries, Node segmentNumbers, Option... options) {
        return bound("lowerBound", queries, segmentNumbers, false, options);
    }

    /** As {@link #lowerBound(Node, Option...)}, for the first value that comes after the query: 3 in that example. */
    public Node upperBound(Node queries, Option... options) {
        return bound("upperBound", queries, null, true, options);
    }

    /** As {@link #lowerBound(Node, Node, Option...)}, for the first value that comes after the query. */
    public Node upperBound(Node queries, Node segmentNumbers, Option... options) {
        return bound("upperBound", queries, segmentNumbers, true, options);
    }

    /** True for each element that is null. */
    public Node isNull() {
        Elementwise elements = planner("isNull").elements();
        return rowByRow(node("isNull", new Value(elements.not(elements.validity(value)))));
    }

    /** These values with a number in place of each null, which an integer type must hold exactly. */
    public Node orElse(Number number) {
        Node source = decoded("orElse");
        long bits = Elements.bitsOf("the number", requireNonNull(number, "number"), source.type());
        return source.moved(rowByRow(
                node("orElse " + number, new Value(planner("orElse").elements().orElse(source.value, bits)))));
    }

    /** The values at {@code INT32} indices: {@code [10, 20, 30]} at {@code [2, 0]} gives {@code [30, 10]}. */
    public Node gather(Node indices) {
        indices.require(ColumnType.INT32, "indices");
        return moved(node("gather", planner("gather").moves().gather(value, flow.own(indices), false), indices));
    }

    /** The rows of this matrix or image at {@code INT32} indices. */
    public Node gatherRows(Node indices) {
        indices.require(ColumnType.INT32, "indices");
        return moved(node("gatherRows", planner("gatherRows").moves().gather(value, flow.own(indices), true), indices));
    }

    /** One column of this matrix. {@code m.gatherRows(m.column(2).argsort())} orders the rows by it. */
    public Node column(int index) {
        return moved(node("column " + index, planner("column").moves().column(value, index)));
    }

    /**
     * A copy of {@code into} with these values put at {@code INT32} indices, one for each. Of equal indices the last
     * wins.
     */
    public Node scatter(Node indices, Node into) {
        indices.require(ColumnType.INT32, "indices");
        into.require(type(), "the target of a scatter");
        Value scattered = planner("scatter").moves().scatter(value, flow.own(indices), flow.own(into));
        return flow.lineage().merged(this, into, node("scatter", scattered, indices, into), "scatter");
    }

    /**
     * For each element, the reduction of its segment up to and including it.
     *
     * @param options {@link Segments}
     */
    public Node scan(Reduction reduction, Option... options) {
        return fold("scan", reduction, Form.INCLUSIVE, options);
    }

    /**
     * For each element, the reduction of its segment before it.
     *
     * @param options {@link Segments}
     */
    public Node exclusiveScan(Reduction reduction, Option... options) {
        return fold("exclusiveScan", reduction, Form.EXCLUSIVE, options);
    }

    /**
     * One value for each segment.
     *
     * @param options {@link Segments}
     */
    public Node reduce(Reduction reduction, Option... options) {
        return fold("reduce", reduction, Form.TOTAL, options);
    }

    /** For each pixel, the median, rank or percentile of the window round it, each channel alone. */
    public Node rankFilter(Window window) {
        Buffer image = numbers("rankFilter").value.required("an image");
        return node(window.toString(), planner("rankFilter").windows().filter(image, window.resolve(image.type())));
    }

    /**
     * Each element combined with the one at its place in {@code other}, which has the same type and is as long. If the
     * capacity of {@code other} is 1, as that of a sum is, its value goes with every element. A run that divides an integer by 0
     * throws {@code ArithmeticException}.
     */
    public Node apply(Operator operator, Node other) {
        String call = requireNonNull(operator, "operator").name();
        flow.own(other);
        Operands operands = Operators.calculates(operator)
                ? new Operands(numbers(call), other.numbers(call))
                : comparedWith(other, call);
        operands.right.require(operands.left.type(), "the operand of " + call);
        Node result = rowByRow(
                node(call, planner(call).elements().apply(operands.left.value, operator, operands.right.value), other));
        return Operators.compares(operator) ? result : operands.left.moved(result);
    }

    /** Each element combined with a number, which an integer type must hold exactly: {@code price.apply(TIMES, 1.2)}. */
    public Node apply(Operator operator, Number number) {
        String label = requireNonNull(operator, "operator") + " " + requireNonNull(number, "number");
        Node left = numbers(label);
        Elementwise elements = planner(operator.name()).elements();
        return rowByRow(node(label, elements.apply(left.value, operator, number)));
    }

    /**
     * These values in another type. Integers keep their low bits, or become the nearest double and then the nearest
     * float. Floats round toward 0 and stop at an integer type's limits, and NaN gives 0. All but 0 is true.
     */
    public Node cast(ColumnType type) {
        Node source = decoded("cast");
        Buffer converted = planner("cast").elements().convert(source.value.data(), requireNonNull(type, "type"));
        return source.moved(rowByRow(node("cast", new Value(converted, value.valid()))));
    }

    @Override
    public String toString() {
        return "%s: %s[%s]".formatted(value.data().name(), type(), capacity());
    }

    private Node fold(String call, Reduction reduction, Form form, Option... options) {
        requireNonNull(reduction, "reduction");
        String label = call + " " + reduction;
        Node source = reduction == Reduction.MIN || reduction == Reduction.MAX ? this : numbers(label);
        Partition partition =
                planner(call).segments().divide(value.data(), flow.options(call, Options.OF_SCAN, options));
        return source.moved(node(label, options, planner(call).scans().scan(source.value, reduction, form, partition)));
    }

    private Node bound(String call, Node queries, @Nullable Node numbers, boolean upper, Option... options) {
        flow.own(queries);
        Operands operands = comparedWith(queries, call);
        operands.right.require(operands.left.type(), "queries");
        Options given = flow.options(call, Options.OF_SEARCH, options);
        if (numbers != null) {
            numbers.require(ColumnType.INT32, "segment numbers");
        } else if (!given.segments().equals(Segments.whole())) {
            throw new IllegalArgumentException(
                    "%s in %s needs the number of each query's segment".formatted(call, given.segments()));
        }
        Value found = planner(call)
                .searches()
                .bound(
                        new SortKey(operands.left.value, given),
                        operands.right.value,
                        numbers == null ? null : flow.own(numbers),
                        upper,
                        given);
        return numbers == null ? node(call, options, found, queries) : node(call, options, found, queries, numbers);
    }

    /** This node for an operation that needs numbers. */
    Node numbers(String call) {
        Node numbers = decoded(call);
        flow.lineage().requireNumbers(numbers, call);
        return numbers;
    }

    /** The numbers that this node's ranks stand for, or this node itself if it holds no such ranks. */
    private Node decoded(String call) {
        Column numbers = flow.lineage().numbersBehind(this, call);
        if (numbers == null) {
            return this;
        }
        Planner planner = planner(call);
        Value table = new Value(flow.constants().of("the numbers of the ranks", numbers));
        Value found = planner.moves().gather(table, new Value(value.data()), false);
        return new Node(flow, planner.elements().nullLike(value, found.data()));
    }

    private record Operands(Node left, Node right) {}

    /** Ranks are compared with ranks as they are, which is exact, and with numbers by what they stand for. */
    private Operands comparedWith(Node other, String call) {
        Lineage<Node> lineage = flow.lineage();
        boolean alike =
                (lineage.of(this).levels() == null) == (lineage.of(other).levels() == null);
        Operands operands = alike ? new Operands(this, other) : new Operands(decoded(call), other.decoded(call));
        lineage.requireComparable(operands.left, operands.right, call);
        return operands;
    }

    /** Notes that a result holds nothing but values of this node, and so is ranks if this is. */
    private Node moved(Node result) {
        return flow.lineage().moved(this, result);
    }

    private Planner planner(String call) {
        return flow.planner(call, this);
    }

    private Node rowByRow(Node result) {
        return flow.diagram().rowByRow(result);
    }

    private Node node(String label, Value result, Node... others) {
        return node(label, new Option[0], result, others);
    }

    private Node node(String call, Option[] options, Value result, Node... others) {
        return flow.add(
                call,
                options,
                result,
                Stream.concat(Stream.of(this), Stream.of(others)).toList());
    }

    Flow flow() {
        return flow;
    }

    Value value() {
        return value;
    }

    void require(ColumnType type, String role) {
        if (type() != type) {
            throw new IllegalArgumentException("%s must be %s, but %s is %s"
                    .formatted(role, type, value.data().name(), type()));
        }
    }
}
