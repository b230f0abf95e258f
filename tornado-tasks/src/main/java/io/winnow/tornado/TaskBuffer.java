package io.winnow.tornado;

import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Set;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Bounds the bytes that a graph takes in the buffer of TornadoVM's interpreter. A graph that overflows it runs as plain
 * Java instead. The costs are those of the interpreter's instructions.
 */
final class TaskBuffer {
    static final String PROPERTY = "tornado.tvm.maxbytecodesize";
    static final int SIZE = Integer.getInteger(PROPERTY, 4096);

    /** The start and end of a graph and of a CUDA graph's capture, and the kernel context. */
    private static final int FRAME = 100;

    /** The launch, and the allocation before it. */
    private static final int TASK = 46;

    private static final int ARGUMENT = 5;

    /** A task waits for the last to write each of its arrays. */
    private static final int DEPENDENCY = 5;

    /** Allocating an array, and freeing it. */
    private static final int ARRAY = 14;

    private static final int TRANSFER = 30;

    /** A graph does not show the arguments of its tasks, so those of the caller are taken to have so many arrays each. */
    private static final int GUESSED_ARRAYS = 4;

    /** Room is left for the caller to add so many more, with an array each. */
    private static final int LATER_TASKS = 3;

    private TaskBuffer() {}

    /** The graph keeps the names that were given to {@code task}, in a package that is open. Others may have a grid. */
    static int countTasks(TaskGraph graph, GridScheduler grid) {
        String prefix = graph.getTaskGraphName() + ".";
        Set<String> names = new HashSet<>(grid.keySet());
        try {
            Field field = TaskGraph.class.getDeclaredField("taskNames");
            field.setAccessible(true);
            ((Set<?>) field.get(graph)).forEach(name -> names.add(prefix + name));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this is not the TornadoVM 5.2.0 that Winnow was built for", e);
        }
        return (int) names.stream().filter(name -> name.startsWith(prefix)).count();
    }

    /** For the caller's own tasks and arrays, and room for a few more. */
    static int ofOthers(int tasks, int arrays) {
        return FRAME
                + (tasks + LATER_TASKS) * (TASK + GUESSED_ARRAYS * (ARGUMENT + DEPENDENCY))
                + (arrays + LATER_TASKS) * (ARRAY + 2 * TRANSFER);
    }

    /** For the tasks of a pass and its control array. */
    static int of(Pass pass) {
        int bytes = ARRAY + 2 * TRANSFER;
        for (Task task : pass.tasks()) {
            long arrays = task.arguments().stream()
                    .filter(TornadoNativeArray.class::isInstance)
                    .count();
            int parameters = task.arguments().size() + (task.kernel().isCooperative() ? 2 : 1);
            bytes += TASK + parameters * ARGUMENT + (int) (arrays + 2) * DEPENDENCY;
        }
        return bytes;
    }

    static int ofScratch(int arrays) {
        return arrays * ARRAY;
    }
}
