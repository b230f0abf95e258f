package io.winnow.cli;

import io.winnow.ColumnType;

/** One way to take the cells of a column as values. */
sealed interface Reading permits Numbers, Dates {
    /** What it takes a cell for, as in "is not a number". */
    String noun();

    /** The {@code --type} that asks for it. */
    CellType option();

    /** A type of 64 bits. */
    ColumnType type();

    /** Puts a cell's bits at its row, or returns false if it cannot be read this way. */
    boolean read(Cells cells, int row, long[] bits);
}
