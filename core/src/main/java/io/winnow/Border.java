package io.winnow;

/** What a window sees beyond the edges of {@code a b c d}. The names are those of {@code scipy.ndimage}. */
public enum Border {
    /** {@code c b a | a b c d | d c b}. The default. */
    REFLECT,
    /** {@code d c b | a b c d | c b a}. */
    MIRROR,
    /** {@code a a a | a b c d | d d d}. */
    NEAREST,
    /** {@code b c d | a b c d | a b c}. */
    WRAP,
    /** The window's fill value, which is 0 unless set. */
    CONSTANT
}
