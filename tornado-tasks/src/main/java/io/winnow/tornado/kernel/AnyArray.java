package io.winnow.tornado.kernel;

import io.winnow.internal.keys.IntKeys;
import io.winnow.internal.keys.LongKeys;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Reads and writes an array whose width is a scalar argument of the kernel. TornadoVM compiles that in, so one branch remains. The
 * kernel declares the array as its memory, which can be read as any type. That is undocumented, so {@code PlanTest} pins it.
 */
public final class AnyArray {
    /** The bytes before an array's first element. */
    private static final int HEADER = (int) TornadoNativeArray.ARRAY_HEADER;

    private AnyArray() {}

    /** An element of up to four bytes, or 0 for any other width. One that is narrower is not extended by its sign. */
    public static int getInt(TornadoMemorySegment array, int width, int index) {
        int value = 0;
        if (width == Byte.BYTES) {
            value = array.getByteAtIndex(index, HEADER) & 0xFF;
        }
        if (width == Short.BYTES) {
            value = array.getShortAtIndex(index, HEADER / Short.BYTES) & 0xFFFF;
        }
        if (width == Integer.BYTES) {
            value = array.getIntAtIndex(index, HEADER / Integer.BYTES);
        }
        return value;
    }

    public static long getLong(TornadoMemorySegment array, int index) {
        return array.getLongAtIndex(index, HEADER / Long.BYTES);
    }

    /** An element of eight bytes. It has the parameters of {@link #getInt}, so that twins can call either. */
    public static long getLong(TornadoMemorySegment array, int width, int index) {
        return getLong(array, index);
    }

    /** A float or a double, or 0 for any other width. */
    public static double getDouble(TornadoMemorySegment array, int width, int index) {
        double value = 0;
        if (width == Float.BYTES) {
            value = array.getFloatAtIndex(index, HEADER / Float.BYTES);
        }
        if (width == Double.BYTES) {
            value = array.getDoubleAtIndex(index, HEADER / Double.BYTES);
        }
        return value;
    }

    /**
     * Stores as many low bits as fit.
     *
     * @param zero an {@linkplain Control#opaqueZero opaque zero}, which keeps Graal from narrowing a long to a byte in one step
     */
    public static void set(TornadoMemorySegment array, int width, int index, long bits, int zero) {
        int low = (int) bits ^ zero;
        if (width == Byte.BYTES) {
            array.setAtIndex(index, (byte) low, HEADER);
        }
        if (width == Short.BYTES) {
            array.setAtIndex(index, (short) low, HEADER / Short.BYTES);
        }
        if (width == Integer.BYTES) {
            array.setAtIndex(index, low, HEADER / Integer.BYTES);
        }
        if (width == Long.BYTES) {
            array.setAtIndex(index, bits, HEADER / Long.BYTES);
        }
    }

    /** Stores a double, or the nearest float. It has the parameters of the other {@code set}, so that twins can call either. */
    public static void set(TornadoMemorySegment array, int width, int index, double value, int zero) {
        if (width == Float.BYTES) {
            array.setAtIndex(index, (float) value, HEADER / Float.BYTES);
        }
        if (width == Double.BYTES) {
            array.setAtIndex(index, value, HEADER / Double.BYTES);
        }
    }

    /** Stores a double or the nearest float, and for any NaN the canonical one. Of the comparisons, only a strict one is false for a NaN on every driver. */
    public static void setCanonical(TornadoMemorySegment array, int width, int index, double value, int zero) {
        set(array, width, index, value, zero);
        if (!(-1 < Math.abs(value))) {
            set(array, width, index, (width == Float.BYTES ? IntKeys.NAN : LongKeys.NAN) ^ zero, zero);
        }
    }
}
