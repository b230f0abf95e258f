package io.winnow.tornado.runtime.workaround;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.exceptions.TornadoInternalError;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Keeps a plan's arrays on the device between its graphs. A graph sees only the buffers of the graph that ran just before it.
 * So each array is allocated by one graph, its owner, and every other graph consumes it, used or not, and hands it on.
 */
public final class Residency {
    /** These are in the order of their first use, in which they are allocated and must be freed. */
    private final Map<TornadoNativeArray, Integer> owners = new LinkedHashMap<>();

    /** Makes a graph the owner of an array, unless that has one. */
    public void use(TornadoNativeArray array, int graph) {
        owners.putIfAbsent(array, graph);
    }

    public int ownerOf(TornadoNativeArray array) {
        return Objects.requireNonNull(owners.get(array));
    }

    public Set<TornadoNativeArray> arrays() {
        return owners.keySet();
    }

    /** Tells a graph where each array comes from. One that uploads has declared its own array already. */
    public void declare(int graph, TaskGraph tasks, boolean uploads) {
        owners.forEach((array, owner) -> {
            if (owner != graph) {
                tasks.consumeFromDevice(TaskNames.GRAPH, array);
            } else if (uploads) {
                tasks.persistOnDevice(array);
            } else {
                tasks.transferToDevice(DataTransferMode.UNDER_DEMAND, array).persistOnDevice(array);
            }
        });
    }

    /**
     * Closes a plan graph by graph. Closing stops at an array that could not be allocated, and although that graph's later
     * arrays were never tried, those of other graphs were.
     *
     * @param failed whether the plan has failed, so that some array may be missing
     */
    public static void free(TornadoExecutionPlan plan, int graphs, boolean failed)
            throws TornadoExecutionPlanException {
        for (int graph = 0; graph < graphs; graph++) {
            try {
                plan.withGraph(graph).close();
            } catch (TornadoInternalError e) {
                if (!failed) {
                    throw e;
                }
            }
        }
    }
}
