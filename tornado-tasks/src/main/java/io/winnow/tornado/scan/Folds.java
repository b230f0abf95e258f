package io.winnow.tornado.scan;

import io.winnow.Reduction;
import io.winnow.tornado.kernel.Control;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The reductions, for longs and for doubles. A kernel has its reduction compiled in. */
public final class Folds {
    public static final int SUM = 0;
    public static final int PRODUCT = 1;
    public static final int MIN = 2;
    public static final int MAX = 3;

    private Folds() {}

    public static int of(Reduction reduction) {
        return switch (reduction) {
            case SUM -> SUM;
            case PRODUCT -> PRODUCT;
            case MIN -> MIN;
            case MAX -> MAX;
        };
    }

    public static long combine(int reduction, long a, long b) {
        long arithmetic = reduction == SUM ? a + b : a * b;
        long least = a < b ? a : b;
        long greatest = a < b ? b : a;
        long extreme = reduction == MIN ? least : greatest;
        return reduction < MIN ? arithmetic : extreme;
    }

    public static double combine(int reduction, double a, double b) {
        return reduction == SUM ? a + b : a * b;
    }

    /** The value that changes no result. The opaque zero keeps it from being a constant, which some drivers print wrongly. */
    public static long identityLong(int reduction, int zero) {
        long extreme = reduction == MIN ? Long.MAX_VALUE : Long.MIN_VALUE;
        return (reduction < MIN ? reduction : extreme) ^ zero;
    }

    /** For a sum it is -0.0, since adding 0.0 would change that. */
    public static double identityDouble(int reduction, int zero) {
        return reduction == SUM ? (double) zero * (zero - 1) : zero + 1;
    }

    public static long emptyLong(IntArray control) {
        return Control.getLong(control, ScanSlots.EMPTY);
    }

    public static double emptyDouble(IntArray control) {
        return control.get(ScanSlots.EMPTY);
    }
}
