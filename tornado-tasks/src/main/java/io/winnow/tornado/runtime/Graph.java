package io.winnow.tornado.runtime;

import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.workaround.ControlArray;
import io.winnow.tornado.runtime.workaround.LaunchCount;
import io.winnow.tornado.runtime.workaround.Seal;
import io.winnow.tornado.runtime.workaround.TaskNames;
import java.lang.foreign.Arena;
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

/** One task graph: the tasks of a pass, with their grids and a control array of its own. */
public final class Graph {
    private final int index;
    private final List<Task> tasks;
    private final List<WorkerGrid> grids = new ArrayList<>();
    private final ControlArray control;

    /** The graph at this index of its execution plan. It may have more tasks than its pass, and those get one item. */
    public Graph(int index, List<Task> tasks, Arena arena) {
        this.index = index;
        this.tasks = tasks;
        this.control = ControlArray.allocate(arena);
    }

    int index() {
        return index;
    }

    /** Builds it, once {@code declareArrays} has said where the other arrays come from. */
    ImmutableTaskGraph build(TaskNames names, Consumer<TaskGraph> declareArrays) {
        TaskGraph graph =
                new TaskGraph(TaskNames.GRAPH).transferToDevice(DataTransferMode.EVERY_EXECUTION, control.array());
        declareArrays.accept(graph);
        Set<String> taken = new HashSet<>();
        grids.clear();
        for (Task task : tasks) {
            String name = Seal.is(task) ? names.fresh(task) : names.of(task, taken);
            taken.add(name);
            graph.addTask(task.pack(name, new Task.Scope(names.context(), control.array())));
            grids.add(names.grid(name));
        }
        return graph.transferToHost(DataTransferMode.EVERY_EXECUTION, control.array())
                .snapshot();
    }

    /** Runs it with these slots, and replaces them with what the kernels left. */
    TornadoExecutionResult run(TornadoExecutionPlan plan, int[] slots, int[] items, LaunchCount launches) {
        for (int t = 0; t < tasks.size(); t++) {
            tasks.get(t).grid().size(grids.get(t), t < items.length ? items[t] : 1);
        }
        launches.begin(slots);
        control.write(slots);
        TornadoExecutionResult result = ControlArray.execute(plan.withGraph(index));
        control.read(slots);
        launches.require(slots, tasks, items);
        return result;
    }
}
