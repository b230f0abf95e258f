package io.winnow.internal.plan;

import static io.winnow.Operator.AT_LEAST;
import static io.winnow.Operator.MAX;
import static io.winnow.Operator.MIN;
import static io.winnow.Operator.MINUS;
import static io.winnow.Operator.PLUS;

import io.winnow.Reduction;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import java.util.List;

/** Lowers rolling quantiles. Formulas find each row's range and the place of the quantile in it, one step selects there, and formulas interpolate. */
public record RollingPlanner(
        ProgramBuilder steps,
        Elementwise elements,
        SegmentPlanner segments,
        MovePlanner moves,
        SpreadPlanner spreads,
        ScanPlanner scans,
        Quantiles quantiles) {
    /** How many rows a window takes on either side of its own, and how many values it needs for a result. */
    public record Reach(int before, int after, int minCount) {}

    public Value quantile(Value given, double q, Reach reach, Options options) {
        Buffer column = given.data();
        if (column.capacity().length() > Shape.MAX_LENGTH / 2) {
            throw new IllegalArgumentException("%s takes up to %d rows, but %s has room for %d"
                    .formatted(
                            steps.call(),
                            Shape.MAX_LENGTH / 2,
                            column.name(),
                            column.capacity().length()));
        }
        Value values = segments.skipUnused(given, options);
        Buffer rows = elements.positions(column);
        Buffer rowsBefore = segments.places(column, segments.divide(column, options));
        Buffer from = elements.apply(rows, MINUS, elements.apply(rowsBefore, MIN, reach.before));
        Buffer last = reach.after == 0 ? rows : lastRows(column, reach.after, options);
        Buffer counts = counts(values, from, last);
        Buffer keys = elements.widen(quantiles.nullsLast(values));
        Value result = quantiles.interpolate(counts, List.of(QuantilePosition.of(options.method(), q)), places -> {
            Value both = new Value(steps.add(
                    keys.type(),
                    Shape.of(column.capacity().length(), 2),
                    List.of(),
                    out -> new Step.RangeSelect(keys, from, last, places, reach.before, reach.after, out)));
            return List.of(moves.column(both, 0).data(), moves.column(both, 1).data());
        });
        Buffer enough = elements.apply(counts, AT_LEAST, reach.minCount);
        return elements.nullUnless(
                segments.inUse(column, options)
                        .map(used -> elements.and(enough, used))
                        .orElse(enough),
                elements.ignoringNulls(result));
    }

    /** The last row of each window. A row in no segment is spread an end of 0, and so is its own last. */
    private Buffer lastRows(Buffer column, int after, Options options) {
        Buffer rows = elements.positions(column);
        Buffer lasts = elements.apply(segments.ends(column, segments.divide(column, options)), MINUS, 1);
        Buffer ownLast = spreads.spread(new Value(lasts), column, options).data();
        return elements.apply(elements.apply(elements.apply(rows, PLUS, after), MIN, ownLast), MAX, rows);
    }

    /** How many values of each range count, as the difference of two running counts. */
    private Buffer counts(Value values, Buffer from, Buffer last) {
        return quantiles
                .counted(values)
                .map(elements::widen)
                .map(flags -> {
                    Buffer running =
                            scans.fold(flags, Reduction.SUM, Step.Scan.Form.INCLUSIVE, new Partition.Whole(), 0);
                    return elements.apply(
                            moves.move(running, last), MINUS, moves.move(elements.apply(running, MINUS, flags), from));
                })
                .orElseGet(() -> elements.apply(elements.apply(last, MINUS, from), PLUS, 1));
    }
}
