package io.winnow.tornado.kernels;

import io.winnow.spi.LongKeys;
import io.winnow.spi.Twins;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * Sorts short segments of one length, one in each thread's registers. A group stages its segments in local memory, so
 * that neighbouring threads read and write neighbouring elements of the column.
 */
@Twins(int.class)
public final class LongNetworkSort {
    /** As many rows as local memory holds at the greatest length. */
    private static final int MOST_ROWS = 128;

    private LongNetworkSort() {}

    /** Threads, and so segments, in a group. Being a multiple of the length, they stage whole rows at a time. */
    public static int rows(int length) {
        return MOST_ROWS / length * length;
    }

    public static void sortRows(KernelContext context, IntArray control, LongArray keys, LongArray out, int length) {
        long[] tile = context.allocateLongLocalArray(rows(length) * pitch(length));
        long[] loaded = new long[length];
        int first = context.groupIdx * rows(length) * length + context.localIdx;
        int last = Math.max(control.get(Control.LENGTH) - 1, 0);
        int order = control.get(Control.ORDER);
        int slot = slot(context.localIdx, length);
        int step = MOST_ROWS / length * pitch(length);
        int row = context.localIdx * pitch(length);

        Unroll.times(length, k -> loaded[k] = keys.get(Math.min(first + k * rows(length), last)));
        Unroll.times(length, k -> tile[slot + k * step] = loaded[k]);
        context.localBarrier(); // Every row is loaded.

        LongRegisters.sort(
                length,
                wire -> LongKeys.encodeDistinct(tile[row + wire], order),
                (wire, key) -> tile[row + wire] = LongKeys.decode(key, order));
        context.localBarrier(); // Every row is sorted.

        int left = control.get(Control.LENGTH) - first;
        // Equal to first, but not visibly, or every index of the reads would be held in a register until now.
        int target = last + 1 - left;
        Unroll.times(length, k -> {
            if (k * rows(length) < left) {
                out.set(target + k * rows(length), tile[slot + k * step]);
            }
        });
        Control.checkIn(control, context.globalIdx);
    }

    /** As {@link #sortRows}. They cannot share the staging, since a local array cannot be passed to a helper. */
    public static void argsortRows(KernelContext context, IntArray control, LongArray keys, IntArray out, int length) {
        long[] tile = context.allocateLongLocalArray(rows(length) * pitch(length));
        long[] loaded = new long[length];
        int first = context.groupIdx * rows(length) * length + context.localIdx;
        int last = Math.max(control.get(Control.LENGTH) - 1, 0);
        int order = control.get(Control.ORDER);
        int slot = slot(context.localIdx, length);
        int step = MOST_ROWS / length * pitch(length);
        int row = context.localIdx * pitch(length);

        Unroll.times(length, k -> loaded[k] = keys.get(Math.min(first + k * rows(length), last)));
        Unroll.times(length, k -> tile[slot + k * step] = loaded[k]);
        context.localBarrier(); // Every row is loaded.

        LongRegisters.argsort(
                length, wire -> LongKeys.encode(tile[row + wire], order), (wire, from) -> tile[row + wire] = from);
        context.localBarrier(); // Every row holds the wires that its keys came from.

        int left = control.get(Control.LENGTH) - first;
        int target = last + 1 - left;
        int start = first - context.localIdx % length;
        Unroll.times(length, k -> {
            if (k * rows(length) < left) {
                out.set(target + k * rows(length), start + k * rows(length) + (int) tile[slot + k * step]);
            }
        });
        Control.checkIn(control, context.globalIdx);
    }

    /** An odd distance between rows puts each thread's row in another bank. */
    private static int pitch(int length) {
        return length | 1;
    }

    private static int slot(int element, int length) {
        return element + element / length * (pitch(length) - length);
    }
}
