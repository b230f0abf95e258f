package io.winnow.tornado.move;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * Moves elements by index, whatever their bits mean, with one thread for each element.
 *
 * <pre>
 * source         a b c
 * indices        2 0 2
 * gather         c a c
 * scatterLast    b . c                     a and c both go to position 2, where the last one wins
 * </pre>
 *
 * <p>Cost: one read and one write of each element moved, of which one is at random in a gather or scatter.
 */
@Twins({byte.class, short.class, int.class})
public final class LongMoves {

    private LongMoves() {}

    public static void gather(IntArray control, LongArray source, IntArray indices, LongArray out) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, source.get(indices.get(i)));
            Control.checkIn(control, i);
        }
    }

    /** Each index names a row of {@code STRIDE} elements. */
    public static void gatherRows(IntArray control, LongArray source, IntArray indices, LongArray out) {
        int length = control.get(Slots.LENGTH);
        int stride = control.get(MoveSlots.STRIDE);
        for (@Parallel int i = 0; i < length; i++) {
            int row = i / stride;
            out.set(i, source.get(i + (indices.get(row) - row) * stride));
            Control.checkIn(control, i);
        }
    }

    /**
     * Writes the transpose of a matrix of {@code COUNT} rows of {@code STRIDE} elements. Each of {@code LENGTH} threads takes {@code SPAN} neighbouring pixels of one channel
     * of a row, and so uses what it reads of a line of the cache. Neighbouring threads write neighbouring elements.
     */
    public static void transpose(IntArray control, LongArray matrix, LongArray out) {
        int threads = control.get(Slots.LENGTH);
        int stride = control.get(MoveSlots.STRIDE);
        int channels = Math.max(control.get(MoveSlots.CHANNELS), 1);
        int span = control.get(MoveSlots.SPAN);
        int height = Math.max(control.get(Slots.COUNT) * channels, 1);
        for (@Parallel int i = 0; i < threads; i++) {
            int strip = i / height;
            int place = i - strip * height;
            int row = place / channels;
            int from = row * (stride - channels) + place;
            int end = Math.min((strip + 1) * span, stride / channels);
            for (int column = strip * span; column < end; column++) {
                out.set(column * height + place, matrix.get(from + column * channels));
            }
            Control.checkIn(control, i);
        }
    }

    public static void copyStrided(IntArray control, LongArray source, LongArray out) {
        int length = control.get(Slots.LENGTH);
        int first = control.get(MoveSlots.FIRST);
        int stride = control.get(MoveSlots.STRIDE);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, source.get(first + i * stride));
            Control.checkIn(control, i);
        }
    }

    /** Copies a column and repeats its last element up to the capacity, or writes ones if it has none, which divide safely. */
    public static void pad(IntArray control, LongArray source, LongArray out, int capacity) {
        int length = control.get(Slots.LENGTH);
        int count = capacity + Control.opaqueZero(control);
        for (@Parallel int i = 0; i < count; i++) {
            long value = source.get(Math.max(Math.min(i, length - 1), 0));
            out.set(i, (long) ((value - 1) * Math.min(length, 1) + 1));
            Control.checkIn(control, i);
        }
    }

    public static void mark(KernelContext context, IntArray control, LongArray column) {
        column.set(0, (long) control.get(MoveSlots.MARK));
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Copies a column, and reports whether it still starts with the mark. */
    public static void takeMarked(IntArray control, LongArray source, LongArray out) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            long value = source.get(i);
            out.set(i, value);
            if (i == 0) {
                control.set(Slots.RESULT, value == (long) control.get(MoveSlots.MARK) ? 1 : 0);
            }
            Control.checkIn(control, i);
        }
    }

    /** No two indices may be equal. */
    public static void scatter(IntArray control, LongArray values, IntArray indices, LongArray out) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(indices.get(i), values.get(i));
            Control.checkIn(control, i);
        }
    }

    /** Given the stable order of the indices, writes the last value of each run of equal ones, so no threads race. */
    public static void scatterLast(
            IntArray control, LongArray values, IntArray indices, IntArray order, LongArray out) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            int from = order.get(i);
            int to = indices.get(from);
            int following = indices.get(order.get(Math.min(i + 1, length - 1)));
            if (to != (i + 1 < length ? following : -1)) {
                out.set(to, values.get(from));
            }
            Control.checkIn(control, i);
        }
    }
}
