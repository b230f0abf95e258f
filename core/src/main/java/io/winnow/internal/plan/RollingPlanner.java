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

/** Lowers rolling quantiles. Formulas find each row's range and how many values it has, and one step selects the two round the quantile. */
public record RollingPlanner(
        ProgramBuilder steps,
        Elementwise elements,
        SegmentPlanner segments,
        MovePlanner moves,
        ScanPlanner scans,
        Quantiles quantiles) {
    /** How many rows a window takes on either side of its own, and how many values it needs for a result. */
    public record Reach(int before, int after, int minCount) {
        /** The same windows in segments of that length, where a shorter reach may cost less. */
        Reach within(int length) {
            return new Reach(Math.min(before, length - 1), Math.min(after, length - 1), minCount);
        }
    }

    public Value quantile(Value given, double q, Reach asked, Options options) {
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
        Partition partition = segments.divide(column, options);
        Reach reach = partition instanceof Partition.Fixed(int length) ? asked.within(length) : asked;
        Buffer rowsBefore = segments.places(column, partition);
        Buffer from = elements.apply(rows, MINUS, elements.apply(rowsBefore, MIN, reach.before));
        Buffer last = reach.after == 0 ? rows : lastRows(column, reach.after, partition);
        Buffer counts = counts(values, from, last, reach.after);
        Buffer keys = elements.widen(quantiles.nullsLast(values));
        Buffer enough = elements.zeroUnless(elements.apply(counts, AT_LEAST, reach.minCount), counts);
        return quantiles.interpolate(
                segments.zeroUnused(enough, column, options),
                q,
                options.method(),
                places -> steps.add(
                        keys.type(),
                        Shape.of(column.capacity().length(), 2),
                        List.of(),
                        out -> new Step.RangeSelect(keys, from, last, places, reach.before, reach.after, out)));
    }

    /** The last row of each window. {@code LASTS} is 0 for a row in no segment, so the maximum makes that row its own last. */
    private Buffer lastRows(Buffer column, int after, Partition partition) {
        Buffer rows = elements.positions(column);
        Buffer ownLast = segments.perElement(column, partition, Step.Boundaries.Of.LASTS);
        return elements.apply(elements.apply(elements.apply(rows, PLUS, after), MIN, ownLast), MAX, rows);
    }

    /** How many values of each range count, as the difference of two running counts. */
    private Buffer counts(Value values, Buffer from, Buffer last, int after) {
        return quantiles
                .counted(values)
                .map(elements::widen)
                .map(flags -> {
                    Buffer before =
                            scans.fold(flags, Reduction.SUM, Step.Scan.Form.EXCLUSIVE, new Partition.Whole(), 0);
                    Buffer upTo = elements.apply(before, PLUS, flags);
                    return elements.apply(after == 0 ? upTo : moves.move(upTo, last), MINUS, moves.move(before, from));
                })
                .orElseGet(() -> elements.apply(elements.apply(last, MINUS, from), PLUS, 1));
    }
}
