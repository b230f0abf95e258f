package io.winnow.tornado.select;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.segment.SegmentSlots;
import io.winnow.tornado.segment.Segmentation;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * Takes some elements from each segment of a column that has been sorted, with one thread for each element taken.
 *
 * <p>Cost: one read and one write of each of those.
 */
@Twins(int.class)
public final class LongPicks {
    private LongPicks() {}

    /** Takes {@code WANTED} elements from a place in each segment, and {@code COUNT} in all. */
    public static void takeAt(IntArray control, IntArray offsets, LongArray sorted, IntArray places, LongArray out) {
        int count = control.get(Slots.COUNT);
        int wanted = Math.max(control.get(SelectSlots.WANTED), 1);
        int stride = control.get(SelectSlots.STRIDE);
        int lastPlace = control.get(SelectSlots.LAST_PLACE);
        for (@Parallel int i = 0; i < count; i++) {
            int segment = i / wanted;
            int start = Segmentation.offset(control, offsets, segment);
            int length = Segmentation.offset(control, offsets, segment + 1) - start;
            int place = Math.max(Math.min(places.get(segment * stride), lastPlace), 0) + i - segment * wanted;
            long element = sorted.get(Math.max(start + Math.min(place, length - 1), 0));
            out.set(i, length > 0 ? element : 0);
            Control.checkIn(control, i);
        }
    }

    /**
     * Takes the first elements of each segment, as many as the {@code kept} offsets have room for. There are at most {@code COUNT},
     * and it reports how many. The slots describe the column's segments, and there are as many of both.
     */
    public static void takeFirst(IntArray control, IntArray offsets, LongArray sorted, IntArray kept, LongArray out) {
        int most = control.get(Slots.COUNT);
        int segments = Math.max(control.get(SegmentSlots.OFFSETS) - 1, 0);
        int firstStep = control.get(SelectSlots.FIRST_STEP);
        int count = kept.get(segments);
        for (@Parallel int i = 0; i < most; i++) {
            int segment = 0;
            for (int step = firstStep; step > 0; step >>= 1) {
                int probe = Math.min(segment + step, segments);
                segment = kept.get(probe) <= i ? probe : segment;
            }
            if (i < count) {
                out.set(i, sorted.get(Segmentation.offset(control, offsets, segment) + i - kept.get(segment)));
            }
            if (i == 0) {
                control.set(Slots.RESULT, count);
            }
            Control.checkIn(control, i);
        }
    }
}
