package io.winnow.tornado.move;

import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asIntArray;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Writes ints from {@link MoveSlot#FIRST} on, each {@link MoveSlot#STRIDE} more than the last. */
public final class Sequence {
    private Sequence() {}

    public static Task task(TornadoNativeArray out) {
        return Task.of(Grid.LOOP, Sequence::sequence, CONTROL, asIntArray(out));
    }

    public static void sequence(IntArray control, IntArray out) {
        int length = control.get(Slots.LENGTH);
        int first = control.get(MoveSlots.FIRST);
        int stride = control.get(MoveSlots.STRIDE);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, first + i * stride);
            Control.checkIn(control, i);
        }
    }
}
