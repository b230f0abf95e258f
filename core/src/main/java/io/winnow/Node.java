package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.memory.Elements;
import io.winnow.internal.plan.Elementwise;
import io.winnow.internal.plan.Options;
import io.winnow.internal.plan.Planner;
import io.winnow.internal.plan.SegmentPlanner;
import io.winnow.internal.plan.Selector;
import io.winnow.internal.plan.SortKey;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column in a {@link Flow}: an input, or the result of an operation. Each method adds an operation and returns its
 * result. Wrong types throw at once; lengths and values are checked in each run. {@link Arithmetic} has the methods that work on each element, and {@link Summaries} those that sum up each segment.
 *
 * <p>A node may hold nulls. Sorts put them where {@link Nulls} says, moves and casts carry them along, scans, reduces and quantiles skip them, and an operator gives null for them. Indices, segments, images and the sources of a caller's own stage must hold none.
 *
 * <p>A node may hold ranks in place of values, as one of text does. {@link Levels} says what can be done with those.
 */
public final class Node implements Arithmetic, Summaries {
    private final Flow flow;
    private final Value value;

    Node(Flow flow, Value value) {
        this.flow = flow;
        this.value = value;
    }

    /** The flow that this is in, for a method that is given only nodes and needs a {@link Flow#constant} or a {@link Flow#range}. */
    public Flow flow() {
        return flow;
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
     * These values in the stable order of {@code keys}, which must be as many. A matrix that has a row for each key moves row by row. Any number of nodes that are sorted by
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

    /** The first {@code k} of each segment's order: see {@link Order#top}. It takes the options of {@link #argsort}. */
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
     * This matrix or image with its rows and columns swapped. Any operation then works down the columns: {@code
     * m.transpose().median(Segments.rows())}.
     */
    public Node transpose() {
        return moved(node("transpose", planner("transpose").moves().transpose(value)));
    }

    /**
     * The {@code INT32} position of each element in its segment, from 0. One that is in no segment gets 0.
     *
     * @param options {@link Segments}
     */
    public Node positions(Option... options) {
        SegmentPlanner segments = planner("positions").segments();
        Partition partition = segments.divide(value.data(), flow.options("positions", Options.OF_SCAN, options));
        return node("positions", options, new Value(segments.places(value.data(), partition)));
    }

    /** The {@code INT32} number of each element's segment, from 0. One that is in no segment gets -1. */
    public Node segmentNumbers(Segments segments) {
        Options given = flow.options("segmentNumbers", Options.OF_SCAN, segments);
        return node(
                "segmentNumbers",
                new Option[] {segments},
                new Value(planner("segmentNumbers").spreads().segmentNumbers(value.data(), given)));
    }

    /**
     * These values, one for each segment of a column, each repeated over the elements of its segment: {@code
     * x.minus(x.mean(segments).spread(x, segments))}. An element that is in no segment gets null. {@link Groups#spread} does the same for groups.
     */
    public Node spread(Node over, Segments segments) {
        Options given = flow.options("spread", Options.OF_SCAN, segments);
        Buffer column = flow.own(over).data();
        return moved(node(
                "spread", new Option[] {segments}, planner("spread").spreads().spread(value, column, given), over));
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

    /** For each element of a column, an image or a volume, the median, rank or percentile of the window round it. */
    public Node rankFilter(Window window) {
        Buffer image = numbers("rankFilter").value.required("an image");
        return node(window.toString(), planner("rankFilter").windows().filter(image, window.resolve(image)));
    }

    /**
     * For each element, the {@code FLOAT64} quantile of a window of its segment, or null where that holds too few values.
     *
     * @param options {@link Segments} and a {@link QuantileMethod}
     */
    public Node rolling(Rolling window, Option... options) {
        Value values = numbers("rolling").value;
        Options given = flow.options("rolling", Options.OF_ROLLING, options);
        return node(
                "rolling " + window,
                options,
                planner("rolling").rollings().quantile(values, window.q(), window.reach(), given));
    }

    /**
     * These values in another type. Integers keep their low bits, or become the nearest double and then the nearest
     * float. Floats round toward 0 and stop at an integer type's limits, and NaN gives 0. All but 0 is true.
     */
    public Node cast(ColumnType type) {
        Node source = decoded("cast");
        flow.lineage().requireLabelsFit(source, requireNonNull(type, "type"));
        Buffer converted = planner("cast").elements().convert(source.value.data(), type);
        return source.moved(rowByRow(node("cast", new Value(converted, value.valid()))));
    }

    @Override
    public String toString() {
        return "%s: %s[%s]".formatted(value.data().name(), type(), capacity());
    }

    private Node bound(String call, Node queries, @Nullable Node numbers, boolean upper, Option... options) {
        flow.own(queries);
        Operands operands = Operands.comparable(call, this, queries);
        operands.right().require(operands.left().type(), "queries");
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
                        new SortKey(operands.left().value, given),
                        operands.right().value,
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
    Node decoded(String call) {
        Column numbers = flow.lineage().numbersBehind(this, call);
        if (numbers == null) {
            return this;
        }
        Planner planner = planner(call);
        Value table = new Value(flow.constants().of("the numbers of the ranks", numbers));
        Value found = planner.moves().gather(table, new Value(value.data()), false);
        return flow.diagram().alias(this, new Node(flow, planner.elements().nullLike(value, found.data())));
    }

    /** This node's values in another type or shape. It stands for this node in the diagram, and is ranks if this is. */
    Node with(Value other) {
        return other.equals(value) ? this : moved(flow.diagram().alias(this, new Node(flow, other)));
    }

    /** Notes that a result holds nothing but values of this node, and so is ranks if this is. */
    Node moved(Node result) {
        return flow.lineage().moved(this, result);
    }

    Planner planner(String call) {
        return flow.planner(call, this);
    }

    Node rowByRow(Node result) {
        return flow.diagram().rowByRow(result);
    }

    Node node(String label, Value result, Node... others) {
        return node(label, new Option[0], result, others);
    }

    Node node(String call, Option[] options, Value result, Node... others) {
        return flow.add(
                call,
                options,
                result,
                Stream.concat(Stream.of(this), Stream.of(others)).toList());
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
