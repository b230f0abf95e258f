package io.winnow.tornado.runtime.workaround;

import io.winnow.tornado.launch.Task;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;

/**
 * A second graph for a pass, which the ptx driver captures as a CUDA graph and then replays for a fraction of the host's
 * time. A capture freezes the grids. So it is made once the pass has run with the same grids a few times in a row, and
 * serves only those.
 */
public final class Replay {
    public static final int RUNS_BEFORE_CAPTURE = 3;

    private final int graph;
    private final List<Task> tasks;
    private long[] grids = {};
    private int streak;
    private boolean captured;
    private Optional<Runnable> direct = Optional.empty();

    public Replay(int graph, List<Task> tasks) {
        this.graph = graph;
        this.tasks = tasks;
    }

    /** The index of the second graph in its plan. */
    public int graph() {
        return graph;
    }

    /** Notes that TornadoVM has just run this graph, which is therefore captured. */
    public void hasRun(ImmutableTaskGraph snapshot) {
        direct = DirectLaunch.of(snapshot);
    }

    /** What does a run over so many items without TornadoVM, if the capture suits those. */
    public Optional<Runnable> directly(int[] items) {
        return direct.filter(_ -> Arrays.equals(gridsFor(items), grids));
    }

    private long[] gridsFor(int[] items) {
        long[] wanted = new long[items.length];
        Arrays.setAll(wanted, t -> tasks.get(t).grid().threads(items[t]));
        return wanted;
    }

    /** Whether TornadoVM is to do a run over so many items with this graph, which the first time captures it. */
    public boolean takes(int[] items, EventRing events) {
        long[] wanted = gridsFor(items);
        boolean same = Arrays.equals(wanted, grids);
        if (!captured) {
            streak = same ? Math.min(streak, RUNS_BEFORE_CAPTURE) + 1 : 1;
            grids = wanted;
            captured = streak > RUNS_BEFORE_CAPTURE && events.tryCapture();
        }
        return same && captured;
    }
}
