package io.winnow;

/** The ranks that equal keys get. The examples are the ranks of {@code [10, 20, 20, 30]}. */
public enum Ranking {
    /** In the order in which they stand: {@code [0, 1, 2, 3]}. */
    ORDINAL,
    /** The least of their ordinal ranks: {@code [0, 1, 1, 3]}. */
    MIN,
    /** The greatest of their ordinal ranks: {@code [0, 2, 2, 3]}. */
    MAX,
    /** The number of distinct keys before them: {@code [0, 1, 1, 2]}. */
    DENSE,
    /** The mean of their ordinal ranks, as {@code FLOAT64}: {@code [0, 1.5, 1.5, 3]}. */
    AVERAGE
}
