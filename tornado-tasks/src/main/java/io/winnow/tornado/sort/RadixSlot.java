package io.winnow.tornado.sort;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.NumberedSlots;
import io.winnow.tornado.kernel.NumberedSlots.Span;

/** The slots of the {@link Control} array that the radix kernels use. */
@NumberedSlots
public enum RadixSlot {
    /** How many tiles there are. */
    TILES,

    /** Where the digit lies in a key, and 128 if its top bit is a sign. */
    SHIFT,

    SIGN,

    /** The order to decode written keys with. */
    OUT_ORDER,

    /** Each is the length or 0. Positions that are not read are each key's own. */
    KEYS_TO_WRITE,

    POSITIONS_TO_READ,

    POSITIONS_TO_WRITE,

    /** 1 in the pass that reads the column itself. */
    IS_FIRST,
    /** That pass sets slot {@code VARYING + b} if the keys differ in byte {@code b}. */
    @Span(Long.BYTES)
    VARYING
}
