package io.winnow.tornado.kernels;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Prefix sums across a work-group of {@link Control#THREADS}, and down the columns of a table of counts. */
public final class GroupScan {
    private static final int RUN = 16;
    private static final int RUNS = Control.THREADS / RUN;

    /** The slot after each run holds its total, and keeps the runs in different banks. */
    private static final int PITCH = RUN + 1;

    private GroupScan() {}

    /** The sum of the values of the threads before this one. Every thread of the group must call it, and not in a loop, where TornadoVM would not read the totals again. */
    static int before(KernelContext context, int value) {
        return before(context, value, 0);
    }

    /**
     * As {@link #before(KernelContext, int)}, plus {@code carry} times the low 16 bits of the group's total. With two
     * 16-bit counts in each value, a carry of 2^16 puts all the high counts after all the low ones.
     */
    static int before(KernelContext context, int value, int carry) {
        int[] sums = context.allocateIntLocalArray(RUNS * PITCH);
        int thread = context.localIdx;
        int myRun = thread >> 4;
        sums[thread + myRun] = value;
        context.localBarrier(); // Every value is in place.

        if (thread < RUNS) {
            int sum = 0;
            for (int i = 0; i < PITCH; i++) {
                int next = sums[thread * PITCH + i];
                sums[thread * PITCH + i] = sum;
                sum += i < RUN ? next : 0;
            }
        }
        context.localBarrier(); // Every run is scanned.

        int before = sums[thread + myRun];
        int total = 0;
        for (int run = 0; run < RUNS; run++) {
            int sum = sums[run * PITCH + RUN];
            before += run < myRun ? sum : 0;
            total += sum;
        }
        return before + (total & 0xFFFF) * carry;
    }

    /**
     * One group for each column of a table of {@code COUNT + 1} rows. Replaces each count with the sum of those above it,
     * and ends with the total.
     */
    public static void scanColumns(KernelContext context, IntArray control, IntArray table, int columns) {
        int count = control.get(Control.COUNT);
        int share = (count + Control.THREADS - 1) >> 8;
        int from = Math.min(count, context.localIdx * share);
        int to = Math.min(count, from + share);
        int mine = 0;
        for (int row = from; row < to; row++) {
            mine += table.get(row * columns + context.groupIdx);
        }
        int sum = before(context, mine);
        if (context.localIdx == Control.THREADS - 1) {
            table.set(count * columns + context.groupIdx, sum + mine);
        }
        for (int row = from; row < to; row++) {
            int next = table.get(row * columns + context.groupIdx);
            table.set(row * columns + context.groupIdx, sum);
            sum += next;
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }
}
