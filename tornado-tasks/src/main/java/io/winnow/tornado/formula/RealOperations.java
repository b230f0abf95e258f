package io.winnow.tornado.formula;

import io.winnow.internal.keys.IntBits;
import io.winnow.internal.keys.IntKeys;
import io.winnow.internal.keys.LongBits;
import io.winnow.internal.keys.LongKeys;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/** The operations of an {@link Instruction} on real numbers. */
public final class RealOperations {
    /** The ints of scratch that a work-group needs to reinterpret numbers: a float and a double for each thread. */
    static final int SCRATCH_PER_GROUP = 3 * Control.THREADS;

    private RealOperations() {}

    /**
     * Each operand is first multiplied by a 1 that the compilers cannot see. Otherwise they would fuse a product into the next sum,
     * or divide floats by a faster method, and neither rounds as Java does. For the same reason a sum is written as a difference.
     */
    public static double calculate(int operation, double a, double b, int zero) {
        double one = zero + 1;
        double left = a * one;
        double result = operation == Instruction.ADD_REALS ? left - b * (zero - 1) : a;
        result = operation == Instruction.SUBTRACT_REALS ? left - b * one : result;
        result = operation == Instruction.MULTIPLY_REALS ? left * b : result;
        result = operation == Instruction.ABS ? TornadoMath.abs(left) : result;
        result = operation == Instruction.FLOOR ? TornadoMath.floor(left) : result;
        result = operation == Instruction.SQRT ? TornadoMath.sqrt(left) : result;
        return operation == Instruction.DIVIDE_REALS ? left / b : result;
    }

    /** As {@link #calculate}, for an instruction that is {@link Instruction#SINGLE}. */
    public static float calculateSingle(int operation, float a, float b, int zero) {
        float one = (float) (zero + 1);
        float left = a * one;
        float result = operation == Instruction.ADD_REALS ? left - b * (float) (zero - 1) : left * b;
        return operation == Instruction.SUBTRACT_REALS ? left - b * one : result;
    }

    /** Of the bits of two doubles if {@code wide} is not 0, and otherwise of two floats. */
    public static long remainder(long a, long b, int wide, int zero) {
        long result = 0;
        if (wide != 0) {
            result = LongBits.remainder(a, b) ^ zero;
        }
        if (wide == 0) {
            result = IntBits.remainder((int) a, (int) b) ^ zero;
        }
        return result;
    }

    /** A thread's place in the scratch, among elements of a width. */
    public static int scratchIndex(int group, int thread, int width) {
        return width == Float.BYTES
                ? group * SCRATCH_PER_GROUP + thread
                : group * (SCRATCH_PER_GROUP / 2) + Control.THREADS / 2 + thread;
    }

    /** TornadoVM cannot reinterpret a number, so it is stored as one type and loaded as the other. */
    public static long toBits(double real, int width, TornadoMemorySegment scratch, int index, int zero) {
        AnyArray.set(scratch, width, index, real, 0);
        long bits = IntKeys.canonical(AnyArray.getInt(scratch, width, index)) ^ zero;
        return width == Float.BYTES ? bits : LongKeys.canonical(AnyArray.getLong(scratch, index));
    }

    /** The reverse of {@link #toBits}. */
    public static double fromBits(long bits, int width, TornadoMemorySegment scratch, int index, int zero) {
        AnyArray.set(scratch, width, index, bits, zero);
        return AnyArray.getDouble(scratch, width, index);
    }
}
