package io.winnow.tornado.runtime.workaround;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;

/**
 * Except on PTX, TornadoVM compiles the last task of a graph afresh, even if it has compiled that kernel before. So each
 * graph ends with a kernel that does nothing, and compiles at once.
 */
public final class Seal {
    private static final Task TASK = Task.of(Grid.ONE_THREAD, Control::seal, CONTEXT, CONTROL);

    private Seal() {}

    /** Returns the tasks of the graph that runs these. A graph needs a task, so one that only uploads is always sealed. */
    public static List<List<Task>> after(List<List<Task>> parts, TornadoVMBackendType driver) {
        List<List<Task>> sealed = new ArrayList<>(parts);
        if (parts.getLast().isEmpty() || driver != TornadoVMBackendType.PTX) {
            sealed.add(
                    Stream.concat(sealed.removeLast().stream(), Stream.of(TASK)).toList());
        }
        return sealed;
    }

    public static boolean is(Task task) {
        return task.equals(TASK);
    }
}
