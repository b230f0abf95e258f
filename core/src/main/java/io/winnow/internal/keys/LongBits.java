package io.winnow.internal.keys;

/** Shifts, and the remainder of floats, in forms that every driver gets right. Kernels inline these methods. */
@Twins(int.class)
public final class LongBits {
    private static final int FRACTION_BITS = KeyOrder.LONG_FRACTION_BITS;

    /** The bit that a normal float leaves out, at the top of its digits. */
    private static final long LEADING_ONE = LongKeys.INFINITY & -LongKeys.INFINITY;

    /** So many zeros fit beside a float's digits, in an integer of its width that stays positive. */
    private static final int SPARE_BITS = Long.SIZE - 2 - FRACTION_BITS;

    private LongBits() {}

    public static long shiftLeft(long value, long distance) {
        return (distance & -Long.SIZE) == 0 ? value << distance : 0;
    }

    /** The drivers disagree on the bits that a shift fills in, so the top bit is first made 0, by inverting a negative value or halving. */
    public static long shiftRight(long value, long distance, int order) {
        long least = order == KeyOrder.UNSIGNED ? Long.MIN_VALUE : 0;
        long sign = value < least ? -1 : 0;
        long shifted = (((value ^ sign) >> 1) & Long.MAX_VALUE) >> ((distance - 1) & (Long.SIZE - 1));
        long moved = ((distance & -Long.SIZE) == 0 ? shifted : 0) ^ sign;
        return distance == 0 ? value : moved;
    }

    /** Java's {@code a % b} on the bits of floats, except that a zero takes the sign of {@code b}. The result is exact. */
    public static long remainder(long a, long b) {
        long dividend = a & Long.MAX_VALUE;
        long divisor = b & Long.MAX_VALUE;
        long undefined = (LongKeys.INFINITY - 1 - dividend) | (LongKeys.INFINITY - divisor) | (divisor - 1);
        long magnitude = dividend;
        if ((undefined | (dividend - divisor)) >= 0) {
            magnitude = reduce(dividend, divisor);
        }
        long signed = magnitude | ((magnitude == 0 ? b : a) & Long.MIN_VALUE);
        return undefined < 0 ? LongKeys.NAN : signed;
    }

    /** Long division of the digits of two positive floats, which brings down as many zeros as their exponents differ by. */
    private static long reduce(long dividend, long divisor) {
        int high = exponentOf(dividend);
        int exponent = exponentOf(divisor);
        long digits = divisor - ((long) (exponent - 1) << FRACTION_BITS);
        long rest = (dividend - ((long) (high - 1) << FRACTION_BITS)) % digits;
        for (int zeros = high - exponent; zeros > 0; zeros -= SPARE_BITS) {
            rest = (rest << Math.min(zeros, SPARE_BITS)) % digits;
        }
        // The leading digit moves back to its place, or as far toward it as the least exponent allows.
        for (int step = Long.SIZE / 2; step > 0; step >>= 1) {
            int shift = ((rest - ((2 * LEADING_ONE) >> step)) & (step - exponent)) < 0 ? step : 0;
            rest <<= shift;
            exponent -= shift;
        }
        return rest == 0 ? 0 : rest + ((long) (exponent - 1) << FRACTION_BITS);
    }

    /** Subnormal floats have the scale of the least normal ones. */
    private static int exponentOf(long magnitude) {
        return magnitude < LEADING_ONE ? 1 : (int) (magnitude >> FRACTION_BITS);
    }
}
