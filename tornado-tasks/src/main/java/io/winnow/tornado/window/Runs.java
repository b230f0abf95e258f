package io.winnow.tornado.window;

import io.winnow.internal.step.Stencil;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Lays a footprint's {@link Stencil#runs} out in the pitches of a tile, for {@link LongSliding}.
 *
 * <pre>
 * footprint   . x .        members   0 | 0 1 0 0 | 1 1 1 0 | 0 1 0 0       for tiles that are 4 wide
 *             x x x        ends      4 4 | 1 9 | 6 6                       the first and last cell of each column
 *             . x .
 * </pre>
 *
 * <p>An element is in a window if the members have a 1 at its distance from the window's corner. Their first entry stands for all negative distances.
 * An element beside the box gets a distance past the end of a row of it, since a tile is as wide as its outputs and the box together.
 */
public final class Runs {
    private Runs() {}

    public static void clearMembers(IntArray control, ByteArray members) {
        int count = control.get(Slots.COUNT) > 0 ? Tiles.length(control) + 1 : 0;
        for (@Parallel int i = 0; i < count; i++) {
            members.set(i, (byte) 0);
            Control.checkIn(control, i);
        }
    }

    public static void layOutRuns(IntArray control, IntArray runs, IntArray ends, ByteArray members) {
        int count = control.get(WindowSlots.RUNS);
        for (@Parallel int run = 0; run < count; run++) {
            int first = 0;
            for (int axis = 0; axis < Stencil.AXES; axis++) {
                first += runs.get(run * Stencil.RUN_INTS + axis) * control.get(WindowSlots.OFFSETS + axis);
            }
            int length = runs.get(run * Stencil.RUN_INTS + Stencil.AXES);
            int pitch = Tiles.pitch(control, control.get(WindowSlots.SLIDING_AXIS));
            for (int cell = 0; cell < length; cell++) {
                members.set(1 + first + cell * pitch, (byte) 1);
            }
            ends.set(2 * run, first);
            ends.set(2 * run + 1, first + (length - 1) * pitch);
            Control.checkIn(control, run);
        }
    }
}
