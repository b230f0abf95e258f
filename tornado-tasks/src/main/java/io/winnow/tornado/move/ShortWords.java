package io.winnow.tornado.move;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

/** Holds narrow elements in ints, for {@link Rows}, which packs only whole words. */
@Twins(byte.class)
public final class ShortWords {
    private static final int MASK = (1 << Short.SIZE) - 1;

    private ShortWords() {}

    public static void widen(IntArray control, ShortArray source, IntArray out) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, source.get(i) & MASK);
            Control.checkIn(control, i);
        }
    }

    public static void narrow(IntArray control, IntArray source, ShortArray out) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, (short) source.get(i));
            Control.checkIn(control, i);
        }
    }
}
