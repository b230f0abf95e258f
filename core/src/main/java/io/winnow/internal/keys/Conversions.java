package io.winnow.internal.keys;

/** Between doubles and 64-bit integers, whose {@link KeyOrder} tells if they are unsigned. Kernels inline this. */
public final class Conversions {
    private static final int FRACTION_BITS = KeyOrder.LONG_FRACTION_BITS;
    private static final long ONE = 1L << FRACTION_BITS;
    private static final int BIAS = 1023;

    private Conversions() {}

    /** The nearest double. Halving an unsigned value keeps its last bit, which may settle a tie. */
    public static double toDouble(long value, int order) {
        long topBit = order == KeyOrder.UNSIGNED ? value & Long.MIN_VALUE : 0;
        long halved = ((value >> 1) & Long.MAX_VALUE) | (value & 1);
        long signed = topBit != 0 ? halved : value;
        long scale = topBit != 0 ? 2 : 1;
        return (double) signed * (double) scale;
    }

    /** Rounds toward 0 and stops at the type's limits; NaN gives 0. It takes bits, as C leaves those cases open. */
    public static long toInteger(long bits, int order) {
        int exponent = (int) ((bits >> FRACTION_BITS) & 0x7FF) - BIAS;
        long digits = (bits & (ONE - 1)) | ONE;
        long up = digits << Math.min(Math.max(exponent - FRACTION_BITS, 0), Long.SIZE - 1);
        long down = digits >> Math.min(Math.max(FRACTION_BITS - exponent, 0), Long.SIZE - 1);
        long magnitude = exponent > FRACTION_BITS ? up : down;

        long positive = exponent < Long.SIZE - 1 ? magnitude : Long.MAX_VALUE;
        long negative = exponent < Long.SIZE - 1 ? -magnitude : Long.MIN_VALUE;
        long unsigned = exponent < Long.SIZE ? magnitude : -1;
        long ifNegative = order == KeyOrder.UNSIGNED ? 0 : negative;
        long ifPositive = order == KeyOrder.UNSIGNED ? unsigned : positive;
        long number = bits < 0 ? ifNegative : ifPositive;
        return (bits & Long.MAX_VALUE) > KeyOrder.LONG_INFINITY ? 0 : number;
    }
}
