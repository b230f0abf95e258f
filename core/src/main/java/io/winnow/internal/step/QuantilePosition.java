package io.winnow.internal.step;

import io.winnow.QuantileMethod;
import io.winnow.internal.keys.QuantileMath;

/**
 * Where a quantile lies among {@code n} sorted values, counted from 0. Every method starts from the product
 * {@code (times * n + more) * q}, which some of them round. The position is then {@code (product - less) / times}.
 *
 * <p>No double is 0.28, and 25 times the nearest is just above 7. So {@code q} is taken as the fraction that it was rounded
 * from, and everything is scaled by its denominator, which makes the arithmetic exact until the last division.
 *
 * @param numerator {@code q} itself, over a denominator of 1, if it is near no simple fraction
 */
public record QuantilePosition(
        QuantileMethod method, int times, int more, int less, double numerator, double denominator) {
    /** Up to this, the product for the longest column still fits a double. */
    private static final double LARGEST_DENOMINATOR = 1e6;

    /** A share of the way from one position to the next. */
    public record Place(int below, double share) {}

    public static QuantilePosition of(QuantileMethod method, double q) {
        requireQuantile(q);
        return switch (method) {
            case R1, R2, R4 -> of(method, 1, 0, 1, q);
            case R3 -> of(method, 2, 0, 2, q);
            case R5 -> of(method, 2, 0, 1, q);
            case R6 -> of(method, 1, 1, 1, q);
            case R7, LOWER, HIGHER, NEAREST, MIDPOINT -> of(method, 1, -1, 0, q);
            case R8 -> of(method, 3, 1, 2, q);
            case R9 -> of(method, 8, 2, 5, q);
        };
    }

    /** The convergents of a continued fraction are the best fractions of their size, so it tries those in turn. */
    private static QuantilePosition of(QuantileMethod method, int times, int more, int less, double q) {
        double rest = q;
        for (double denominator = 1, previous = 0; denominator <= LARGEST_DENOMINATOR; ) {
            double numerator = Math.rint(q * denominator);
            if (QuantileMath.wholeIfClose(q * denominator) == numerator) {
                return new QuantilePosition(method, times, more, less, numerator, denominator);
            }
            rest = 1 / (rest - Math.floor(rest));
            double next = Math.floor(rest) * denominator + previous;
            previous = denominator;
            denominator = next;
        }
        return new QuantilePosition(method, times, more, less, q, 1);
    }

    public static void requireQuantile(double q) {
        if (!(q >= 0 && q <= 1)) {
            throw new IllegalArgumentException("the quantile " + q + " must be from 0 to 1");
        }
    }

    /** How the method rounds the product, as a constant of {@link QuantileMath}. */
    public int rounding() {
        return switch (method) {
            case R1, HIGHER -> QuantileMath.UP;
            case LOWER -> QuantileMath.DOWN;
            case NEAREST -> QuantileMath.TO_NEAREST;
            case MIDPOINT -> QuantileMath.TO_MIDPOINT;
            case R2 -> QuantileMath.PAST_MIDPOINT;
            case R3 -> QuantileMath.TO_MULTIPLE_OF_TWO;
            case R4, R5, R6, R7, R8, R9 -> QuantileMath.UNROUNDED;
        };
    }

    /** For at least one value. */
    public Place among(int n) {
        double unit = times * denominator;
        double rounded =
                QuantileMath.round(rounding(), QuantileMath.product(n, times, more, numerator, 0), denominator);
        double position = QuantileMath.clamp(rounded - less * denominator, n, unit);
        return new Place(QuantileMath.below(position, unit), QuantileMath.share(position, unit));
    }
}
