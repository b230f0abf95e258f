package io.winnow;

/**
 * How a scan or a reduce combines values.
 *
 * <p>Sums and products of integers and booleans are 64 bits wide ({@code UINT64} for unsigned types, otherwise {@code
 * INT64}) and wrap as Java's do. Those of floats keep their type, but are accumulated in double precision.
 */
public enum Reduction {
    /** 0 for no values. */
    SUM,
    /** 1 for no values. */
    PRODUCT,
    /** The first value in ascending order, so NaN only if all are. Null for no values. */
    MIN,
    /** The last value in ascending order, so NaN if any is. Null for no values. */
    MAX
}
