package io.winnow.tornado.scan;

import io.winnow.tornado.kernel.AnyArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/** The {@link Folds} of doubles, which are only sums and products. It has the methods of {@link LongFolds}, so that twins can call either. */
public final class DoubleFolds {
    private DoubleFolds() {}

    public static double combine(int reduction, double a, double b) {
        return reduction == Folds.SUM ? a + b : a * b;
    }

    /** For a sum it is -0.0, since adding 0.0 would change that. */
    public static double identity(int reduction, int zero) {
        return reduction == Folds.SUM ? (double) zero * (zero - 1) : zero + 1;
    }

    public static double empty(IntArray control) {
        return control.get(ScanSlots.EMPTY);
    }

    public static void store(
            int reduction, TornadoMemorySegment out, int width, int index, double result, int order, int zero) {
        AnyArray.setCanonical(out, width, index, result, zero);
    }
}
