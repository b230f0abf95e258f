package io.winnow.tornado.formula;

import io.winnow.tornado.launch.Pass;

/**
 * Divides positions by a number that a run chooses, with a multiplication and a shift, where a GPU's division takes about twenty instructions.
 * A period takes {@link #SLOTS} slots: itself, its reciprocal less 2^31, and the shift.
 *
 * <p>Source: Granlund and Montgomery, "Division by invariant integers using multiplication" (1994).
 */
public final class Period {
    public static final int SLOTS = 3;

    /** A reciprocal is scaled to lie from this up to twice as much. That is exact for every position, and their product fits a long. */
    private static final long LEAST_RECIPROCAL = 1L << 31;

    private Period() {}

    static void describe(Pass pass, int slot, int period) {
        int shift = 2 * Integer.SIZE - 1 - Integer.numberOfLeadingZeros(period - 1);
        pass.set(slot, period)
                .set(slot + 1, (int) (Math.ceilDiv(1L << shift, period) - LEAST_RECIPROCAL))
                .set(slot + 2, shift);
    }

    public static int quotient(int position, int reciprocal, int shift) {
        return (int) ((position * (reciprocal + LEAST_RECIPROCAL)) >> shift);
    }
}
