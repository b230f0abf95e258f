package io.winnow.tornado.window;

import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Answers windows of one dimension from the {@link WaveletTree} of their tiles, with a thread for each output. The line is the tiles' last axis.
 *
 * <p>Cost: a query for each result, however long the window is.
 */
@Twins(int.class)
public final class LongLines {
    private LongLines() {}

    /** {@code COUNT} is the number of outputs in all the tiles. */
    public static void selectInLines(
            IntArray control, LongArray tiles, IntArray order, IntArray table, TornadoMemorySegment out, int width) {
        int count = control.get(Slots.COUNT);
        for (@Parallel int i = 0; i < count; i++) {
            int tile = i / control.get(WindowSlots.OUTPUTS + 2);
            int place = i - tile * control.get(WindowSlots.OUTPUTS + 2);
            int tileStart = tile * control.get(WindowSlots.PADDED + 2);
            int from = tileStart + place;
            int to = from + control.get(WindowSlots.AREA);
            // The level of the NaNs follows the others, if there is one.
            int marks = control.get(WindowSlots.LEVEL) * control.get(WindowSlots.SKIPS_NAN);
            int nans = (WaveletTree.onesBefore(control, table, marks, to)
                            - WaveletTree.onesBefore(control, table, marks, from))
                    * control.get(WindowSlots.SKIPS_NAN);
            long key = tiles.get(
                    order.get(WaveletTree.select(control, table, tileStart, from, to, Tiles.rank(control, nans))));
            int position = Tiles.start(control, tile, 2) + place;
            int index = Tiles.index(control, Tiles.start(control, tile, 0), Tiles.start(control, tile, 1), position);
            long result = LongTiles.result(control, key, nans);
            int zero = Control.opaqueZero(control);
            if (position < control.get(WindowSlots.SIZE + 2)) {
                AnyArray.set(out, width, index, result, zero);
            }
            Control.checkIn(control, i);
        }
    }

    /** Does a {@link Step.RangeSelect}, with two threads for each output of the tiles. Those past the column's end write nothing. */
    public static void selectInRanges(
            IntArray control,
            LongArray tiles,
            IntArray order,
            IntArray table,
            IntArray firsts,
            IntArray lasts,
            IntArray places,
            LongArray out) {
        int count = 2 * control.get(Slots.COUNT);
        for (@Parallel int i = 0; i < count; i++) {
            int tile = (i >> 1) / control.get(WindowSlots.OUTPUTS + 2);
            int start = Tiles.start(control, tile, 2);
            int wanted = start + (i >> 1) - tile * control.get(WindowSlots.OUTPUTS + 2);
            int row = Math.min(wanted, control.get(WindowSlots.SIZE + 2) - 1);
            int tileStart = tile * control.get(WindowSlots.PADDED + 2);
            int shift = tileStart + control.get(WindowSlots.BEFORE + 2) - start;
            int from = firsts.get(row) + shift;
            int last = lasts.get(row) + shift;
            int rank = Math.min(places.get(row) + (i & 1), last - from);
            long key = tiles.get(order.get(WaveletTree.select(control, table, tileStart, from, last + 1, rank)));
            long value = LongKeys.decode(key, control.get(Slots.ORDER));
            if (row == wanted) {
                out.set(2 * row + (i & 1), value);
            }
            Control.checkIn(control, i);
        }
    }
}
