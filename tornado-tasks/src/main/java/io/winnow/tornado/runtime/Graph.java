package io.winnow.tornado.runtime;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Argument;
import io.winnow.tornado.launch.Grid;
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
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;

/**
 * One task graph: the tasks of a pass with their grids, and the slots of each of its parts.
 *
 * <p>TornadoVM copies a control array to the device just before the first task that uses it, and a GPU idles round that copy for longer than a short kernel runs. So the
 * parts may share one array, and then {@link Control#startNextPart} runs between them.
 */
public final class Graph {
    private static final Task NEXT_PART =
            Task.of(Grid.groupPer(1), Control::startNextPart, Argument.CONTEXT, Argument.CONTROL);

    private final boolean sharesControl;
    private final int index;
    private final List<List<Task>> parts;
    private final List<ControlArray> controls;
    private final List<WorkerGrid> grids = new ArrayList<>();

    /** The graph at this index of its execution plan. It may have more tasks than its pass, and those get one item. */
    Graph(int index, List<List<Task>> parts, boolean sharesControl, Arena arena) {
        this.sharesControl = sharesControl;
        this.index = index;
        this.parts = parts;
        controls = sharesControl
                ? List.of(ControlArray.allocate(arena, parts.size()))
                : parts.stream().map(_ -> ControlArray.allocate(arena, 1)).toList();
    }

    private ControlArray controlOf(int part) {
        return controls.get(sharesControl ? 0 : part);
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
            Task.Scope scope = new Task.Scope(names.context(), controlOf(part).array());
            if (sharesControl && part > 0) {
                String name = names.of(NEXT_PART, taken);
                taken.add(name);
                adder.add(graph, NEXT_PART, NEXT_PART.pack(name, scope));
            }
            for (Task task : parts.get(part)) {
                String name = Seal.is(task) ? names.fresh(task) : names.of(task, taken);
                taken.add(name);
                adder.add(graph, task, task.pack(name, scope));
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

    /** Runs it with these slots, and replaces them with what the kernels left. The launch must wait for it to end. */
    void run(Runnable launch, int[] slots, int[] items, LaunchCount launches) {
        int[] expected = new int[parts.size()];
        for (int part = 0, t = 0; part < parts.size(); part++) {
            int first = part * Control.SLOTS;
            slots[first + Slots.RAN] = launches.nextStart();
            expected[part] = slots[first + Slots.RAN];
            slots[first + Slots.PART] = part;
            controlOf(part).write(slots, first, sharesControl ? part : 0);
            for (Task task : parts.get(part)) {
                int count = t < items.length ? items[t] : 1;
                task.grid().size(grids.get(t++), count);
                expected[part] += task.checkIn(count);
            }
        }
        launch.run();
        for (int part = 0; part < parts.size(); part++) {
            // The exchanges have left each part's slots in the section after its own.
            controlOf(part).read(slots, part * Control.SLOTS, sharesControl ? (part + 1) % parts.size() : 0);
            LaunchCount.require(slots[part * Control.SLOTS + Slots.RAN], expected[part]);
        }
    }
}
