package io.winnow.formats.csv;

import java.util.List;

/**
 * Where the table is in a CSV file, and what its columns are called.
 *
 * @param lastHeadLine the last line above the rows, counted from 1: the header, or a rule under it. It is 0 if the rows
 *     start at once.
 * @param names one for each cell of a row
 * @param isRuled whether a rule is drawn under the header
 */
record CsvLayout(CsvDialect dialect, long lastHeadLine, List<String> names, Header header, boolean isRuled) {
    enum Header {
        /** It has a name for each column. */
        FULL,
        /** It has no cell above the rows' names in the first column, as R writes it. */
        ONE_SHORT,
        /** The columns go by number. */
        NONE
    }

    int width() {
        return names.size();
    }
}
