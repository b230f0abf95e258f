package io.winnow.tornado.window;

import io.winnow.internal.keys.Borders;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Copies an image to the tiles of a {@link Tiling}, encoded and with its borders, so that every window lies whole in one of them. Once the tiles are
 * sorted, it gives each element its ordinal, which is its place in its tile's order.
 *
 * <pre>
 * tile        7 2 9 4
 * order       1 3 0 2        the positions, from the least key on
 * ordinals    2 0 3 1
 * </pre>
 *
 * <p>Cost: a read and a write of each element of the tiles, for each kernel.
 */
@Twins(int.class)
public final class LongTiles {
    /** A thread copies so many elements of one row, which share the divisions that find the row. */
    public static final int COPIES = 4;

    private LongTiles() {}

    /** Takes {@code COUNT} threads: for each row of each tile, one for every {@link #COPIES} elements. */
    public static void cutTiles(IntArray control, TornadoMemorySegment image, LongArray tiles, int width) {
        int count = control.get(Slots.COUNT);
        for (@Parallel int i = 0; i < count; i++) {
            int length = control.get(WindowSlots.PADDED + 2);
            int threads = (length + COPIES - 1) >> 2;
            int row = i / threads;
            int plane = row / control.get(WindowSlots.PADDED + 1);
            int tile = plane / control.get(WindowSlots.PADDED);
            int outer = Tiles.source(
                    control, Tiles.start(control, tile, 0), plane - tile * control.get(WindowSlots.PADDED), 0);
            int middle = Tiles.source(
                    control, Tiles.start(control, tile, 1), row - plane * control.get(WindowSlots.PADDED + 1), 1);
            int left = Tiles.start(control, tile, 2);
            long fill = Control.getLong(control, WindowSlots.FILL);
            long[] pixels = new long[COPIES];
            for (int k : Unroll.below(COPIES)) {
                int inner = Tiles.source(control, left, i - (row - k) * threads, 2);
                long pixel = AnyArray.getLong(
                        image,
                        width,
                        Tiles.index(control, Math.max(outer, 0), Math.max(middle, 0), Math.max(inner, 0)));
                pixels[k] = Math.min(Math.min(outer, middle), inner) == Borders.OUTSIDE ? fill : pixel;
            }
            for (int k : Unroll.below(COPIES)) {
                pixels[k] = encode(control, pixels[k]);
            }
            for (int k : Unroll.below(COPIES)) {
                int x = i - (row - k) * threads;
                if (x < length) {
                    tiles.set(row * length + x, pixels[k]);
                }
            }
            Control.checkIn(control, i);
        }
    }

    /** {@code LENGTH} is that of all the tiles. */
    public static void findOrdinals(IntArray control, LongArray tiles, IntArray order, IntArray ordinals) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            int position = order.get(i);
            int mark = 0;
            if (control.get(WindowSlots.SKIPS_NAN) != 0) {
                mark = tiles.get(position) >= LongKeys.FIRST_NAN ? 1 << Tiles.NAN_BIT : 0;
            }
            ordinals.set(position, i % Tiles.length(control) + mark);
            Control.checkIn(control, i);
        }
    }

    public static long encode(IntArray control, long pixel) {
        return LongKeys.encodeDistinct(pixel ^ control.get(WindowSlots.SIGN), control.get(Slots.ORDER));
    }

    /** The pixel for a window's key, or NaN if too many of its values were NaNs. */
    public static long result(IntArray control, long key, int nans) {
        long pixel = LongKeys.decode(key, control.get(Slots.ORDER)) ^ control.get(WindowSlots.SIGN);
        return control.get(WindowSlots.AREA) - nans < control.get(WindowSlots.FEWEST_NUMBERS) ? LongKeys.NAN : pixel;
    }
}
