package io.winnow.tornado.window;

import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Network;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.LongRegisters;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Rank filters for any footprint that fits in registers. The whole image is one of {@link LongTiles}, and each thread puts one window through a sorting
 * network. With the rank compiled in, the comparators that cannot affect it fall away.
 *
 * <pre>
 * tile    a b c d          for a cross, the window of f is b, e, f, g and j,
 *         e f g h          at offsets 1, 4, 5, 6 and 9 from its corner
 *         i j k l
 * </pre>
 *
 * <p>Source: Batcher's odd-even merge sort. Cost: a read of each cell of each window, which is mostly from the first cache.
 */
@Twins(int.class)
public final class LongSmallWindows {
    /** In place of a rank, where that depends on how many NaNs a window holds. */
    public static final int VARYING = -1;

    private LongSmallWindows() {}

    public static void selectByNetwork(
            IntArray control, LongArray tile, TornadoMemorySegment out, int width, int area, int rank) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            int row = i / control.get(WindowSlots.SIZE + 2);
            int inner = i - row * control.get(WindowSlots.SIZE + 2);
            int outer = row / control.get(WindowSlots.SIZE + 1);
            int middle = row - outer * control.get(WindowSlots.SIZE + 1);
            int corner = outer * Tiles.pitch(control, 0) + middle * Tiles.pitch(control, 1) + inner;
            long[] window = new long[Network.REGISTERS];
            int nans = 0;
            for (int k : Unroll.below(area, Network.REGISTERS)) {
                window[k] = tile.get(corner + control.get(WindowSlots.OFFSETS + k));
                if (rank == VARYING) {
                    nans += window[k] >= LongKeys.FIRST_NAN ? 1 : 0;
                }
            }
            LongRegisters.sort(window, area);
            int wanted = rank == VARYING ? Tiles.rank(control, nans) : rank;
            long key = 0;
            for (int k : Unroll.below(area, Network.REGISTERS)) {
                key = k == wanted ? window[k] : key;
            }
            AnyArray.set(
                    out,
                    width,
                    Tiles.index(control, outer, middle, inner),
                    LongTiles.result(control, key, nans),
                    Control.opaqueZero(control));
            Control.checkIn(control, i);
        }
    }

    /** Does a {@link io.winnow.internal.step.Step.RangeSelect} whose ranges have up to {@code longest} values. A shorter range is filled up with the greatest key. */
    public static void selectInRegisters(
            IntArray control,
            LongArray values,
            IntArray firsts,
            IntArray lasts,
            IntArray places,
            LongArray out,
            int longest) {
        int length = control.get(Slots.LENGTH);
        int order = control.get(Slots.ORDER);
        long greatest = Long.MAX_VALUE ^ Control.opaqueZero(control);
        for (@Parallel int i = 0; i < length; i++) {
            int from = firsts.get(i);
            int last = lasts.get(i);
            long[] range = new long[Network.REGISTERS];
            for (int k : Unroll.below(longest, Network.REGISTERS)) {
                long key = LongKeys.encodeDistinct(values.get(Math.min(from + k, last)), order);
                range[k] = k <= last - from ? key : greatest;
            }
            LongRegisters.sort(range, longest);
            int rank = places.get(i);
            for (int neighbour : Unroll.below(2)) {
                int wanted = Math.min(rank + neighbour, last - from);
                long picked = greatest;
                for (int k : Unroll.below(longest, Network.REGISTERS)) {
                    picked = k == wanted ? range[k] : picked;
                }
                out.set(2 * i + neighbour, LongKeys.decode(picked, order));
            }
            Control.checkIn(control, i);
        }
    }
}
