package io.winnow;

/** How a sort is done. Every algorithm gives the same result. */
public enum Algorithm implements Option {
    /** Follows the segment length: a network, then bitonic or merge, then radix. The default. */
    AUTO,
    /** Odd-even transposition. Its time is quadratic, so it refuses a segment of more than 4,096 elements. */
    ODD_EVEN,
    /** A bitonic network, for any length. */
    BITONIC,
    /** Least-significant-digit radix sort, for any length. */
    RADIX
}
