package io.winnow.tornado.runtime;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.workaround.ControlArray;
import io.winnow.tornado.runtime.workaround.LaunchCount;
import io.winnow.tornado.runtime.workaround.ReduceSearch;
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
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;

/** One task graph: the tasks of a pass with their grids, and a control array for each of its parts. */
public final class Graph {
    private final int index;
    private final List<List<Task>> parts;
    private final List<ControlArray> controls;
    private final List<WorkerGrid> grids = new ArrayList<>();

    /** The graph at this index of its execution plan. It may have more tasks than its pass, and those get one item. */
    Graph(int index, List<List<Task>> parts, Arena arena) {
        this.index = index;
        this.parts = parts;
        controls = parts.stream().map(_ -> ControlArray.allocate(arena)).toList();
    }

    int index() {
        return index;
    }

    /** How a task joins one of TornadoVM's graphs. */
    interface Adder {
        void add(TaskGraph graph, Task task, TaskPackage packed);
    }

    /** Builds it, once {@code declareArrays} has said where the other arrays come from. */
    ImmutableTaskGraph build(TaskNames names, Consumer<TaskGraph> declareArrays, Adder adder) {
        Object[] arrays = controls.stream().map(ControlArray::array).toArray();
        TaskGraph graph = new TaskGraph(TaskNames.GRAPH).transferToDevice(DataTransferMode.EVERY_EXECUTION, arrays);
        declareArrays.accept(graph);
        Set<String> taken = new HashSet<>();
        grids.clear();
        for (int part = 0; part < parts.size(); part++) {
            for (Task task : parts.get(part)) {
                String name = Seal.is(task) ? names.fresh(task) : names.of(task, taken);
                taken.add(name);
                adder.add(
                        graph,
                        task,
                        task.pack(
                                name,
                                new Task.Scope(
                                        names.context(), controls.get(part).array())));
                grids.add(names.grid(name));
            }
        }
        ImmutableTaskGraph built =
                graph.transferToHost(DataTransferMode.EVERY_EXECUTION, arrays).snapshot();
        if (parts.stream().flatMap(List::stream).noneMatch(Task::isUsers)) {
            ReduceSearch.skip(built);
        }
        return built;
    }

    /** Runs it with these slots, and replaces them with what the kernels left. */
    TornadoExecutionResult run(TornadoExecutionPlan plan, int[] slots, int[] items, LaunchCount launches) {
        int[] expected = new int[parts.size()];
        for (int part = 0, t = 0; part < parts.size(); part++) {
            int first = part * Control.SLOTS;
            slots[first + Slots.RAN] = launches.nextStart();
            expected[part] = slots[first + Slots.RAN];
            controls.get(part).write(slots, first);
            for (Task task : parts.get(part)) {
                int count = t < items.length ? items[t] : 1;
                task.grid().size(grids.get(t++), count);
                expected[part] += task.checkIn(count);
            }
        }
        TornadoExecutionResult result = ControlArray.execute(plan.withGraph(index));
        for (int part = 0; part < parts.size(); part++) {
            controls.get(part).read(slots, part * Control.SLOTS);
            LaunchCount.require(slots[part * Control.SLOTS + Slots.RAN], expected[part]);
        }
        return result;
    }
}
