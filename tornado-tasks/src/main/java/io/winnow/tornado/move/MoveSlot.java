package io.winnow.tornado.move;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.NumberedSlots;
import io.winnow.tornado.kernel.NumberedSlots.Span;

/** The slots of the {@link Control} array that the move kernels use. */
@NumberedSlots
public enum MoveSlot {
    FIRST,

    STRIDE,
    CHANNELS,

    /** Its low bits are what {@link LongMoves#mark} writes. */
    MARK,

    /** The long at which the first row starts, which puts every row within a sector.  */
    FIRST_ROW,

    /** For each of the kernels' columns, its first word. One more slot ends the last, and unused columns have none. */
    @Span(Rows.WORDS + 1)
    WORD_STARTS,

    /** How many columns a thread of a transpose takes. */
    SPAN
}
