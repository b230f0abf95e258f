package io.winnow.tornado;

import java.util.Arrays;
import java.util.List;

/**
 * A second graph for a pass, which the ptx driver captures as a CUDA graph and then replays for a fraction of the host's time. A capture freezes the
 * grids. So it is made once the pass has run with the same grids several times in a row, and serves only those.
 */
final class Replay {
    /** Enough that a pass which one run repeats, and then no more, is seldom captured. */
    static final int RUNS_BEFORE_CAPTURE = 8;

    private final Graph graph;
    private final List<Kernel.Task> tasks;
    private long[] grids = {};
    private int streak;

    Replay(Graph graph, List<Kernel.Task> tasks) {
        this.graph = graph;
        this.tasks = tasks;
    }

    Graph graph() {
        return graph;
    }

    /** Whether this graph is to do a run over so many items. */
    boolean takes(int[] items) {
        long[] wanted = new long[items.length];
        Arrays.setAll(wanted, t -> tasks.get(t).kernel().threads(items[t]));
        boolean same = Arrays.equals(wanted, grids);
        if (streak <= RUNS_BEFORE_CAPTURE) {
            streak = same ? streak + 1 : 1;
            grids = wanted;
        }
        return same && streak > RUNS_BEFORE_CAPTURE;
    }
}
