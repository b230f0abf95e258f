package io.winnow.tornado.window;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Rank filters for large windows of any footprint. Each thread slides one window across a sorted tile of {@link LongTiles}. It keeps a pivot, which is
 * the ordinal of the last result, and the count of the window's ordinals below that. A move changes the count only at the ends of the footprint's
 * {@link Runs}. The thread then walks the tile's order from the pivot, and counts the elements that are in its window, until it reaches the rank.
 *
 * <pre>
 * ordinal          0 1 2 3 4 5 6 7
 * in the window    x . x . . x x x        2 lie below the pivot, so for rank 3 the walk passes one member and stops at the next
 *                        ^     ^
 *                    pivot     result
 * </pre>
 *
 * <p>Source: Weiss, "Fast isotropic median filtering" (2025). Cost: for each pixel two reads for each run, and a walk that is mostly as short, but
 * can be as long as the tile.
 */
@Twins(int.class)
public final class LongSliding {
    /** A walk looks at so many elements at once, so that their reads overlap. */
    private static final int STRIDE = 8;

    /** The build must find this number here, to unroll a loop over the axes. */
    private static final int AXES = 3;

    private LongSliding() {}

    /** Takes {@code COUNT} threads: one for each {@code MOVES} outputs of each line of each tile. */
    public static void slideWindows(
            IntArray control,
            LongArray tiles,
            IntArray order,
            IntArray ordinals,
            IntArray ends,
            ByteArray members,
            TornadoMemorySegment out,
            int width) {
        int count = control.get(Slots.COUNT);
        for (@Parallel int i = 0; i < count; i++) {
            int along = control.get(WindowSlots.SLIDING_AXIS);
            int length = Tiles.length(control);
            int lines = control.get(WindowSlots.OUTPUTS)
                    * control.get(WindowSlots.OUTPUTS + 1)
                    * control.get(WindowSlots.OUTPUTS + 2)
                    / control.get(WindowSlots.OUTPUTS + along);
            int share = Math.max(control.get(WindowSlots.MOVES), 1);
            int parts = (control.get(WindowSlots.OUTPUTS + along) + share - 1) / share;
            int tile = i / lines / parts;
            int skipped = i / lines % parts * share;
            int base = tile * length;
            int corner = base;
            int index = 0;
            int moves = Math.min(control.get(WindowSlots.OUTPUTS + along) - skipped, share);
            int rest = i % lines;
            for (int k : Unroll.below(AXES)) {
                int axis = AXES - 1 - k;
                int threads = axis == along ? 1 : control.get(WindowSlots.OUTPUTS + axis);
                int inTile = axis == along ? skipped : rest % threads;
                int position = Tiles.start(control, tile, axis) + inTile;
                int room = control.get(WindowSlots.SIZE + axis) - position;
                corner += inTile * Tiles.pitch(control, axis);
                index += position * control.get(WindowSlots.STRIDE + axis);
                moves = Math.min(moves, axis == along ? room : Math.min(Math.max(room, 0), 1) * length);
                rest /= threads;
            }
            int pitch = Tiles.pitch(control, along);
            int stride = control.get(WindowSlots.STRIDE + along);
            int runs = control.get(WindowSlots.RUNS);
            // A walk must never start among NaNs that do not count, so with those it starts at the bottom.
            int guess = length / control.get(WindowSlots.AREA) * control.get(WindowSlots.RANK);
            int pivot = guess * (1 - control.get(WindowSlots.SKIPS_NAN));
            // The first window starts without the last cell of each run, which its first move adds.
            int below = 0;
            int nans = 0;
            for (int run = 0; run < runs; run++) {
                for (int cell = ends.get(2 * run); cell < ends.get(2 * run + 1); cell += pitch) {
                    int ordinal = ordinals.get(corner + cell);
                    below += ordinal < pivot ? 1 : 0;
                    nans += (ordinal >> Tiles.NAN_BIT) & 1;
                }
            }
            for (int move = 0; move < moves; move++) {
                int at = corner + move * pitch;
                int hasMoved = Math.min(move, 1);
                for (int run = 0; run < runs; run++) {
                    int entering = ordinals.get(at + ends.get(2 * run + 1));
                    int leaving = ordinals.get(at + ends.get(2 * run) - hasMoved * pitch);
                    below += (entering < pivot ? 1 : 0) - (leaving < pivot ? hasMoved : 0);
                    nans += ((entering >> Tiles.NAN_BIT) & 1) - ((leaving >> Tiles.NAN_BIT) & hasMoved);
                }
                int rank = Tiles.rank(control, nans);
                boolean rises = below <= rank;
                int direction = rises ? 1 : -1;
                // A window of nothing but NaNs has no member to walk to, so its pivot stays.
                int hasNumbers = Math.min(control.get(WindowSlots.AREA) - nans, 1);
                int wanted = (rises ? rank - below + 1 : below - rank) * hasNumbers;
                pivot -= rises ? hasNumbers : 0;
                for (int walked = 0; Math.min(wanted, length - walked) > 0; walked += STRIDE) {
                    int[] found = new int[STRIDE];
                    for (int k : Unroll.below(STRIDE)) {
                        int ordinal = Math.min(Math.max(pivot + (k + 1) * direction, 0), length - 1);
                        found[k] = members.get(Math.max(order.get(base + ordinal) - at + 1, 0));
                    }
                    for (int k : Unroll.below(STRIDE)) {
                        pivot += wanted > 0 ? direction : 0;
                        wanted -= found[k];
                    }
                }
                below = rank;
                long key = tiles.get(order.get(base + pivot));
                AnyArray.set(
                        out,
                        width,
                        index + move * stride,
                        LongTiles.result(control, key, nans),
                        Control.opaqueZero(control));
            }
            Control.checkIn(control, i);
        }
    }
}
