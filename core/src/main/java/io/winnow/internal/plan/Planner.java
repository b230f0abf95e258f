package io.winnow.internal.plan;

import io.winnow.Segments;
import java.util.function.Function;

/** Lowers each operation to the primitives of {@link Step}, once for all backends. Each family has its own part. */
public record Planner(
        Elementwise elements,
        OperatorPlanner operators,
        Functions functions,
        Broadcasts broadcasts,
        MovePlanner moves,
        SegmentPlanner segments,
        SpreadPlanner spreads,
        SortPlanner sorts,
        ScanPlanner scans,
        SummaryPlanner summaries,
        AdjacentPlanner adjacent,
        SearchPlanner searches,
        Selector selector,
        Quantiles quantiles,
        WindowPlanner windows,
        RollingPlanner rollings,
        StagePlanner stages) {
    /**
     * Makes the parts, each of which builds on those before it.
     *
     * @param marks gives the buffers of the user's segments, which may refer to nodes that only their flow can look into
     */
    public static Planner of(ProgramBuilder steps, Constants constants, Function<Segments, Marks> marks) {
        Elementwise elements = new Elementwise(steps, constants);
        MovePlanner moves = new MovePlanner(steps, elements);
        Broadcasts broadcasts = new Broadcasts(steps, elements);
        SegmentPlanner segments = new SegmentPlanner(steps, elements, moves, broadcasts, marks);
        SpreadPlanner spreads = new SpreadPlanner(steps, elements, moves, broadcasts, segments);
        SortPlanner sorts = new SortPlanner(steps, elements, segments, moves);
        ScanPlanner scans = new ScanPlanner(steps, elements, segments);
        AdjacentPlanner adjacent = new AdjacentPlanner(elements, segments, moves, sorts, scans);
        SearchPlanner searches = new SearchPlanner(steps, elements, segments, moves, scans, sorts, adjacent);
        Selector selector = new Selector(steps, elements, segments, moves, sorts, scans, searches, spreads);
        Quantiles quantiles = new Quantiles(steps, elements, segments, moves, sorts, scans, selector, broadcasts);
        return new Planner(
                elements,
                new OperatorPlanner(elements),
                new Functions(steps, elements),
                broadcasts,
                moves,
                segments,
                spreads,
                sorts,
                scans,
                new SummaryPlanner(elements, segments, spreads, scans),
                adjacent,
                searches,
                selector,
                quantiles,
                new WindowPlanner(steps, elements),
                new RollingPlanner(steps, elements, segments, moves, scans, quantiles),
                new StagePlanner(steps));
    }
}
