package io.winnow;

/** Where nulls go in an order, whatever its direction. They all tie. */
public enum Nulls implements Option {
    /** The default. */
    LAST,
    FIRST
}
