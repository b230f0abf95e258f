package io.winnow.formats.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the cells that Winnow makes, as against the rows that it copies, as CSV or TSV. A null is an empty cell and an
 * empty string is {@code ""}. Rows are buffered until {@link #flush}, and the writer underneath is never closed.
 */
public final class CellWriter implements Flushable {
    /** A spreadsheet runs a cell that starts with one of these as a formula. */
    private static final String FORMULA_STARTS = "=+-@";

    /** Quotes tell blank text from a null. */
    private static final QuoteStrategy QUOTE_BLANK_TEXT = new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int column) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int column, String value) {
            return value.isBlank();
        }
    };

    private final CsvWriter csv;
    private final boolean rawText;
    private final List<@Nullable String> row = new ArrayList<>();

    /**
     * A writer of rows.
     *
     * @param lineEnd a line feed, a carriage return, or both
     * @param rawText whether text is written as it is, even where a spreadsheet would run it
     */
    public CellWriter(Writer out, char separator, String lineEnd, boolean rawText) {
        this.rawText = rawText;
        csv = CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.of(lineEnd))
                .quoteStrategy(QUOTE_BLANK_TEXT)
                .build(out);
    }

    /** Adds the user's text, such as a label or a column's name, with a {@code '} in front if it looks like a formula. */
    public void text(@Nullable String text) {
        row.add(text == null ? null : defused(text, rawText));
    }

    /** Text as {@link #text} writes it, before any quotes. */
    public static String defused(String text, boolean rawText) {
        return !rawText && !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }

    /** Adds a number, a date or another value that is not text, and whose sign must therefore stay as it is. */
    public void value(@Nullable String value) {
        row.add(value);
    }

    public void endRow() throws IOException {
        // A null alone would make a blank line, which most readers skip.
        if (row.size() == 1 && row.getFirst() == null) {
            row.set(0, "");
        }
        try {
            csv.writeRecord(row);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        row.clear();
    }

    @Override
    public void flush() throws IOException {
        csv.flush();
    }
}
