package io.winnow.internal.cpu.formula;

import io.winnow.internal.keys.Twins;
import java.util.Arrays;

/** Turns elements into runs of equal ones. */
@Twins({byte.class, short.class, int.class, float.class, double.class})
final class LongRuns {
    private LongRuns() {}

    /**
     * Fills so many elements of a block with runs of those at its start. The first run lacks its first {@code phase} elements. Working
     * from the end reads each element before a run covers it.
     */
    static void stretch(long[] block, int period, int phase, int count) {
        for (int run = (phase + count - 1) / period, end = count; run >= 0; run--) {
            int start = Math.max(run * period - phase, 0);
            Arrays.fill(block, start, end, block[run]);
            end = start;
        }
    }
}
