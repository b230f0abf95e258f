package io.winnow.tornado.group;

import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.GroupScan;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Finds the distinct keys of a column of integers without sorting it. A table has a flag for each key in a window round the column's
 * first, and each row sets the flag of its key. Counting the flags that are set then numbers the keys in their order.
 *
 * <pre>
 * keys           7 5 7 8 5
 * window         3 4 5 6 7 8 9 10      a radius of 4
 * flags          0 0 1 0 1 1 0 0
 * ranks              0   1 2
 * groups         1 0 1 2 0             the rank of each row's key
 * </pre>
 *
 * <p>A key of 64 bits has two more windows, 2^32 below and above. That is where a nullable key of 32 bits has its nulls, once it is
 * packed with its presence. One more flag, after the windows, stands for all the keys outside them.
 *
 * <p>Source: the direct-address table of Cormen, Leiserson, Rivest and Stein, "Introduction to algorithms". Cost: one read of each key
 * to find the keys, and another to give each row its group.
 */
public final class KeyFlags {
    private static final int FLAGS_PER_THREAD = 32;

    /** The flags of a work-group. A window is a whole number of these. */
    public static final int TILE = FLAGS_PER_THREAD * Control.THREADS;

    /** A thread has so many loads on their way at once. */
    private static final int BATCH = 8;

    /** The rows of a work-group. */
    public static final int ROWS = BATCH * Control.THREADS;

    private static final long BETWEEN_WINDOWS = 1L << 32;

    private KeyFlags() {}

    /** How many flags the windows have, for keys of a width. */
    public static int size(int radius, int width) {
        return windows(width) * 2 * radius;
    }

    private static int windows(int width) {
        return width == Long.BYTES ? 3 : 1;
    }

    public static void clear(IntArray control, IntArray flags) {
        int tiles = control.get(Slots.COUNT);
        int words = tiles * (TILE / Integer.BYTES) + Math.min(tiles, 1);
        for (@Parallel int i = 0; i < words; i++) {
            flags.set(i, 0);
            Control.checkIn(control, i);
        }
    }

