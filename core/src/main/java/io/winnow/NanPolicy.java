package io.winnow;

/** What a window does with NaN. */
public enum NanPolicy {
    /** NaN is a value, greater than all others. The default. */
    LAST,
    /** A window that holds a NaN gives NaN. */
    PROPAGATE,
    /**
     * NaN is left out. Among the {@code m} other values of a window of {@code n}, the median is position {@code m / 2}
     * and rank {@code r} becomes {@code r * m / n}. A window of nothing else gives NaN.
     */
    IGNORE
}
