package io.winnow.tasks;

import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.spi.FlowAccess;
import io.winnow.tornado.launch.Argument;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.stage.UserMethod;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task2;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task3;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task4;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task5;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Adds a method of the caller's to a {@link Flow}. A GPU backend compiles it with TornadoVM, and the CPU calls it as plain
 * Java, for which TornadoVM's API jar is enough. There too the turns of its loop are shared among threads.
 *
 * {@snippet :
 * public static void radius(FloatArray x, FloatArray y, FloatArray out) {
 *     for (@Parallel int i = 0; i < out.getSize(); i++) {
 *         out.set(i, TornadoMath.sqrt(x.get(i) * x.get(i) + y.get(i) * y.get(i)));
 *     }
 * }
 *
 * Node nearestFirst = Stages.of(App::radius, x, y).argsort();
 * }
 *
 * <p>The method is static, and has a {@code @Parallel} loop. It takes an array for each source and last one for the
 * output, whose class gives the new node its type. It must write every element of the output, and read none first. The
 * sources have no nulls, and one length unless that of the output is {@linkplain #withLength stated}. An unsigned or boolean one comes as the signed array of its width.
 *
 * <p>Every array is as long as the capacity of the first source, and is the method's own. In a shorter run each source's
 * last value is repeated to the end, and the results there are dropped. A GPU also calls the method once as it
 * compiles, on elements whose bits are those of the integer 1.
 *
 * <p>Its arithmetic is the device's, so unlike in Winnow's own operations its last bits may differ between backends. A
 * driver refuses a method with code that TornadoVM is known to miscompile, and names the line. A method whose name OpenCL or
 * CUDA reserves, such as {@code sqrt}, is refused as it is added.
 */
public final class Stages {
    private static final Sized ALIKE = new Sized(first -> first, false);

    private Stages() {}

    /** A method of one source. */
    public interface Of1<A extends TornadoNativeArray, R extends TornadoNativeArray>
            extends Task2<A, R>, Serializable {}

    /** A method of two sources. */
    public interface Of2<A extends TornadoNativeArray, B extends TornadoNativeArray, R extends TornadoNativeArray>
            extends Task3<A, B, R>, Serializable {}

    /** A method of three sources. */
    public interface Of3<
                    A extends TornadoNativeArray,
                    B extends TornadoNativeArray,
                    C extends TornadoNativeArray,
                    R extends TornadoNativeArray>
            extends Task4<A, B, C, R>, Serializable {}

    /** A method of four sources. */
    public interface Of4<
                    A extends TornadoNativeArray,
                    B extends TornadoNativeArray,
                    C extends TornadoNativeArray,
                    D extends TornadoNativeArray,
                    R extends TornadoNativeArray>
            extends Task5<A, B, C, D, R>, Serializable {}

    /** The output of a method of one source. */
    public static <A extends TornadoNativeArray, R extends TornadoNativeArray> Node of(Of1<A, R> method, Node a) {
        return ALIKE.of(method, a);
    }

    /** The output of a method of two sources. */
    public static <A extends TornadoNativeArray, B extends TornadoNativeArray, R extends TornadoNativeArray> Node of(
            Of2<A, B, R> method, Node a, Node b) {
        return ALIKE.of(method, a, b);
    }

    /** The output of a method of three sources. */
    public static <
                    A extends TornadoNativeArray,
                    B extends TornadoNativeArray,
                    C extends TornadoNativeArray,
                    R extends TornadoNativeArray>
            Node of(Of3<A, B, C, R> method, Node a, Node b, Node c) {
        return ALIKE.of(method, a, b, c);
    }

    /** The output of a method of four sources. */
    public static <
                    A extends TornadoNativeArray,
                    B extends TornadoNativeArray,
                    C extends TornadoNativeArray,
                    D extends TornadoNativeArray,
                    R extends TornadoNativeArray>
            Node of(Of4<A, B, C, D, R> method, Node a, Node b, Node c, Node d) {
        return ALIKE.of(method, a, b, c, d);
    }

    /** Stages whose output has so many elements, and whose sources may have any capacities. */
    public static Sized withLength(int length) {
        if (length < 0) {
            throw new IllegalArgumentException("withLength takes no negative length, but was given " + length);
        }
        return new Sized(first -> first.flow().range(length), true);
    }

    /** Stages whose output has the shape of a node, and whose sources may have any capacities. */
    public static Sized withLengthOf(Node node) {
        Objects.requireNonNull(node, "node");
        return new Sized(_ -> node, true);
    }

    /**
     * Adds methods whose arrays each have the capacity of their own node. The method cannot tell where a run's values end. So a source
     * with the capacity of the output must be as long as that, and any other must fill its capacity.
     */
    public static final class Sized {
        private final UnaryOperator<Node> like;
        private final boolean ownLengths;

        private Sized(UnaryOperator<Node> like, boolean ownLengths) {
            this.like = like;
            this.ownLengths = ownLengths;
        }

        /** The output of a method of one source. */
        public <A extends TornadoNativeArray, R extends TornadoNativeArray> Node of(Of1<A, R> method, Node a) {
            return add(
                    method,
                    on -> method.apply(at(on, 0), at(on, 1)),
                    (grid, on) -> Task.of(grid, method, argument(on, 0), argument(on, 1)),
                    List.of(a));
        }

        /** The output of a method of two sources. */
        public <A extends TornadoNativeArray, B extends TornadoNativeArray, R extends TornadoNativeArray> Node of(
                Of2<A, B, R> method, Node a, Node b) {
            return add(
                    method,
                    on -> method.apply(at(on, 0), at(on, 1), at(on, 2)),
                    (grid, on) -> Task.of(grid, method, argument(on, 0), argument(on, 1), argument(on, 2)),
                    List.of(a, b));
        }

        /** The output of a method of three sources. */
        public <
                        A extends TornadoNativeArray,
                        B extends TornadoNativeArray,
                        C extends TornadoNativeArray,
                        R extends TornadoNativeArray>
                Node of(Of3<A, B, C, R> method, Node a, Node b, Node c) {
            return add(
                    method,
                    on -> method.apply(at(on, 0), at(on, 1), at(on, 2), at(on, 3)),
                    (grid, on) ->
                            Task.of(grid, method, argument(on, 0), argument(on, 1), argument(on, 2), argument(on, 3)),
                    List.of(a, b, c));
        }

        /** The output of a method of four sources. */
        public <
                        A extends TornadoNativeArray,
                        B extends TornadoNativeArray,
                        C extends TornadoNativeArray,
                        D extends TornadoNativeArray,
                        R extends TornadoNativeArray>
                Node of(Of4<A, B, C, D, R> method, Node a, Node b, Node c, Node d) {
            return add(
                    method,
                    on -> method.apply(at(on, 0), at(on, 1), at(on, 2), at(on, 3), at(on, 4)),
                    (grid, on) -> Task.of(
                            grid,
                            method,
                            argument(on, 0),
                            argument(on, 1),
                            argument(on, 2),
                            argument(on, 3),
                            argument(on, 4)),
                    List.of(a, b, c, d));
        }

        private Node add(
                Serializable method,
                Consumer<List<TornadoNativeArray>> call,
                UserMethod.Launcher launcher,
                List<Node> sources) {
            Signature signature = Signature.of(method);
            signature.require(sources);
            return FlowAccess.access()
                    .addStage(
                            signature.name(),
                            new UserMethod(signature.name(), launcher, signature.code(), call, signature.split()),
                            sources,
                            like.apply(sources.getFirst()),
                            ownLengths,
                            signature.types().getLast());
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The signature was checked.
    private static <T> T at(List<TornadoNativeArray> arrays, int index) {
        return (T) arrays.get(index);
    }

    private static <T> Argument<T> argument(List<TornadoNativeArray> arrays, int index) {
        return new Argument<>(arrays.get(index));
    }
}
