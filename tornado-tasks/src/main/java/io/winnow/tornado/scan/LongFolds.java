package io.winnow.tornado.scan;

import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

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

    /** Stores a result, in the form that {@code Step.Scan} states. */
    public static void store(
            int reduction, TornadoMemorySegment out, int width, int index, long result, int order, int zero) {
        AnyArray.set(out, width, index, reduction < Folds.MIN ? result : LongKeys.decode(result, order), zero);
    }
}
