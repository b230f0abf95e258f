package io.winnow.tornado.sort;

import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** Encodes keys for the sorts that exchange them in place, and decodes them afterwards.  */
@Twins(int.class)
public final class LongCodes {
    private LongCodes() {}

    public static void encodeAll(IntArray control, LongArray source, LongArray out) {
        int length = control.get(Slots.LENGTH);
        int order = control.get(Slots.ORDER);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, LongKeys.encode(source.get(i), order));
            Control.checkIn(control, i);
        }
    }

    public static void decodeAll(IntArray control, LongArray source, LongArray out) {
        int length = control.get(Slots.LENGTH);
        int order = control.get(Slots.ORDER);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, LongKeys.decode(source.get(i), order));
            Control.checkIn(control, i);
        }
    }
}
