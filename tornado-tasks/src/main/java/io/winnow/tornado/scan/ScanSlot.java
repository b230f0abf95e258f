package io.winnow.tornado.scan;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.NumberedSlots;
import io.winnow.tornado.kernel.NumberedSlots.Span;

/** The slots of the {@link Control} array that the scan kernels use. */
@NumberedSlots
public enum ScanSlot {
    /** How many threads share a segment of a reduce: a power of two. */
    TEAM,
    /** How many results each row of a table has. */
    COLUMNS,
    /** The {@code KeyOrder} with which a minimum or maximum is decoded. */
    RESULT_ORDER,
    /** The same for {@link LongScan#reduceRows}, whose table is filled in the same pass with keys that stay encoded. */
    TABLE_ORDER,
    /** 1 if a scan leaves out each element's own value. */
    EXCLUSIVE,
    /** 1 if {@link LongScan#scanTiles} stores only the total of each segment, which must then be ragged. */
    REDUCES,
    /** The result for no values: the bits of an integer, or the whole number that a double is. */
    @Span(2)
    EMPTY
}
