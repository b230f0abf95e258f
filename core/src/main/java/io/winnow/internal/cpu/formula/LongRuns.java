package io.winnow.internal.cpu.formula;

import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.keys.Twins;
import java.util.Arrays;

/** Turns elements into runs of equal ones. */
@Twins({byte.class, short.class, int.class, float.class, double.class})
final class LongRuns {
    private LongRuns() {}

    /** Fills so many elements of a block with a run of each value. The first run lacks its first {@code phase} elements. */
    static void stretch(long[] values, int period, int phase, long[] block, int count) {
        if (Simd.isUsed()) {
            VectorLongRuns.stretch(values, period, phase, block, count);
            return;
        }
        for (int run = 0, start = 0, rest = period - phase; start < count; run++, rest = period) {
            int end = start + Math.min(rest, count - start);
            Arrays.fill(block, start, end, values[run]);
            start = end;
        }
    }
}
