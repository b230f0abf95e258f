package io.winnow.tornado.launch;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * What a {@link Task} passes for a kernel's parameter of type {@code T}.
 *
 * <p>An array may be passed as another type than its own, which is how a kernel gets at a float's bits: TornadoVM cannot
 * compile {@code floatToRawIntBits}, but gives a kernel any array as the type that it declares. That is undocumented, so
 * {@code PlanTest} pins it.
 */
public record Argument<T>(Object value) {
    /** The thread's place in its grid, which only a cooperative kernel takes. */
    public static final Argument<KernelContext> CONTEXT = new Argument<>(FromGraph.CONTEXT);

    /** The {@link Control} array of the pass. */
    public static final Argument<IntArray> CONTROL = new Argument<>(FromGraph.CONTROL);

    /** These belong to a graph, so they are known only when a task is added to one. */
    private enum FromGraph {
        CONTEXT,
        CONTROL
    }

    /** A scalar, which is compiled into the kernel: each value costs a compilation. */
    public static Argument<Integer> constant(int value) {
        return new Argument<>(value);
    }

    /** For a kernel that reads it through {@link io.winnow.tornado.kernel.AnyArray}. */
    public static Argument<TornadoMemorySegment> asAnyArray(TornadoNativeArray array) {
        return new Argument<>(array);
    }

    public static Argument<ByteArray> asByteArray(TornadoNativeArray array) {
        return new Argument<>(array);
    }

    public static Argument<ShortArray> asShortArray(TornadoNativeArray array) {
        return new Argument<>(array);
    }

    public static Argument<IntArray> asIntArray(TornadoNativeArray array) {
        return new Argument<>(array);
    }

    public static Argument<LongArray> asLongArray(TornadoNativeArray array) {
        return new Argument<>(array);
    }

    public static Argument<FloatArray> asFloatArray(TornadoNativeArray array) {
        return new Argument<>(array);
    }

    public static Argument<DoubleArray> asDoubleArray(TornadoNativeArray array) {
        return new Argument<>(array);
    }

    @SuppressWarnings("unchecked") // TornadoVM hands the kernel the array's memory, and never casts the object.
    T in(Task.Scope scope) {
        return (T) (equals(CONTEXT) ? scope.context() : equals(CONTROL) ? scope.control() : value);
    }
}
