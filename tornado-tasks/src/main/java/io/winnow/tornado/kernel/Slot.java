package io.winnow.tornado.kernel;

/** The slots of the {@link Control} array that kernels of any family use. */
@NumberedSlots
public enum Slot {
    /** Each kernel adds to it, which proves to the host that it ran. */
    RAN,

    /** How many elements the column has. */
    LENGTH,

    /** How many of something else there are: offsets, segments, tiles. */
    COUNT,

    /** The {@code KeyOrder} of the keys read. */
    ORDER,

    /** The length of every segment, or 0 if they are ragged. */
    SEGMENT_LENGTH,

    /** Whether positions move with the keys. */
    INDEXED,

    /** What a kernel has to tell the host. */
    RESULT,

    /** The number of this part of a graph, if the parts share their control array. */
    PART,
    /** Never set. */
    ZERO
}
