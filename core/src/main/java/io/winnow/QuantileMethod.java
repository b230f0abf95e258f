package io.winnow;

/**
 * The nine sample quantiles of Hyndman and Fan (1996), numbered as in R, and NumPy's four others. Each finds a position among {@code n} sorted
 * values, counted from 1, and interpolates between the two beside it.
 */
public enum QuantileMethod implements Option {
    /** {@code nq}, rounded up. NumPy's {@code inverted_cdf}. */
    R1,
    /** As {@link #R1}, but halfway to the next value if {@code nq} is whole. */
    R2,
    /** {@code nq}, rounded to the nearest position, or to the even one of two. */
    R3,
    /** {@code nq}. */
    R4,
    /** {@code nq + 1/2}. */
    R5,
    /** {@code (n + 1)q}. */
    R6,
    /** {@code (n - 1)q + 1}. The default, as in R and NumPy, and SQL's {@code percentile_cont}. */
    R7,
    /** {@code (n + 1/3)q + 1/3}. */
    R8,
    /** {@code (n + 1/4)q + 3/8}. */
    R9,
    /** The position of {@link #R7}, rounded down. */
    LOWER,
    /** The position of {@link #R7}, rounded up. */
    HIGHER,
    /** The nearest position to that of {@link #R7}. Of two it takes the one that is even when counted from 0. */
    NEAREST,
    /** Halfway between {@link #LOWER} and {@link #HIGHER}. */
    MIDPOINT
}
