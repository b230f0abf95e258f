package io.winnow.tornado.kernels;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Checks on the device. Each sets {@link Control#RESULT} if any element breaks its rule, which makes a margin negative. */
public final class Validation {
    public static final int LONGEST_ALLOWED = Control.OWN;

    private Validation() {}

    public static void checkIndices(IntArray control, IntArray indices) {
        int count = control.get(Control.COUNT);
        int length = control.get(Control.LENGTH);
        for (@Parallel int i = 0; i < count; i++) {
            int index = indices.get(i);
            if (Math.min(index, length - 1 - Math.max(index, 0)) < 0) {
                control.set(Control.RESULT, 1);
            }
            Control.checkIn(control, i);
        }
    }

    /** Follows a check in its pass. Copies the values if they passed, and otherwise writes zeros, which are harmless. */
    public static void guard(IntArray control, IntArray values, IntArray out) {
        int count = control.get(Control.COUNT);
        int passed = 1 - control.get(Control.RESULT);
        for (@Parallel int i = 0; i < count; i++) {
            out.set(i, values.get(i) * passed);
            Control.checkIn(control, i);
        }
    }

    public static void checkOffsets(IntArray control, IntArray offsets) {
        int count = control.get(Control.COUNT);
        int length = control.get(Control.LENGTH);
        int longestAllowed = control.get(LONGEST_ALLOWED);
        for (@Parallel int i = 0; i < count; i++) {
            int offset = offsets.get(i);
            int end = Math.max(offset, 0);
            int gap = end - Math.max(offsets.get(Math.max(i - 1, 0)), 0);
            int margin = Math.min(Math.min(offset, length - end), Math.min(gap, longestAllowed - Math.max(gap, 0)));
            if (margin < 0) {
                control.set(Control.RESULT, 1);
            }
            Control.checkIn(control, i);
        }
    }
}