    /** Threads race only to write the same value. They look first, which spares nearly all the writes. */
    public static void mark(
            KernelContext context, IntArray control, TornadoMemorySegment keys, TornadoMemorySegment flags, int width) {
        int zero = Control.opaqueZero(control);
        int[] indices = new int[BATCH];
        int length = control.get(Slots.LENGTH);
        findIndices(context, control, keys, width, length, indices);
        int[] known = new int[BATCH];
        for (int k : Unroll.below(BATCH)) {
            known[k] = AnyArray.getInt(flags, Byte.BYTES, indices[k]);
        }
        for (int k : Unroll.below(BATCH)) {
            if (known[k] == 0) {
                AnyArray.set(flags, Byte.BYTES, indices[k], (long) Math.min(length, 1), zero);
            }
        }
        if (context.globalIdx == 0) {
            Control.setLong(
                    control, GroupSlots.FIRST_KEY, key(keys, width, 0, Control.getLong(control, GroupSlots.FLIP)));
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Counts the flags of each tile, which are then {@linkplain GroupScan#scanColumns scanned}. */
    public static void count(KernelContext context, IntArray control, TornadoMemorySegment flags, IntArray counts) {
        int count = GroupScan.total(context, flagsOf(flags, context.globalIdx));
        if (context.localIdx == 0) {
            counts.set(context.groupIdx, count);
        }
        if (context.globalIdx == 0) {
            control.set(GroupSlots.OUTSIDE, AnyArray.getInt(flags, Byte.BYTES, control.get(Slots.COUNT) * TILE));
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Writes the distinct keys, in their order. */
    public static void list(
            KernelContext context,
            IntArray control,
            TornadoMemorySegment flags,
            IntArray counts,
            TornadoMemorySegment out,
            int width) {
        int zero = Control.opaqueZero(control);
        int radius = Math.max(control.get(GroupSlots.RADIUS), 1);
        int from = context.globalIdx * FLAGS_PER_THREAD;
        int window = from / (2 * radius);
        long middle =
                Control.getLong(control, GroupSlots.FIRST_KEY) + (window - (windows(width) >> 1)) * BETWEEN_WINDOWS;
        long flip = Control.getLong(control, GroupSlots.FLIP);
        int rank = counts.get(context.groupIdx) + GroupScan.before(context, flagsOf(flags, context.globalIdx));
        for (int i = from; i < Math.min(from + FLAGS_PER_THREAD, control.get(Slots.COUNT) * TILE); i++) {
            int flag = AnyArray.getInt(flags, Byte.BYTES, i);
            if (flag != 0) {
                AnyArray.set(out, width, rank, (middle + (i - (2 * window + 1) * radius)) ^ flip, zero);
            }
            rank += flag;
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Writes for each flag how many of those before it are set, in 16 bits. */
    public static void rank(
            KernelContext context,
            IntArray control,
            TornadoMemorySegment flags,
            IntArray counts,
            TornadoMemorySegment ranks) {
        int zero = Control.opaqueZero(control);
        int from = context.globalIdx * FLAGS_PER_THREAD;
        int rank = counts.get(context.groupIdx) + GroupScan.before(context, flagsOf(flags, context.globalIdx));
        for (int i = from; i < Math.min(from + FLAGS_PER_THREAD, control.get(Slots.COUNT) * TILE); i++) {
            AnyArray.set(ranks, Short.BYTES, i, (long) rank, zero);
            rank += AnyArray.getInt(flags, Byte.BYTES, i);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Writes the group of each row, in 16 bits. It does nothing if a key was outside, or if the groups are too many to be of use. */
    public static void number(
            KernelContext context,
            IntArray control,
            TornadoMemorySegment keys,
            TornadoMemorySegment ranks,
            TornadoMemorySegment groups,
            int width) {
        int zero = Control.opaqueZero(control);
        int unfit = Math.max(control.get(GroupSlots.OUTSIDE), control.get(Slots.RESULT) - LongKeyTotals.MOST_GROUPS);
        int length = unfit > 0 ? zero : control.get(Slots.LENGTH);
        int[] found = new int[BATCH];
        findIndices(context, control, keys, width, length, found);
        for (int k : Unroll.below(BATCH)) {
            found[k] = AnyArray.getInt(ranks, Short.BYTES, found[k]);
        }
        for (int k : Unroll.below(BATCH)) {
            int row = context.groupIdx * ROWS + k * Control.THREADS + context.localIdx;
            if (row < length) {
                AnyArray.set(groups, Short.BYTES, row, (long) found[k], zero);
            }
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** The flags of a thread's rows. Past the column's end, the last row stands in. */
    @Expanded
    private static void findIndices(
            KernelContext context, IntArray control, TornadoMemorySegment keys, int width, int length, int[] indices) {
        int last = Math.max(length - 1, 0);
        int radius = control.get(GroupSlots.RADIUS);
        long flip = Control.getLong(control, GroupSlots.FLIP);
        long first = key(keys, width, 0, flip);
        for (int k : Unroll.below(BATCH)) {
            int row = Math.min(context.groupIdx * ROWS + k * Control.THREADS + context.localIdx, last);
            indices[k] = indexOf(key(keys, width, row, flip), first, radius, width);
        }
    }

    private static long key(TornadoMemorySegment keys, int width, int row, long flip) {
        return (width == Long.BYTES ? AnyArray.getLong(keys, row) : AnyArray.getInt(keys, width, row)) ^ flip;
    }

    private static int indexOf(long key, long first, int radius, int width) {
        long near = width == Long.BYTES ? within(key, first, 2 * BETWEEN_WINDOWS) : key;
        long distance = near - first + radius + (windows(width) >> 1) * BETWEEN_WINDOWS;
        int window = (int) ((distance >> 32) & 3);
        long place = distance & (BETWEEN_WINDOWS - 1);
        int size = size(radius, width);
        return Math.min(place < 2L * radius ? window * 2 * radius + (int) place : size, size);
    }

    /** The key, or else the nearest that is within reach of another, so that their difference cannot overflow. */
    private static long within(long key, long other, long reach) {
        long least = (other < Long.MIN_VALUE + reach ? Long.MIN_VALUE + reach : other) - reach;
        long greatest = (other > Long.MAX_VALUE - reach ? Long.MAX_VALUE - reach : other) + reach;
        long raised = key < least ? least : key;
        return raised > greatest ? greatest : raised;
    }

    /** How many of a thread's flags are set. */
    private static int flagsOf(TornadoMemorySegment flags, int thread) {
        int count = 0;
        for (int word = 0; word < FLAGS_PER_THREAD / Integer.BYTES; word++) {
            count += Integer.bitCount(
                    AnyArray.getInt(flags, Integer.BYTES, thread * (FLAGS_PER_THREAD / Integer.BYTES) + word));
        }
        return count;
    }
}
