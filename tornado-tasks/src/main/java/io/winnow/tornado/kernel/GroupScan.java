package io.winnow.tornado.kernel;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Exclusive prefix sums across a work-group of {@link Control#THREADS}, and down the columns of a table of counts. The
 * group's values are cut into runs in local memory. Each run is summed in sequence, and a thread adds the totals of
 * the runs before its own.
 *
 * <pre>
 * values         3 1 2 | 4 0 5
 * within a run   0 3 4 | 0 4 4             the totals are 6 and 9
 * result         0 3 4 | 6 10 10
 * </pre>
 *
 * <p>Source: the raking scan of Merrill and Grimshaw, "Parallel scan for stream architectures" (2009). Cost: a few
 * barriers, however many threads there are.
 */
public final class GroupScan {
    private static final int RUN = 16;
    private static final int RUNS = Control.THREADS / RUN;

    /** The slot after each run holds its total, and keeps the runs in different banks. */
    private static final int PITCH = RUN + 1;

    private GroupScan() {}

    /** The sum of the values of the threads before this one. Every thread of the group must call it, and not in a loop, where TornadoVM would not read the totals again. */
    public static int before(KernelContext context, int value) {
        return before(context, value, 0);
    }

    /**
     * As {@link #before(KernelContext, int)}, plus {@code carry} times the low 16 bits of the group's total. With two
     * 16-bit counts in each value, a carry of 2^16 puts all the high counts after all the low ones.
     */
    public static int before(KernelContext context, int value, int carry) {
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

    /** The sum of the values of all threads. The rules of {@link #before(KernelContext, int)} hold. */
    public static int total(KernelContext context, int value) {
        int[] sums = context.allocateIntLocalArray(Control.THREADS + RUNS);
        int thread = context.localIdx;
        sums[thread] = value;
        context.localBarrier(); // Every value is in place.

        if (thread < RUNS) {
            int sum = 0;
            for (int i = 0; i < RUN; i++) {
                sum += sums[i * RUNS + thread];
            }
            sums[Control.THREADS + thread] = sum;
        }
        context.localBarrier(); // Every run is summed.

        int total = 0;
        for (int run = 0; run < RUNS; run++) {
            total += sums[Control.THREADS + run];
        }
        return total;
    }

    /**
     * One group for each column of a table of {@code COUNT + 1} rows. Replaces each count with the sum of those above it,
     * and ends with the total, which it also reports if there is one column.
     */
    public static void scanColumns(KernelContext context, IntArray control, IntArray table, int columns) {
        int count = control.get(Slots.COUNT);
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
            if (columns == 1) {
                control.set(Slots.RESULT, sum + mine);
            }
        }
        for (int row = from; row < to; row++) {
            int next = table.get(row * columns + context.groupIdx);
            table.set(row * columns + context.groupIdx, sum);
            sum += next;
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }
}
