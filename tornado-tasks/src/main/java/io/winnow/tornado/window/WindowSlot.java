package io.winnow.tornado.window;

import io.winnow.tornado.kernel.NumberedSlots;
import io.winnow.tornado.kernel.NumberedSlots.Span;

/** The slots of the {@link Control} array that the window kernels use. Those with a span of three have a slot for each axis, in the order of a tile's memory. */
@NumberedSlots
public enum WindowSlot {
    /** The image's side. */
    @Span(3)
    SIZE,
    /** How far apart neighbours lie in the image. */
    @Span(3)
    STRIDE,
    /** How many places of the window lie before its own element. */
    @Span(3)
    BEFORE,
    /** A tile's side, without the margin and with it. */
    @Span(3)
    OUTPUTS,
    @Span(3)
    PADDED,
    /** How many tiles the image takes. */
    @Span(3)
    TILES,
    /** Where the tiles of this launch start among all. */
    FIRST_TILE,
    /** The axis along which a window slides. */
    SLIDING_AXIS,
    /** How many outputs a thread slides over. */
    MOVES,

    BORDER,
    @Span(2)
    FILL,
    /** The sign bit of a narrow type, which turns its pixels into numbers of the same order that are not negative. */
    SIGN,
    AREA,
    /** Of {@code m} values, the result is at sorted position {@code m * NUMERATOR / DENOMINATOR}, which is {@code RANK} if all count. */
    NUMERATOR,
    DENOMINATOR,
    RANK,
    /** Whether NaNs are left out, and how many other values a window needs so as not to give NaN. */
    SKIPS_NAN,
    FEWEST_NUMBERS,
    /** How many {@link Stencil#runs} the window has. */
    RUNS,
    /** The bit of the ordinals that a level of a {@link WaveletTree} holds, and that level's place in the table. */
    BIT,
    LEVEL,
    /** Where the ordinals lie before a level is built, and where they go. */
    SOURCE,
    TARGET,
    /** How far each cell of a small window lies from its corner, or for {@link Runs} the pitch of each axis of the shape. */
    @Span(32)
    OFFSETS
}
