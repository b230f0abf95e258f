package io.winnow.tornado.runtime.workaround;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoTaskGraphInterface;
import uk.ac.manchester.tornado.api.common.SchedulableTask;

/**
 * A caller's task graph, with the means that TornadoVM 5.2.0 keeps for its own plans. A {@link TaskGraph} passes every call
 * on to an object in one field, whose interface is public and whose package is open.
 */
public final class CallersGraph {
    private static final String FIELD = "taskGraphImpl";

    private final TaskGraph graph;
    private final TornadoTaskGraphInterface inner;

    public CallersGraph(TaskGraph graph) {
        this.graph = graph;
        try {
            inner = (TornadoTaskGraphInterface) field().get(graph);
        } catch (ReflectiveOperationException e) {
            throw Internals.otherVersion(e);
        }
        if (Proxy.isProxyClass(inner.getClass())) {
            throw new IllegalStateException("the graph %s has its SortTasks already: add every stage through that one"
                    .formatted(graph.getTaskGraphName()));
        }
    }

    /** Gives every plan that is made of the graph this scheduler. */
    public void setScheduler(GridScheduler grid) {
        inner.withGridScheduler(grid);
    }

    public List<SchedulableTask> tasks() {
        List<SchedulableTask> tasks = new ArrayList<>();
        inner.apply(tasks::add);
        return tasks;
    }

    /** Makes {@link TaskGraph#snapshot()} throw, so that only {@link #snapshot()} can lead to a plan. */
    public void refuseSnapshots() {
        setInner((TornadoTaskGraphInterface) Proxy.newProxyInstance(
                TaskGraph.class.getClassLoader(),
                new Class<?>[] {TornadoTaskGraphInterface.class},
                (_, method, arguments) -> passOn(method, arguments)));
    }

    private @Nullable Object passOn(Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getName().equals("createImmutableTaskGraph")) {
            throw new IllegalStateException("a plan of your own would not check Winnow's stages: run the graph "
                    + graph.getTaskGraphName() + " with SortTasks.plan()");
        }
        try {
            return method.invoke(inner, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** The graph as it stands. It is taken through a second {@code TaskGraph}, which refuses nothing. */
    public ImmutableTaskGraph snapshot() {
        CallersGraph twin = new CallersGraph(new TaskGraph(graph.getTaskGraphName()));
        twin.setInner(inner);
        return twin.graph.snapshot();
    }

    private void setInner(TornadoTaskGraphInterface replacement) {
        try {
            field().set(graph, replacement);
        } catch (ReflectiveOperationException e) {
            throw Internals.otherVersion(e);
        }
    }

    private static Field field() throws NoSuchFieldException {
        Field field = TaskGraph.class.getDeclaredField(FIELD);
        field.setAccessible(true);
        return field;
    }
}
