package io.winnow;

import io.winnow.internal.plan.Marks;
import io.winnow.internal.plan.Selector;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Buffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Some rows of a flow's columns, in some order, and the segments that they fall in: the result of a top-k, a filter or a
 * grouping. Each method gives the same node whenever it is called, so it serves both to mark an output and to read it.
 *
 * {@snippet :
 * Selection worst = delay.top(10, Direction.DESCENDING, Segments.ofOffsets(offsets));
 * flow.output(worst.values());
 * flow.output(worst.of(flightNumber));
 * flow.output(worst.offsets());
 * }
 */
public sealed class Selection permits Groups {
    private final Node source;
    private final Node positions;
    private final Selector.Kept kept;
    private final Map<Node, Node> taken = new HashMap<>();
    private final Map<Node, Value> known = new HashMap<>();
    private final Map<String, Node> derived = new HashMap<>();

    Selection(Node source, Node positions, Selector.Kept kept) {
        this.source = source;
        this.positions = positions;
        this.kept = kept;
    }

    /** The {@code INT32} position that each row has in the whole column, unless a top-k was given {@link Positions#IN_SEGMENT}. */
    public final Node positions() {
        return positions;
    }

    /** These rows of the column that was filtered, or of the first key. */
    public final Node values() {
        return of(source);
    }

    /** These rows of any column that is as long as the keys, or of a matrix that has a row for each. */
    public final Node of(Node column) {
        Flow flow = source.flow();
        Value rows = known.getOrDefault(
                column,
                flow.planner("rows", column)
                        .moves()
                        .moveLike(flow.own(column), source.value().data(), kept.positions()));
        return taken.computeIfAbsent(
                column, _ -> flow.lineage().moved(column, flow.add("gather", rows, List.of(column, positions))));
    }

    /** Notes that these rows of a column can be had more cheaply than by their positions. */
    final void take(Node column, Value rows) {
        known.put(column, rows);
    }

    /** Where each segment starts among these rows, and where the last one ends. */
    public final Node offsets() {
        return derive("offsets", kept.offsets());
    }

    /** How these rows divide, for a further operation on what {@link #of} gives. */
    public Segments segments() {
        return kept.regular() != null
                ? kept.regular()
                : Segments.ofOffsets(offsets()).among(rows());
    }

    final Marks.Selected rows() {
        return new Marks.Selected(source.value().data(), kept.positions());
    }

    final Node derive(String label, Buffer buffer) {
        return derived.computeIfAbsent(label, _ -> source.flow().add(label, new Value(buffer), List.of(positions)));
    }
}
