package io.winnow.tornado.runtime.cache;

import static io.winnow.tornado.runtime.workaround.Internals.call;
import static io.winnow.tornado.runtime.workaround.Internals.field;

import io.winnow.tornado.runtime.workaround.Internals;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.common.SchedulableTask;

/** TornadoVM's API takes generated code, and has no way to give it out. This reads it from the runtime, whose module is open. */
final class CompilerInternals {
    /** TornadoVM puts a header before the PTX that it is given, so that of the first compilation must go. */
    private static final String PTX_HEADER = "(?s)^\\.version .*?\\.address_size \\d+ \\n\\n";

    private CompilerInternals() {}

    /** The method that a method reference stands for. */
    static Method methodOf(Object kernel) {
        return (Method) Internals.callStatic(
                "uk.ac.manchester.tornado.runtime.analyzer.TaskUtils", "resolveMethodHandle", kernel);
    }

    /** The ptx driver looks for a function that is named after the task and its arguments too. */
    static String ptxFunctionOf(SchedulableTask task) {
        return (String) Internals.callStatic(
                "uk.ac.manchester.tornado.drivers.ptx.graal.PTXCodeUtil", "buildKernelName", task.getTaskName(), task);
    }

    /** The code of a task. It is empty if the graph has not run, or if the task took the code of another, and so learnt nothing of its accesses. */
    static Optional<Generated> codeOf(ImmutableTaskGraph graph, String id, boolean isPtx) {
        Object tasksAndVm = field(graph, "taskGraph", "taskGraphImpl");
        if (((Map<?, ?>) field(tasksAndVm, "vmTable")).isEmpty()) {
            return Optional.empty();
        }
        Object[] interpreters = (Object[]) field(tasksAndVm, "vm", "tornadoVMInterpreters");
        List<?> tasks = (List<?>) field(interpreters[0], "localTaskList");
        Object[] codes = (Object[]) field(interpreters[0], "installedCodes");
        for (int t = 0; t < tasks.size(); t++) {
            SchedulableTask task = (SchedulableTask) tasks.get(t);
            List<Access> accesses = List.of(task.getArgumentsAccess());
            if (task.getId().equals(id)
                    && codes[t] != null
                    && !accesses.stream().allMatch(Access.NONE::equals)) {
                String source = (String) call(codes[t], "getGeneratedSourceCode");
                return Optional.of(new Generated(
                        isPtx ? ptxFunctionOf(task) : task.getTaskName(),
                        accesses,
                        source.replaceFirst(PTX_HEADER, "")));
            }
        }
        return Optional.empty();
    }
}
