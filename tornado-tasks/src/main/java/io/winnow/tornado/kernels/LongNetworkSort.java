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
    /** Threads, and so segments, in a group: as many as local memory holds at the greatest length. */
    public static final int ROWS = 128;

    private LongNetworkSort() {}

    public static void sortRows(KernelContext context, IntArray control, LongArray keys, LongArray out, int length) {
        long[] tile = context.allocateLongLocalArray(ROWS * pitch(length));
        int first = context.groupIdx * ROWS * length;
        int count = control.get(Control.LENGTH) - first;
        int order = control.get(Control.ORDER);
        int row = context.localIdx * pitch(length);

        for (int k = 0; k < length; k++) {
            int i = k * ROWS + context.localIdx;
            tile[slot(i, length)] = keys.get(first + Math.min(i, Math.max(count - 1, 0)));
        }
        context.localBarrier(); // Every row is loaded.

        LongRegisters.sort(
                length,
                wire -> LongKeys.encode(tile[row + wire], order),
                (wire, key) -> tile[row + wire] = LongKeys.decode(key, order));
        context.localBarrier(); // Every row is sorted.

        for (int k = 0; k < length; k++) {
            int i = k * ROWS + context.localIdx;
            if (i < count) {
                out.set(first + i, tile[slot(i, length)]);
            }
        }
        Control.checkIn(control, context.globalIdx);
    }

    /** As {@link #sortRows}. They cannot share the staging, since a local array cannot be passed to a helper. */
    public static void argsortRows(KernelContext context, IntArray control, LongArray keys, IntArray out, int length) {
        long[] tile = context.allocateLongLocalArray(ROWS * pitch(length));
        int first = context.groupIdx * ROWS * length;
        int count = control.get(Control.LENGTH) - first;
        int order = control.get(Control.ORDER);
        int row = context.localIdx * pitch(length);

        for (int k = 0; k < length; k++) {
            int i = k * ROWS + context.localIdx;
            tile[slot(i, length)] = keys.get(first + Math.min(i, Math.max(count - 1, 0)));
        }
        context.localBarrier(); // Every row is loaded.

        LongRegisters.argsort(
                length, wire -> LongKeys.encode(tile[row + wire], order), (wire, from) -> tile[row + wire] = from);
        context.localBarrier(); // Every row holds the wires that its keys came from.

        for (int k = 0; k < length; k++) {
            int i = k * ROWS + context.localIdx;
            if (i < count) {
                out.set(first + i, first + i - i % length + (int) tile[slot(i, length)]);
            }
        }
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
