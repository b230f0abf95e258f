package io.winnow.tornado;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.winnow.BackendException;
import io.winnow.spi.Block;
import io.winnow.spi.Elements;
import io.winnow.tornado.kernels.Control;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** One task graph: the tasks of a pass, with their grids and a control array of its own. */
final class Graph {
    private final int index;
    private final List<Kernel.Task> tasks;
    private final List<WorkerGrid> grids = new ArrayList<>();
    private final MemorySegment slots;

    /**
     * Kernels declare an {@code IntArray}. When a graph fails TornadoVM runs its tasks as plain Java instead, and with
     * this type the first of them throws before it can write to the caller's memory.
     */
    private final FloatArray control;

    /** The graph at this index of its execution plan. It may have more tasks than its pass, and those get one item. */
    Graph(int index, List<Kernel.Task> tasks, Arena arena) {
        Block memory = new Block(arena, (long) Control.SLOTS * Integer.BYTES);
        this.index = index;
        this.tasks = tasks;
        this.slots = memory.data();
        this.control = FloatArray.fromSegmentShallow(memory.withHeader(TornadoNativeArray.ARRAY_HEADER));
    }

    int index() {
        return index;
    }

    /** Builds it, once {@code declareArrays} has said where the other arrays come from. */
    ImmutableTaskGraph build(TaskNames names, Consumer<TaskGraph> declareArrays) {
        TaskGraph graph = new TaskGraph(TaskNames.GRAPH).transferToDevice(DataTransferMode.EVERY_EXECUTION, control);
        declareArrays.accept(graph);
        Set<String> taken = new HashSet<>();
        grids.clear();
        for (Kernel.Task task : tasks) {
            List<Object> arguments =
                    new ArrayList<>(task.kernel().isCooperative() ? List.of(names.context()) : List.of());
            arguments.add(control);
            arguments.addAll(task.arguments());
            String name = names.of(task, taken);
            taken.add(name);
            graph.addTask(task.kernel().pack(name, arguments));
            grids.add(names.grid(name));
        }
        return graph.transferToHost(DataTransferMode.EVERY_EXECUTION, control).snapshot();
    }

    /** Runs it with these slots, and replaces them with what the kernels left. */
    TornadoExecutionResult run(TornadoExecutionPlan plan, int[] values, int[] items) {
        int expected = 0;
        for (int t = 0; t < tasks.size(); t++) {
            Kernel kernel = tasks.get(t).kernel();
            int work = t < items.length ? items[t] : 1;
            grids.get(t).setGlobalWork(kernel.threads(work), 1, 1);
            grids.get(t).setLocalWork(kernel.threadsPerGroup(), 1, 1);
            expected += kernel.isCooperative() || work > 0 ? 1 : 0;
        }
        int before = values[Control.RAN];
        Elements.write(values, 0, slots, JAVA_INT, 0, values.length);
        TornadoExecutionResult result;
        try {
            result = plan.withGraph(index).execute();
        } catch (ClassCastException e) {
            throw new BackendException("TornadoVM gave up on the device; -Dtornado.recover.bailout=false shows why", e);
        }
        Elements.read(slots, JAVA_INT, 0, values, 0, values.length);
        int ran = values[Control.RAN] - before;
        if (ran != expected) {
            throw new BackendException("%d kernels were launched, but the device ran %d".formatted(expected, ran));
        }
        return result;
    }
}
