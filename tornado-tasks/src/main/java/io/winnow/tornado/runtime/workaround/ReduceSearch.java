package io.winnow.tornado.runtime.workaround;

import uk.ac.manchester.tornado.api.ImmutableTaskGraph;

/** Before a graph first runs, TornadoVM parses all its kernels once more, only to look for {@code @Reduce} parameters. Winnow's have none. */
public final class ReduceSearch {
    private ReduceSearch() {}

    public static void skip(ImmutableTaskGraph graph) {
        Internals.set(Internals.field(graph, "taskGraph", "taskGraphImpl"), "reduceAnalysis", true);
    }
}
