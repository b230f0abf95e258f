package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.Step.Scan.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column in a {@link Flow}: an input, or the result of an operation. Each method adds an operation and returns its
 * result. Wrong types throw at once; lengths and values are checked in each run.
 *
 * <p>A min or max may be null. Sorts put nulls last, and gathers and casts carry them along; other operations refuse a node that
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
        return node("sort", options, flow.planner().sort(value, options("sort", Options.OF_SORT, options)));
    }

    /**
     * The {@code INT32} positions that put each segment in order, stably: {@code [30, 10, 20]} gives {@code [1, 2, 0]}.
     *
     * @param options those of {@link #sort}, and {@link Positions}
     */
    public Node argsort(Option... options) {
        return node("argsort", options, flow.planner().argsort(value, options("argsort", Options.OF_ARGSORT, options)));
    }

    /**
     * These values in the stable order of {@code keys}, which must be as many. Any number of nodes that are sorted by
     * the same keys and options share one sort.
     *
     * @param options those of {@link #sort}
     */
    public Node sortBy(Node keys, Option... options) {
        return node(
                "sortBy",
                options,
                flow.planner().sortBy(value, flow.own(keys), options("sortBy", Options.OF_SORT, options)),
                keys);
    }

    /** The values at {@code INT32} indices: {@code [10, 20, 30]} at {@code [2, 0]} gives {@code [30, 10]}. */
    public Node gather(Node indices) {
        indices.require(ColumnType.INT32, "indices");
        return node("gather", flow.planner().gather(value, flow.own(indices), false), indices);
    }

    /** The rows of this matrix or image at {@code INT32} indices. */
    public Node gatherRows(Node indices) {
        indices.require(ColumnType.INT32, "indices");
        return node("gatherRows", flow.planner().gather(value, flow.own(indices), true), indices);
    }

    /** One column of this matrix. {@code m.gatherRows(m.column(2).argsort())} orders the rows by it. */
    public Node column(int index) {
        return node("column " + index, flow.planner().column(value, index));
    }

    /**
     * A copy of {@code into} with these values put at {@code INT32} indices, one for each. Of equal indices the last
     * wins.
     */
    public Node scatter(Node indices, Node into) {
        indices.require(ColumnType.INT32, "indices");
        into.require(type(), "the target of a scatter");
        return node("scatter", flow.planner().scatter(value, flow.own(indices), flow.own(into)), indices, into);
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
        return node(window.toString(), flow.planner().rankFilter(value, window));
    }

    /**
     * Each element combined with the one at its place in {@code other}, which has the same type and is as long. If the
     * capacity of {@code other} is 1, as that of a sum is, its value goes with every element.
     */
    public Node apply(Operator operator, Node other) {
        other.require(type(), "the operand of " + requireNonNull(operator, "operator"));
        return node(operator.name(), flow.planner().apply(value, operator, flow.own(other)), other);
    }

    /** Each element combined with a number, which an integer type must hold exactly: {@code price.apply(TIMES, 1.2)}. */
    public Node apply(Operator operator, Number number) {
        String label = requireNonNull(operator, "operator") + " " + requireNonNull(number, "number");
        return node(label, flow.planner().apply(value, operator, number));
    }

    /**
     * These values in another type. Integers keep their low bits, or become the nearest double and then the nearest
     * float. Floats round toward 0 and stop at an integer type's limits, and NaN gives 0. All but 0 is true.
     */
    public Node cast(ColumnType type) {
        return node("cast", flow.planner().cast(value, requireNonNull(type, "type")));
    }

    @Override
    public String toString() {
        return "%s: %s[%s]".formatted(value.data().name(), type(), capacity());
    }

    private Node fold(String call, Reduction reduction, Form form, Option... options) {
        requireNonNull(reduction, "reduction");
        return node(
                call + " " + reduction,
                options,
                flow.planner().scan(value, reduction, form, options(call, Options.OF_SCAN, options)));
    }

    private Options options(String call, List<Class<? extends Option>> kinds, Option... given) {
        Options options = Options.of(call, kinds, given);
        if (options.segments().form() instanceof Segments.Variable(Node marks)) {
            flow.own(marks);
        }
        return options;
    }

    private Node node(String label, Value result, Node... others) {
        return flow.add(
                label, result, Stream.concat(Stream.of(this), Stream.of(others)).toList());
    }

    private Node node(String call, Option[] options, Value result, Node... others) {
        StringBuilder label = new StringBuilder(call);
        List<Node> sources = new ArrayList<>(List.of(others));
        for (Option option : options) {
            if (option instanceof Segments segments && segments.form() instanceof Segments.Variable(Node marks)) {
                sources.add(marks);
                label.append(", in segments");
            } else {
                label.append(", ").append(option);
            }
        }
        return node(label.toString(), result, sources.toArray(Node[]::new));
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
