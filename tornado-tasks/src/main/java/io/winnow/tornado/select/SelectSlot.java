package io.winnow.tornado.select;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.NumberedSlots;
import io.winnow.tornado.kernel.NumberedSlots.Span;

/** The slots of the {@link Control} array that the select kernels use. */
@NumberedSlots
public enum SelectSlot {
    /** 1 if the first element is a head whatever its flag, and the length follows the last head. Otherwise 0. */
    AS_OFFSETS,

    /** The threads for each tile: a power of two, and at least twice k. */
    TEAM,

    /** The highest power of two that is at most the number of keys or segments to search. */
    FIRST_STEP,

    /** 1, or 0 if all queries search one range, or all segments have one place. */
    STRIDE,
    /** 1 if a query goes after the keys that equal it, or 0 if before. */
    UPPER,
    /** How many neighbouring places of each segment are wanted, or how many quantiles. */
    WANTED,
    /** The greatest place that the first of them may have. */
    LAST_PLACE,
    /** 1 if their keys are wanted, or 0 if their positions are. */
    GIVES_KEYS,
    /** 0 in the first round of a quickselect, and then 1. */
    RESUMES,
    /** If positions are wanted, the place of the first in every segment. */
    PLACE,
    /** How many elements of the column earn a segment one more work-group. */
    CHUNK_LENGTH,
    /** The numbers of a {@code QuantilePosition} that its method fixes. */
    TIMES,
    MORE,
    LESS,
    /** Two random numbers that are not negative. */
    @Span(2)
    SEED
}
