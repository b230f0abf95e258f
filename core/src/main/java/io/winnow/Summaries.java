package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.plan.Options;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Step.Scan.Form;

/**
 * The methods of a {@link Node} that sum up each segment, or keep a running total along it. Each takes {@link Segments}, and skips nulls.
 *
 * {@snippet :
 * Segments days = Segments.ofLength(24);
 * Node swing = temperature.max(days).minus(temperature.min(days));
 * }
 */
public sealed interface Summaries permits Node {
    /** The sum of each segment, and 0 for no values. {@link Reduction} gives its type. */
    default Node sum(Option... options) {
        return fold("sum", "sum", Reduction.SUM, Form.TOTAL, options);
    }

    /** The least value of each segment, so NaN only if all are, and null for no values. */
    default Node min(Option... options) {
        return fold("min", "min", Reduction.MIN, Form.TOTAL, options);
    }

    /** The greatest value of each segment, so NaN if any is, and null for no values. */
    default Node max(Option... options) {
        return fold("max", "max", Reduction.MAX, Form.TOTAL, options);
    }

    /** For each element, the {@link #sum} of its segment up to and including it. */
    default Node runningSum(Option... options) {
        return fold("runningSum", "runningSum", Reduction.SUM, Form.INCLUSIVE, options);
    }

    /** For each element, the {@link #min} of its segment up to and including it. */
    default Node runningMin(Option... options) {
        return fold("runningMin", "runningMin", Reduction.MIN, Form.INCLUSIVE, options);
    }

    /** For each element, the {@link #max} of its segment up to and including it. */
    default Node runningMax(Option... options) {
        return fold("runningMax", "runningMax", Reduction.MAX, Form.INCLUSIVE, options);
    }

    /** The {@code INT32} number of values in each segment that are not null. A NaN counts. */
    default Node count(Option... options) {
        Node values = self();
        Options given = values.flow().options("count", Options.OF_SCAN, options);
        return values.node(
                "count", options, new Value(values.planner("count").summaries().count(values.value(), given)));
    }

    /** The {@code FLOAT64} mean of each segment: NaN if any value is, and null for no values. Integers do not wrap on the way. */
    default Node mean(Option... options) {
        Value numbers = self().numbers("mean").value();
        Options given = self().flow().options("mean", Options.OF_SCAN, options);
        return self().node("mean", options, self().planner("mean").summaries().mean(numbers, given));
    }

    /** The {@code INT32} position of the first {@link #min} of each segment, or null for no values. It takes {@link Positions} too. */
    default Node argMin(Option... options) {
        return firstInOrder("argMin", Direction.ASCENDING, options);
    }

    /** The {@code INT32} position of the first {@link #max} of each segment, or null for no values. It takes {@link Positions} too. */
    default Node argMax(Option... options) {
        return firstInOrder("argMax", Direction.DESCENDING, options);
    }

    /** The {@link #quantile} 0.5, which by default is halfway between the two middle values of an even number. */
    default Node median(Option... options) {
        return quantile("median", 0.5, options);
    }

    /**
     * For each segment, the {@code FLOAT64} quantile of its values that are neither null nor NaN, or null if it has none.
     * For more than a few of one node, {@link #quantiles} costs less.
     *
     * @param q from 0 to 1
     * @param options a {@link QuantileMethod}, {@link Segments} and an {@link Algorithm}
     */
    default Node quantile(double q, Option... options) {
        return quantile("quantile", q, options);
    }

    /** Any number of {@linkplain #quantile quantiles} from one sort: a matrix with a row for each segment, and a column for each of them. */
    default Node quantiles(double[] at, Option... options) {
        Value numbers = self().numbers("quantiles").value();
        Options given = self().flow().options("quantiles", Options.OF_QUANTILE, options);
        return self().node(
                        at.length + " quantiles",
                        options,
                        self().planner("quantiles").quantiles().quantiles(numbers, at, given));
    }

    /** The general form of the running totals: for each element, the reduction of its segment up to and including it. */
    default Node scan(Reduction reduction, Option... options) {
        return fold("scan", "scan " + reduction, reduction, Form.INCLUSIVE, options);
    }

    /** For each element, the reduction of its segment before it. */
    default Node exclusiveScan(Reduction reduction, Option... options) {
        return fold("exclusiveScan", "exclusiveScan " + reduction, reduction, Form.EXCLUSIVE, options);
    }

    /** The general form of {@link #sum}, {@link #min} and {@link #max}: one value for each segment. */
    default Node reduce(Reduction reduction, Option... options) {
        return fold("reduce", "reduce " + reduction, reduction, Form.TOTAL, options);
    }

    private Node fold(String call, String label, Reduction reduction, Form form, Option... options) {
        requireNonNull(reduction, "reduction");
        Node source = reduction == Reduction.MIN || reduction == Reduction.MAX ? self() : self().numbers(label);
        Options given = source.flow().options(call, Options.OF_SCAN, options);
        return source.moved(
                self().node(label, options, self().planner(call).scans().scan(source.value(), reduction, form, given)));
    }

    private Node firstInOrder(String call, Direction direction, Option... options) {
        Node values = self();
        Options given = values.flow().options(call, Options.OF_POSITIONS, options);
        return values.node(
                call, options, values.planner(call).summaries().firstInOrder(values.value(), direction, given));
    }

    private Node quantile(String call, double q, Option... options) {
        Value numbers = self().numbers("quantile").value();
        Options given = self().flow().options("quantile", Options.OF_QUANTILE, options);
        return self().node(
                        "quantile " + q,
                        options,
                        self().planner(call).quantiles().quantile(numbers, q, given));
    }

    private Node self() {
        return (Node) this;
    }
}
