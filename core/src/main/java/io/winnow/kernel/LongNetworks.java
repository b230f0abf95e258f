package io.winnow.kernel;

import io.winnow.spi.Twins;

/**
 * Sorting networks on the first {@code length} elements of an array, where {@code length} is at most 100. The order is
 * ascending. For the floating types NaN comes last, and -0.0 ties with +0.0.
 *
 * <p>{@linkplain io.winnow.kernel The package} has an example, and the rules for NaN and for calls in a kernel.
 */
@Twins({int.class, float.class, double.class})
public final class LongNetworks {
    private static final int MOST_VALUES = 100;

    private LongNetworks() {}

    /**
     * Sorts in place with Batcher's odd-even merge network, which takes 1,077 comparisons for 100 values.
     *
     * @throws IndexOutOfBoundsException if {@code length} is negative or exceeds the array's, before anything is written
     */
    public static void sort(long[] values, int length) {
        check(values, length);
        // This form of the network is Knuth's merge exchange, Algorithm 5.2.2M.
        int wires = 1;
        while (wires < length) {
            wires *= 2;
        }
        for (int bit = wires >> 1; bit > 0; bit >>= 1) {
            for (int span = wires; span > bit; span >>= 1) {
                int first = span == wires ? 0 : bit;
                int gap = span == wires ? bit : span - bit;
                // The low wires come in runs of `bit`, with as many left out between them.
                for (int pair = 0; first + pair + (pair & -bit) + gap < length; pair++) {
                    int low = first + pair + (pair & -bit);
                    exchange(values, low, low + gap);
                }
            }
        }
    }

    /**
     * Sorts in place by odd-even transposition, which compares only neighbours and takes 4,950 comparisons for 100
     * values.
     *
     * @throws IndexOutOfBoundsException if {@code length} is negative or exceeds the array's, before anything is written
     */
    public static void transpositionSort(long[] values, int length) {
        check(values, length);
        for (int round = 0; round < length; round++) {
            for (int low = round & 1; low + 1 < length; low += 2) {
                exchange(values, low, low + 1);
            }
        }
    }

    /**
     * The value that sorting would put at position {@code length / 2}, which for an even length is the upper of the two
     * in the middle. The array is not changed.
     *
     * <p>The lengths 9 and 25 have unrolled networks, and are much faster than the others. On ptx they need no memory
     * if the length is a constant, the call is in no loop (not even a {@code Parallel} one), and the kernel's private
     * arrays have only constant indices. The index of a short loop with constant bounds and no branches counts as one.
     *
     * @throws IndexOutOfBoundsException if {@code length} is not from 1 to 100, or exceeds the array's
     */
    public static long median(long[] values, int length) {
        // Minima and maxima keep NaN in Java and drop it on a device, so infinity stands in for it. Sorting when there
        // is a NaN would not do: on ptx one computed index puts all of a kernel's private arrays in memory.
        int nans = 0;
        for (int i = 0; i < length; i++) {
            nans += isNan(values[i]) ? 1 : 0;
        }
        long[] numbers = new long[MOST_VALUES];
        for (int i = 0; i < length; i++) {
            long value = values[i];
            // With an `if` here, TornadoVM would unroll the outer loop too late to keep the arrays in registers.
            while (isNan(value)) {
                value = (long) Double.POSITIVE_INFINITY;
            }
            numbers[i] = value;
        }

        int middle = length >> 1;
        long median;
        if (length == 9) {
            median = LongMedians.of9(numbers);
        } else if (length == 25) {
            median = LongMedians.of25(numbers);
        } else {
            sort(numbers, length);
            median = at(numbers, length, middle);
        }
        // Infinity times 0 is NaN, which does not compile as a constant on opencl.
        return middle < length - nans ? median : median * 0;
    }

    /**
     * The value that sorting would put at position {@code k}, where 0 is the least. The array is not changed.
     *
     * @throws IndexOutOfBoundsException unless {@code 0 <= k < length <= 100}, or if {@code length} exceeds the array's
     */
    public static long kth(long[] values, int length, int k) {
        long[] sorted = new long[MOST_VALUES];
        for (int i = 0; i < length; i++) {
            sorted[i] = values[i];
        }
        sort(sorted, length);
        return at(sorted, length, k);
    }

    /** Java refuses a position past the length, even where the array goes on. */
    private static long at(long[] values, int length, int position) {
        return values[position < length ? position : -1];
    }

    /** TornadoVM compiles no {@code throw}, so the JVM's own check of an index does the refusing. */
    private static void check(long[] values, int length) {
        if (length != 0) {
            var _ = values[length - 1];
        }
    }

    /** The drivers agree with Java on NaN only for {@code <} and {@code ==}. */
    @SuppressWarnings("ShortCircuitBoolean") // One branch in a kernel, not two.
    private static void exchange(long[] values, int low, int high) {
        long a = values[low];
        long b = values[high];
        if (b < a | isNan(a)) {
            values[low] = b;
            values[high] = a;
        }
    }

    @SuppressWarnings("IdentityBinaryExpression")
    private static boolean isNan(long value) {
        return value != value;
    }
}
