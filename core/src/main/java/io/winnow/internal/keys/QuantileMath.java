package io.winnow.internal.keys;

/**
 * The arithmetic of a quantile, which the host and the kernels share so that they give the same bits. Kernels inline this.
 *
 * <p>A GPU's compilers would fuse a product into the next sum, which then rounds once where Java rounds twice. So a kernel passes a
 * {@code zero} that they cannot see, and each product that may be inexact is multiplied by 1 before it is added.
 */
public final class QuantileMath {
    // These are the ways in which a method rounds a position.
    public static final int UNROUNDED = 0;
    public static final int DOWN = 1;
    public static final int UP = 2;

    /** Halfway goes to the even whole number. */
    public static final int TO_NEAREST = 3;

    /** To the nearest multiple of 2. */
    public static final int TO_MULTIPLE_OF_TWO = 4;

    /** To the mean of rounding down and rounding up. */
    public static final int TO_MIDPOINT = 5;

    /** To a half more than that mean. */
    public static final int PAST_MIDPOINT = 6;

    /** Numbers that differ by this share, which is a few roundings, are taken to be the same. */
    private static final double TOLERANCE = 0x1p-50;

    private QuantileMath() {}

    /** The count's product with the numerator. One that is close to a whole number is taken as that. */
    public static double product(int count, int times, int more, double numerator, int zero) {
        return wholeIfClose(((double) count * times + more) * numerator * (zero + 1));
    }

    /** It takes a number that is not negative. */
    public static double wholeIfClose(double rough) {
        double whole = nearest(rough);
        double unlessTooLow = whole < rough * (1 - TOLERANCE) ? rough : whole;
        return whole > rough * (1 + TOLERANCE) ? rough : unlessTooLow;
    }

    /** Rounds the quotient of a product and its denominator, and scales it by the denominator again. */
    public static double round(int rounding, double product, double denominator) {
        double plain = product / denominator;
        double down = (double) (long) plain;
        double up = plain > down ? down + 1 : down;
        double rounded = rounding == DOWN ? down : up;
        if (rounding == TO_NEAREST) {
            rounded = nearest(plain);
        }
        if (rounding == TO_MULTIPLE_OF_TWO) {
            rounded = nearest(plain * 0.5) * 2;
        }
        if (rounding == TO_MIDPOINT) {
            rounded = (down + up) * 0.5;
        }
        if (rounding == PAST_MIDPOINT) {
            rounded = (down + up + 1) * 0.5;
        }
        return rounding == UNROUNDED ? product : rounded * denominator;
    }

    private static double nearest(double number) {
        long down = (long) number;
        double rest = number - (double) down;
        long unlessAbove = rest < 0.5 ? down : down + (down & 1);
        return (double) (rest > 0.5 ? down + 1 : unlessAbove);
    }

    /** Keeps a position within so many values, which lie a {@code unit} apart. */
    public static double clamp(double position, int count, double unit) {
        double last = (count - 1) * unit;
        double notPast = position < last ? position : last;
        return notPast > 0 ? notPast : 0;
    }

    /** The index of the value at or before a position. */
    public static int below(double position, double unit) {
        return (int) (position / unit);
    }

    /** How far a position lies from that value to the next. */
    public static double share(double position, double unit) {
        return (position - below(position, unit) * unit) / unit;
    }

    /** It steps from the nearer value, as NumPy does. Where the gap is infinite only weighing the two is right. A NaN may have any bits. */
    public static double between(double low, double high, double share, int zero) {
        double gap = high - low;
        double rest = 1 - share;
        double stepped = share < 0.5 ? sum(low, gap * share, zero) : high - gap * rest * (zero + 1);
        double weighed = sum(low * rest, high * share, zero);
        // Infinity times 0 is a NaN, for which only a strict comparison is false on every driver.
        double inside = -1 < gap * zero ? stepped : weighed;
        return share > 0 ? inside : low;
    }

    /** It is written as a difference of two exact products, so that it rounds as Java's sum does whichever of them a compiler fuses. */
    private static double sum(double a, double b, int zero) {
        return a * (zero + 1) - b * (zero - 1);
    }
}
