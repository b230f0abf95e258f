package io.winnow.tornado.runtime.workaround;

import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;

/**
 * The names of a plan's tasks, and their grids. Compiled code is cached by the names of graph and task. So all graphs have
 * one name and tasks are named after their kernels, and a kernel compiles once however many passes use it.
 */
public final class TaskNames {
    public static final String GRAPH = "winnow";

    private final Map<Object, Integer> numbers = new HashMap<>();
    private final GridScheduler scheduler = new GridScheduler();

    private final KernelContext context = new StableContext();

    private int count;

    public KernelContext context() {
        return context;
    }

    public GridScheduler scheduler() {
        return scheduler;
    }

    public WorkerGrid grid(String name) {
        return scheduler.get(GRAPH + "." + name);
    }

    /** Tasks get one name, and one grid, if they compile to the same code. Within a graph names must differ. */
    public String of(Task task, Set<String> taken) {
        int number = numbers.computeIfAbsent(task.code(), _ -> count++);
        return withGrid(
                IntStream.iterate(0, copy -> copy + 1)
                        .mapToObj(copy -> spelling(copy) + number)
                        .filter(name -> !taken.contains(name))
                        .findFirst()
                        .orElseThrow(),
                task.grid());
    }

    /** For a task that is compiled in any case. Code that is replaced in the cache would never be freed. */
    public String fresh(Task task) {
        return withGrid(spelling(0) + count++, task.grid());
    }

    /** The ptx driver's cache ignores case, so the copies of a kernel differ only in which letters are capitals. */
    private static String spelling(int copy) {
        char[] letters = "kernel".toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = (copy >> i & 1) == 0 ? letters[i] : Character.toUpperCase(letters[i]);
        }
        return new String(letters);
    }

    /** How many of the first parts a graph can hold before the driver would compile a kernel of an earlier part again. */
    public static int partsCompiledOnce(List<List<Task>> parts, TornadoVMBackendType driver) {
        Set<Object> earlier = new HashSet<>();
        for (int part = 0; part < parts.size() && driver != TornadoVMBackendType.PTX; part++) {
            List<Object> codes = parts.get(part).stream().map(Task::code).toList();
            if (!Collections.disjoint(earlier, codes)) {
                return part;
            }
            earlier.addAll(codes);
        }
        return parts.size();
    }

    private String withGrid(String name, Grid shape) {
        if (!scheduler.contains(GRAPH, name)) {
            WorkerGrid grid = new WorkerGrid1D(shape.threadsPerGroup());
            grid.setLocalWork(shape.threadsPerGroup(), 1, 1);
            scheduler.addWorkerGrid(GRAPH + "." + name, grid);
        }
        return name;
    }
}
