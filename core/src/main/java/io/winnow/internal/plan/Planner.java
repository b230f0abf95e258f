package io.winnow.internal.plan;

import io.winnow.Segments;
import io.winnow.internal.step.Partition;
import java.util.function.Function;

/** Lowers each operation to the primitives of {@link Step}, once for all backends. Each family has its own part. */
public record Planner(
        Elementwise elements,
        MovePlanner moves,
        SegmentPlanner segments,
        SortPlanner sorts,
        ScanPlanner scans,
        AdjacentPlanner adjacent,
        SearchPlanner searches,
        Selector selector,
        Quantiles quantiles,
        WindowPlanner windows,
        StagePlanner stages) {

    /**
     * Makes the parts, each of which builds on those before it.
     *
     * @param partitions lowers the user's segments, which may refer to nodes that only their flow can look into
     */
    public static Planner of(ProgramBuilder steps, Constants constants, Function<Segments, Partition> partitions) {
        Elementwise elements = new Elementwise(steps, constants);
        MovePlanner moves = new MovePlanner(steps, elements);
        SegmentPlanner segments = new SegmentPlanner(steps, elements, partitions);
        SortPlanner sorts = new SortPlanner(steps, elements, segments, moves);
        ScanPlanner scans = new ScanPlanner(steps, elements, segments);
        AdjacentPlanner adjacent = new AdjacentPlanner(elements, segments, moves, sorts, scans);
        SearchPlanner searches = new SearchPlanner(steps, elements, segments, moves, scans, sorts, adjacent);
        Selector selector = new Selector(steps, elements, segments, moves, sorts, scans, searches);
        return new Planner(
                elements,
                moves,
                segments,
                sorts,
                scans,
                adjacent,
                searches,
                selector,
                new Quantiles(elements, segments, moves, sorts, scans, selector),
                new WindowPlanner(steps, elements),
                new StagePlanner(steps));
    }
}
