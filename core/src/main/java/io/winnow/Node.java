package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.Step.Scan.Form;
import java.util.List;

/**
 * A column in a {@link Flow}: an input, or the result of an operation. Each method adds an operation and returns its
 * result. Wrong types throw at once; lengths and values are checked in each run.
 *
 * <p>A min or max may be null. Sorts put nulls last and gathers carry them along; other operations refuse a node that
 * may hold them.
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
     * @param options a {@link Direction}, {@link Segments} and an {@link Algorithm}
     */
    public Node sort(Option... options) {
        return node(flow.planner().sort(value, options("sort", Options.OF_SORT, options)));
    }

    /**
     * The {@code INT32} positions that put each segment in order, stably: {@code [30, 10, 20]} gives {@code [1, 2, 0]}.
     *
     * @param options those of {@link #sort}, and {@link Positions}
     */
    public Node argsort(Option... options) {
        return node(flow.planner().argsort(value, options("argsort", Options.OF_ARGSORT, options)));
    }

    /**
     * These values in the stable order of {@code keys}, which must be as many. Any number of nodes that are sorted by
     * the same keys and options share one sort.
     *
     * @param options those of {@link #sort}
     */
    public Node sortBy(Node keys, Option... options) {
        return node(flow.planner().sortBy(value, flow.own(keys), options("sortBy", Options.OF_SORT, options)));
    }

    /** The values at {@code INT32} indices: {@code [10, 20, 30]} at {@code [2, 0]} gives {@code [30, 10]}. */
    public Node gather(Node indices) {
        indices.require(ColumnType.INT32, "indices");
        return node(flow.planner().gather(value, flow.own(indices), false));
    }

    /** The rows of this matrix or image at {@code INT32} indices. */
    public Node gatherRows(Node indices) {
        indices.require(ColumnType.INT32, "indices");
        return node(flow.planner().gather(value, flow.own(indices), true));
    }

    /** One column of this matrix. {@code m.gatherRows(m.column(2).argsort())} orders the rows by it. */
    public Node column(int index) {
        return node(flow.planner().column(value, index));
    }

    /**
     * A copy of {@code into} with these values put at {@code INT32} indices, one for each. Of equal indices the last
     * wins.
     */
    public Node scatter(Node indices, Node into) {
        indices.require(ColumnType.INT32, "indices");
        into.require(type(), "the target of a scatter");
        return node(flow.planner().scatter(value, flow.own(indices), flow.own(into)));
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
        return node(flow.planner().rankFilter(value, window));
    }

    @Override
    public String toString() {
        return "%s: %s[%s]".formatted(value.data().name(), type(), capacity());
    }

    private Node fold(String call, Reduction reduction, Form form, Option... options) {
        requireNonNull(reduction, "reduction");
        return node(flow.planner().scan(value, reduction, form, options(call, Options.OF_SCAN, options)));
    }

    private Options options(String call, List<Class<? extends Option>> kinds, Option... given) {
        Options options = Options.of(call, kinds, given);
        if (options.segments().form() instanceof Segments.Variable(Node marks)) {
            flow.own(marks);
        }
        return options;
    }

    private Node node(Value result) {
        return new Node(flow, result);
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
