package io.winnow.tornado.runtime.workaround;

import io.winnow.tornado.launch.Task;
import java.util.List;

/**
 * Bounds the bytes that a graph takes in the buffer of TornadoVM's interpreter. A graph that overflows it runs as plain
 * Java instead. The costs are those of the interpreter's instructions.
 */
public final class TaskBuffer {
    public static final String PROPERTY = "tornado.tvm.maxbytecodesize";
    public static final int SIZE = Integer.getInteger(PROPERTY, 4096);

    /** A graph of Winnow's own holds up to so many tasks, and fewer again between its parts. The buffer has room for 40 or more, and overflows silently. */
    public static final int MOST_TASKS = 16;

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

    /** The tasks that the caller has yet to add are taken to have so many arrays each. */
    private static final int GUESSED_ARRAYS = 4;

    /** Room is left for the caller to add so many more, with an array each. */
    private static final int LATER_TASKS = 3;

    private TaskBuffer() {}

    /** Refuses more tasks than a graph of Winnow's own may hold. */
    public static void requireRoomFor(List<Task> tasks) {
        if (tasks.size() > MOST_TASKS) {
            throw new IllegalArgumentException("a pass holds up to " + MOST_TASKS + " tasks, not " + tasks.size());
        }
    }

    /** For the caller's own tasks and arrays, and room for a few more. */
    public static int ofOthers(int tasks, int arguments, int arrays) {
        return FRAME
                + (tasks + LATER_TASKS) * TASK
                + (arguments + LATER_TASKS * GUESSED_ARRAYS) * (ARGUMENT + DEPENDENCY)
                + (arrays + LATER_TASKS) * (ARRAY + 2 * TRANSFER);
    }

    /** For the tasks of a pass and its control array. The task that a shared control array needs instead takes less. */
    public static int of(List<Task> tasks) {
        int bytes = ARRAY + 2 * TRANSFER;
        for (Task task : tasks) {
            bytes += TASK + task.parameterCount() * ARGUMENT + (task.arrays().size() + 2) * DEPENDENCY;
        }
        return bytes;
    }

    public static int ofScratch(int arrays) {
        return arrays * ARRAY;
    }
}
