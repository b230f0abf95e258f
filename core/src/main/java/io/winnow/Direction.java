package io.winnow;

/** Which way a sort goes. */
public enum Direction implements Option {
    /** Least first, NaN last. The default. */
    ASCENDING,
    /** NaN first, then the greatest. Equal keys still keep their order. */
    DESCENDING
}
