package io.winnow.tornado;

import io.winnow.tornado.kernels.Control;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task11;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task12;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task2;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task3;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task4;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task5;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task6;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task7;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task8;

/**
 * A kernel method and the shape of its grid.
 *
 * @param code a reference to the method, which takes a {@link KernelContext} if it is cooperative, then the control
 *     array, then the arguments of {@link #on}
 * @param itemsPerGroup how many items a group works on, or 0 for a {@code @Parallel} loop
 */
record Kernel(Object code, int threadsPerGroup, int itemsPerGroup) {
    /** A {@code @Parallel} loop strides by its grid, which must not carry an index past the greatest int. */
    private static final int MOST_LOOP_GROUPS = 1 << 16;

    /** The longest array that every kernel can index, a stride or a tile past its end included. */
    static final int MAX_LENGTH = Integer.MAX_VALUE - 2 * MOST_LOOP_GROUPS * Control.THREADS;

    static <A, B> Kernel of(Task2<A, B> code) {
        return loop(code);
    }

    static <A, B, C> Kernel of(Task3<A, B, C> code) {
        return loop(code);
    }

    static <A, B, C, D> Kernel of(Task4<A, B, C, D> code) {
        return loop(code);
    }

    static <A, B, C, D, E> Kernel of(Task5<A, B, C, D, E> code) {
        return loop(code);
    }

    static <A, B, C, D, E, F> Kernel of(Task6<A, B, C, D, E, F> code) {
        return loop(code);
    }

    static <A, B, C, D, E, F, G> Kernel of(Task7<A, B, C, D, E, F, G> code) {
        return loop(code);
    }

    static <A, B, C, D, E, F, G, H> Kernel of(Task8<A, B, C, D, E, F, G, H> code) {
        return loop(code);
    }

    static <A, B, C, D, E, F, G, H, I, J, K> Kernel of(Task11<A, B, C, D, E, F, G, H, I, J, K> code) {
        return loop(code);
    }

    static <A, B, C, D, E, F, G, H, I, J, K, L> Kernel of(Task12<A, B, C, D, E, F, G, H, I, J, K, L> code) {
        return loop(code);
    }

    static Kernel loop(Object code) {
        return new Kernel(code, Control.THREADS, 0);
    }

    /** This kernel as a cooperative one. */
    Kernel inGroups(int threads, int items) {
        return new Kernel(code, threads, items);
    }

    Task on(Object... arguments) {
        return new Task(this, List.of(arguments), -1, false);
    }

    boolean isCooperative() {
        return itemsPerGroup > 0;
    }

    /** The size of the grid for so many items: never empty. */
    long threads(int items) {
        int groups = isCooperative()
                ? Math.ceilDiv(items, itemsPerGroup)
                : Math.min(Math.ceilDiv(items, threadsPerGroup), MOST_LOOP_GROUPS);
        return (long) Math.max(1, groups) * threadsPerGroup;
    }

    /**
     * Pairs the method with arguments whose types are not checked. A kernel gets at a float's bits in this way:
     * TornadoVM cannot compile {@code floatToRawIntBits}, but gives a kernel any array of the right width as the type
     * that it declares. That is undocumented, so {@code PlanTest} pins it.
     */
    TaskPackage pack(String id, List<Object> arguments) {
        Object[] all = Stream.concat(Stream.of(id, code), arguments.stream()).toArray();
        try {
            for (Constructor<?> constructor : TaskPackage.class.getConstructors()) {
                if (constructor.getParameterCount() == all.length
                        && constructor.getParameterTypes()[1].isInstance(code)) {
                    return (TaskPackage) constructor.newInstance(all);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("TornadoVM did not make the task " + id, e);
        }
        throw new IllegalArgumentException(
                "the kernel of %s does not take %d arguments".formatted(id, arguments.size()));
    }
}
