package io.winnow.tornado.scan;
import io.winnow.tornado.scan.ScanSlots;


import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The {@link Folds} of integers. */
@Twins(int.class)
public final class LongFolds {
    private LongFolds() {}

    public static long combine(int reduction, long a, long b) {
        long arithmetic = reduction == Folds.SUM ? a + b : a * b;
        long least = a < b ? a : b;
        long greatest = a < b ? b : a;
        long extreme = reduction == Folds.MIN ? least : greatest;
        return reduction < Folds.MIN ? arithmetic : extreme;
    }

    /** The value that changes no result. The opaque zero keeps it from being a constant, which some drivers print wrongly. */
    public static long identity(int reduction, int zero) {
        long extreme = reduction == Folds.MIN ? Long.MAX_VALUE : Long.MIN_VALUE;
        return (reduction < Folds.MIN ? reduction : extreme) ^ zero;
    }

    public static long empty(IntArray control) {
        return Control.getLong(control, ScanSlots.EMPTY);
    }
}
