package io.winnow.tornado.kernels;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Where segments lie. Ragged ones are worked on through {@code starts}: for each element, its segment's first. */
public final class Segmentation {
    /** The highest power of two that is at most the number of offsets. */
    public static final int FIRST_STEP = Control.OWN;

    /** Slot {@code CLASSES + c} is set if some segment is longer than 2^(c-1) and no longer than 2^c. */
    public static final int CLASSES = Control.OWN + 1;

    private Segmentation() {}

    static int startOf(IntArray starts, int segmentLength, int position) {
        return segmentLength > 0 ? position - position % segmentLength : starts.get(position);
    }

    /** Searches the offsets for each element. One that is outside them all is a segment of its own. */
    public static void findStarts(IntArray control, IntArray offsets, IntArray starts) {
        int length = control.get(Control.LENGTH);
        int count = control.get(Control.COUNT);
        int firstStep = control.get(FIRST_STEP);
        for (@Parallel int i = 0; i < length; i++) {
            int passed = 0;
            for (int step = firstStep; step > 0; step >>= 1) {
                int probe = Math.min(passed + step, count);
                passed = offsets.get(probe - 1) <= i ? probe : passed;
            }
            int offset = offsets.get(Math.max(passed - 1, 0));
            starts.set(i, Math.min(passed, count - passed) > 0 ? offset : i);
            Control.checkIn(control, i);
        }
    }

    /** Reports the size classes that occur. Threads race only to write the same value. */
    public static void findClasses(IntArray control, IntArray offsets) {
        int count = control.get(Control.COUNT);
        for (@Parallel int i = 0; i < count; i++) {
            int sizeClass = 0;
            for (int rest = offsets.get(i) - offsets.get(Math.max(i - 1, 0)) - 1; rest > 0; rest >>= 1) {
                sizeClass++;
            }
            if (control.get(CLASSES + sizeClass) == 0) {
                control.set(CLASSES + sizeClass, 1);
            }
            Control.checkIn(control, i);
        }
    }

    /** For each position, the start of its segment. */
    public static void startsAt(IntArray control, IntArray starts, IntArray positions, IntArray out) {
        int length = control.get(Control.LENGTH);
        int segmentLength = control.get(Control.SEGMENT_LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, startOf(starts, segmentLength, positions.get(i)));
            Control.checkIn(control, i);
        }
    }

    /** Counts each position from the start of its segment. */
    public static void localize(IntArray control, IntArray starts, IntArray positions, IntArray out) {
        int length = control.get(Control.LENGTH);
        int segmentLength = control.get(Control.SEGMENT_LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, positions.get(i) - startOf(starts, segmentLength, i));
            Control.checkIn(control, i);
        }
    }
}
