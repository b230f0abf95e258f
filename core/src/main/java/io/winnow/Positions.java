package io.winnow;

/** What the positions of an argsort, a top-k, a search or an {@link Summaries#argMin} count from. */
public enum Positions implements Option {
    /** The start of the column, ready for a gather. The default. */
    IN_COLUMN,
    /** The start of each segment, as NumPy counts along an axis. */
    IN_SEGMENT
}
