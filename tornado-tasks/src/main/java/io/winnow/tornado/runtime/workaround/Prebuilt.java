package io.winnow.tornado.runtime.workaround;

import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.AccessorParameters;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.common.SchedulableTask;
import uk.ac.manchester.tornado.api.common.TaskPackage;

/**
 * Tasks that come as source. One that {@code TaskGraph.prebuiltTask} makes is not equal to itself, so TornadoVM does not find its place in
 * the graph, and silently runs the code of the graph's first task instead. These are of a subclass that mends {@code equals}. It is made at run
 * time, since Winnow is compiled against TornadoVM's API alone.
 */
public final class Prebuilt {
    private static final Constructor<?> CONSTRUCTOR = subclass().getConstructors()[0];

    private Prebuilt() {}

    /** A task for a graph, with the arguments of another. Its file is read when it first runs. */
    public static SchedulableTask of(
            TaskGraph graph, TaskPackage like, String kernel, Path source, List<Access> accesses) {
        Object schedule = Internals.call(Internals.field(graph, "taskGraphImpl"), "meta");
        Object[] arguments = Stream.of(like.getTaskParameters()).skip(1).toArray();
        try {
            return (SchedulableTask) CONSTRUCTOR.newInstance(
                    schedule, like.getId(), kernel, source.toString(), arguments, accesses.toArray(Access[]::new));
        } catch (ReflectiveOperationException e) {
            throw Internals.otherVersion(e);
        }
    }

    /** It adds one of TornadoVM's own, and puts this in its place. */
    @SuppressWarnings("unchecked") // The field is a list of tasks.
    public static void add(TaskGraph graph, String id, SchedulableTask task) {
        AccessorParameters accessors = new AccessorParameters(task.getArguments().length);
        for (int i = 0; i < task.getArguments().length; i++) {
            accessors.set(i, task.getArguments()[i], task.getArgumentsAccess()[i]);
        }
        graph.prebuiltTask(id, task.getTaskName(), "", accessors);
        List<SchedulableTask> tasks =
                (List<SchedulableTask>) Internals.field(graph, "taskGraphImpl", "executionContext", "tasks");
        tasks.set(tasks.size() - 1, task);
    }

    private static Class<?> subclass() {
        try {
            Class<?> parent = Class.forName("uk.ac.manchester.tornado.runtime.tasks.PrebuiltTask");
            Prebuilt.class.getModule().addReads(parent.getModule());
            return MethodHandles.lookup().defineClass(classFile(parent));
        } catch (ReflectiveOperationException e) {
            throw Internals.otherVersion(e);
        }
    }

    private static byte[] classFile(Class<?> parent) {
        ClassDesc superclass = parent.describeConstable().orElseThrow();
        MethodTypeDesc constructor = MethodType.methodType(void.class, parent.getConstructors()[0].getParameterTypes())
                .describeConstable()
                .orElseThrow();
        MethodTypeDesc equals = MethodTypeDesc.of(ConstantDescs.CD_boolean, ConstantDescs.CD_Object);
        return ClassFile.of()
                .build(
                        ClassDesc.of(Prebuilt.class.getName() + "Task"),
                        type -> type.withSuperclass(superclass)
                                .withMethodBody(ConstantDescs.INIT_NAME, constructor, ClassFile.ACC_PUBLIC, code -> {
                                    IntStream.rangeClosed(0, constructor.parameterCount())
                                            .forEach(code::aload);
                                    code.invokespecial(superclass, ConstantDescs.INIT_NAME, constructor)
                                            .return_();
                                })
                                .withMethodBody("equals", equals, ClassFile.ACC_PUBLIC, code -> {
                                    Label different = code.newLabel();
                                    code.aload(0)
                                            .aload(1)
                                            .if_acmpne(different)
                                            .iconst_1()
                                            .ireturn();
                                    code.labelBinding(different).iconst_0().ireturn();
                                }));
    }
}
