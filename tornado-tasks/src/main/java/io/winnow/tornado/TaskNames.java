package io.winnow.tornado;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;

/**
 * The names of a plan's tasks, and their grids. Compiled code is cached by the names of graph and task. So all graphs have
 * one name and tasks are named after their kernels, and a kernel compiles once however many passes use it.
 */
final class TaskNames {
    static final String GRAPH = "winnow";

    private final Map<List<Object>, String> names = new HashMap<>();
    private final GridScheduler scheduler = new GridScheduler();

    /** The PTX driver names compiled code after this object too. */
    private final KernelContext context = new KernelContext();

    KernelContext context() {
        return context;
    }

    GridScheduler scheduler() {
        return scheduler;
    }

    WorkerGrid grid(String name) {
        return scheduler.get(GRAPH + "." + name);
    }

    /** Tasks get one name, and one grid, if they compile to the same code. Within a graph names must differ. */
    String of(Task task, Set<String> taken) {
        return IntStream.iterate(0, copy -> copy + 1)
                .mapToObj(copy -> of(task.kernel(), List.of(task.code(), copy)))
                .filter(name -> !taken.contains(name))
                .findFirst()
                .orElseThrow();
    }

    /** For a task that is compiled in any case. Code that is replaced in the cache would never be freed. */
    String fresh(Task task) {
        return of(task.kernel(), List.of(names.size()));
    }

    private String of(Kernel kernel, List<Object> identity) {
        return names.computeIfAbsent(identity, _ -> {
            String name = "kernel" + names.size();
            WorkerGrid grid = new WorkerGrid1D(kernel.threadsPerGroup());
            grid.setLocalWork(kernel.threadsPerGroup(), 1, 1);
            scheduler.addWorkerGrid(GRAPH + "." + name, grid);
            return name;
        });
    }
}
