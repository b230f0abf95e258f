package io.winnow.tornado.group;

import io.winnow.tornado.kernel.NumberedSlots;
import io.winnow.tornado.kernel.NumberedSlots.Span;

/** The slots of the {@link Control} array that the group kernels use. */
@NumberedSlots
public enum GroupSlot {
    /** Half the length of a window of {@link KeyFlags}. */
    RADIUS,
    /** The bits to invert in a key, so that signed order is the order that was asked for. */
    @Span(2)
    FLIP,
    /** The column's first key, so inverted. One pass reports it, and later ones are given it. */
    @Span(2)
    FIRST_KEY,
    /** Reported as 1 if a key lies outside the windows. */
    OUTSIDE
}
