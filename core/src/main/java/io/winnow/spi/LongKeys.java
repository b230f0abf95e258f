package io.winnow.spi;

/**
 * Turns raw bits into keys whose signed order is the order of the contract, and back. Kernels inline these methods, so
 * they use no right shift: the drivers disagree on the bits that it fills in.
 *
 * <p>Floating keys fill the whole range: negative numbers, then positive ones, then all NaNs by their unsigned bits.
 */
@Twins(int.class)
public final class LongKeys {
    /** The bits of positive infinity. */
    public static final long INFINITY = KeyOrder.LONG_INFINITY;

    /** The bits of the canonical NaN. */
    public static final long NAN = KeyOrder.LONG_NAN;

    /** How many NaNs have each sign. Other keys move down by this much to free the top for the negative ones. */
    public static final long NANS = Long.MAX_VALUE - INFINITY;

    /** The least key of a NaN, ascending. */
    public static final long FIRST_NAN = INFINITY - NANS + 1;

    private LongKeys() {}

    public static long encode(long bits, int order) {
        return Math.min(ascending(bits, order), ceiling(order)) ^ flip(order);
    }

    /** As {@link #encode}, and cheaper, for an order in which NaNs do not tie. */
    public static long encodeDistinct(long bits, int order) {
        return ascending(bits, order) ^ flip(order);
    }

    /** For integers every term below is neutral, which spares the kernels a branch on the type. */
    private static long ascending(long bits, int order) {
        long ifNan = bits ^ Long.MIN_VALUE;
        long ifNumber = (bits ^ (bits < 0 ? ifFloating(Long.MAX_VALUE, order) : 0)) - ifFloating(NANS, order);
        return ifNan > Long.MAX_VALUE - ifFloating(NANS, order) ? ifNan : ifNumber;
    }

    public static long decode(long key, int order) {
        long ascending = key ^ flip(order);
        long lastShifted = Long.MAX_VALUE - ifFloating(NANS, order);
        long shifted = ascending + ifFloating(NANS, order);
        long ifNumber = shifted ^ (shifted < 0 ? ifFloating(Long.MAX_VALUE, order) : 0);
        return ascending > lastShifted ? ascending ^ Long.MIN_VALUE : ifNumber;
    }

    private static long ifFloating(long value, int order) {
        return (order & KeyOrder.FLOATING) != 0 ? value : 0;
    }

    /** The bits of a float, with every NaN replaced by the canonical one. */
    public static long canonical(long bits) {
        return (bits & Long.MAX_VALUE) > INFINITY ? NAN : bits;
    }

    /** The greatest ascending key. */
    public static long ceiling(int order) {
        return (order & KeyOrder.NANS_TIE) != 0 ? FIRST_NAN : Long.MAX_VALUE;
    }

    /** The bits to invert. Descending inverts rather than negates, since the least integer has no negative. */
    public static long flip(int order) {
        long sign = (order & KeyOrder.UNSIGNED) != 0 ? Long.MIN_VALUE : 0;
        return (order & KeyOrder.DESCENDING) != 0 ? ~sign : sign;
    }
}
