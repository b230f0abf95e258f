package io.winnow.tornado.segment;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.NumberedSlots;
import io.winnow.tornado.kernel.NumberedSlots.Span;

/** The slots of the {@link Control} array that the segment kernels use. */
@NumberedSlots
public enum SegmentSlot {
    /** How many offsets there are, or would be if the segments were ragged. */
    OFFSETS,
    /** The highest power of two that is at most that number, or 0 if the segments are not ragged. */
    FIRST_STEP,
    /** 1 if the segments are slots, whose counts then take the place of the offsets. */
    HAS_COUNTS,
    /** 1 if no two offsets are equal. */
    DISTINCT,
    /** How many ends of tiles {@link Segmentation#indexTiles} looks up, and how far apart they lie. */
    TILE_ENDS,
    TILE,
    /** 1 to write the segments' lengths, and 0 to write their offsets. */
    LENGTHS,

    /** Slot {@code CLASSES + c} is set if some segment is longer than 2^(c-1) and no longer than 2^c. */
    @Span(Integer.SIZE)
    CLASSES
}
