package io.winnow.tornado.sort;

import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * Finishes a sort of keys that are in order by their prefixes, which are their bits from {@code SHIFT} up. Each key looks at its
 * neighbours with the same prefix, and moves by the number of those that are on the wrong side of it. A longer run stays as it is,
 * and is reported unless it is in order already.
 *
 * <pre>
 * keys           17 | 29 23 25 | 34         the prefix is the first digit
 * moves           0 | +2 -1 -1 |  0
 * </pre>
 *
 * <p>Cost: one read and one write of each key, and a read from the cache for each other key of its run.
 */
@Twins(int.class)
public final class LongRuns {
    private static final int LONGEST = 16;

    private LongRuns() {}

    public static void mendRuns(
            IntArray control, LongArray keys, IntArray positions, LongArray keysOut, IntArray positionsOut) {
        int length = control.get(Slots.LENGTH);
        int outOrder = control.get(RadixSlots.OUT_ORDER);
        int keysToWrite = control.get(RadixSlots.KEYS_TO_WRITE);
        int positionsToWrite = control.get(RadixSlots.POSITIONS_TO_WRITE);
        int one = Control.opaqueZero(control) + 1;
        long prefix = -((long) one << control.get(RadixSlots.SHIFT));
        for (@Parallel int i = 0; i < length; i++) {
            long key = keys.get(i);
            int size = 1;
            int move = 0;
            for (int distance = 1; distance <= LONGEST; ) {
                long left = keys.get(Math.max(i - distance, 0));
                long right = keys.get(Math.min(i + distance, length - 1));
                int hasLeft = ((left ^ key) & prefix) == 0 ? Math.min(Math.max(i - distance + 1, 0), one) : 0;
                int hasRight = ((right ^ key) & prefix) == 0 ? Math.min(Math.max(length - i - distance, 0), one) : 0;
                size += hasLeft + hasRight;
                move += (right < key ? hasRight : 0) - (left > key ? hasLeft : 0);
                distance += hasLeft + hasRight > 0 ? one : LONGEST;
            }
            int place = size > LONGEST ? i : i + move;
            long previous = keys.get(Math.max(i - 1, 0));
            if ((previous > key ? size : 0) > LONGEST) {
                control.set(Slots.RESULT, 1);
            }
            if (i < keysToWrite) {
                keysOut.set(place, LongKeys.decode(key, outOrder));
            }
            if (i < positionsToWrite) {
                positionsOut.set(place, positions.get(i));
            }
            Control.checkIn(control, i);
        }
    }
}
