package io.winnow.cli;

/** What {@code --type} can say of a column. */
enum CellType {
    INTEGER,
    /** With whichever decimal mark fits. */
    DECIMAL,
    DECIMAL_POINT,
    DECIMAL_COMMA,
    /** With day, month and year in whichever order fits, and with or without a time. */
    DATE,
    DMY,
    MDY,
    YMD,
    TIME,
    TEXT
}
