package io.winnow.internal.plan;

import static io.winnow.ColumnType.INT32;

import io.winnow.Nulls;
import io.winnow.Operator;
import io.winnow.Positions;
import io.winnow.Sortedness;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Fault;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lowers searches in sorted columns. */
public record SearchPlanner(
        ProgramBuilder steps,
        Elementwise elements,
        SegmentPlanner segments,
        MovePlanner moves,
        ScanPlanner scans,
        SortPlanner sorts,
        AdjacentPlanner adjacent) {
    /** Where each query would go.
     *
     * @param numbers for each query, the number of the segment to search, unless the column is whole */
    public Value bound(SortKey sorted, Value queries, @Nullable Value numbers, boolean upper, Options options) {
        Partition partition = segments.divide(sorted.data(), options);
        UnaryOperator<Buffer> ofQuery = numbers == null
                ? UnaryOperator.identity()
                : perSegment ->
                        moves.gather(new Value(perSegment), numbers, false).data();
        Buffer starts = segments.starts(sorted.data(), partition);
        Buffer from = starts;
        Buffer to = elements.apply(starts, Operator.PLUS, segments.counts(sorted.data(), options));
        Buffer valid = sorted.value().valid();
        if (valid != null) {
            Buffer present = scans.count(valid, sorted.data(), options);
            from = sorted.nulls() == Nulls.LAST ? from : elements.apply(to, Operator.MINUS, present);
            to = elements.apply(from, Operator.PLUS, present);
        }
        Buffer found = search(
                elements.keys(sorted),
                ofQuery.apply(from),
                ofQuery.apply(to),
                elements.keys(sorted.with(queries)),
                upper,
                orderChecks(sorted, options));
        if (options.positions() == Positions.IN_SEGMENT) {
            found = elements.apply(found, Operator.MINUS, ofQuery.apply(starts));
        }
        return elements.nullLike(queries, found);
    }

    /** The offsets that segments have once only the elements at some ascending positions are kept. */
    Buffer offsetsAmong(Buffer kept, Buffer column, Partition partition) {
        Partition all = new Partition.Whole();
        return search(
                kept,
                segments.starts(kept, all),
                segments.ends(kept, all),
                segments.offsets(column, partition),
                false,
                List.of());
    }

    private List<Check> orderChecks(SortKey sorted, Options options) {
        if (options.sortedness() == Sortedness.TRUSTED || sorts.hasSorted(sorted, options.segments())) {
            return List.of();
        }
        Fault fault = new Fault.OutOfOrder(sorted.data().name(), sorted.direction(), sorted.nulls());
        return List.of(elements.noneTrue(adjacent.outOfOrder(List.of(sorted), options), fault));
    }

    private Buffer search(Buffer sorted, Buffer from, Buffer to, Buffer queries, boolean upper, List<Check> checks) {
        return steps.add(
                INT32, queries.capacity(), checks, out -> new Step.Search(queries, sorted, from, to, upper, out));
    }
}
