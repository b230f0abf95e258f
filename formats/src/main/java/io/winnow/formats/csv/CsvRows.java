package io.winnow.formats.csv;

import io.winnow.Shape;
import io.winnow.formats.file.InputFile;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts of a CSV file lie, so that they can be copied in another order. The head is the title and the header, the
 * body is the rows, and the footer is any totals and notes below them. A remark between rows belongs to the row below it.
 */
final class CsvRows {
    private static final int ROWS_PER_BLOCK = 1024;
    private static final int BYTES_PER_BLOCK = 1 << 16;
    private static final byte[] NOTHING = {};

    private final InputFile file;
    private final TextFile text;
    private final CsvLayout layout;
    private final long lineCount;
    private final long[] starts;
    private final int[] lengths;
    private final Map<Integer, Long> remarkStarts = new HashMap<>();

    /** How many cells each row has more than the layout, once a row has another number. */
    private int @Nullable [] surpluses;

    private int count;
    private long headEnd;
    private boolean hasFooter;

    /** An index with no rows, for a {@link CsvScanner} to fill. */
    CsvRows(InputFile file, TextFile text, CsvLayout layout) throws IOException {
        this.file = file;
        this.text = text;
        this.layout = layout;
        lineCount = text.linesBefore(text.size());
        if (lineCount > Shape.MAX_LENGTH) {
            throw new IOException("%s has %d lines, and the limit is %d".formatted(file, lineCount, Shape.MAX_LENGTH));
        }
        starts = new long[(int) (lineCount - layout.lastHeadLine())];
        lengths = new int[starts.length];
        headEnd = text.start();
    }

    InputFile file() {
        return file;
    }

    TextFile text() {
        return text;
    }

    CsvLayout layout() {
        return layout;
    }

    long lineCount() {
        return lineCount;
    }

    /** The most rows that the file can have. */
    int capacity() {
        return starts.length;
    }

    int count() {
        return count;
    }

    void endHead(long position) {
        headEnd = position;
    }

    /** Adds a row, with the remarks above it unless their start is negative. */
    void beginRow(long position, long remarksStart, int width) {
        if (width != layout.width()) {
            surpluses = surpluses == null ? new int[starts.length] : surpluses;
            surpluses[count] = Math.max(width, 1) - layout.width();
        }
        if (remarksStart >= 0) {
            remarkStarts.put(count, remarksStart);
        }
        starts[count++] = position;
    }

    void endRow(long position) {
        lengths[count - 1] = Math.toIntExact(position - starts[count - 1]);
    }

    void endBody(boolean remarksFollow) {
        hasFooter = remarksFollow;
    }

    /** Takes the rows from one on as the footer. */
    void startFooterAt(int row) {
        hasFooter |= row < count;
        count = row;
    }

    long start(int row) {
        return starts[row];
    }

    /** Where the row before this one ends, or else the head. */
    private long endBefore(int row) {
        return row == 0 ? headEnd : starts[row - 1] + lengths[row - 1];
    }

    boolean followsBlankLine(int row) {
        return endBefore(row) < starts[row] || (row > 0 && isBlank(row - 1));
    }

    /** Whether all the cells of a row are empty. */
    boolean isBlank(int row) {
        return LongStream.range(starts[row], starts[row] + lengths[row])
                .mapToInt(text::at)
                .allMatch(c -> c <= ' ' || c == layout.dialect().separator());
    }

    CsvLine line(int row) {
        return lines(row, row + 1).findFirst().orElseThrow();
    }

    /** Parses a range of the rows again, with any blank lines and remarks between them. */
    Stream<CsvLine> lines(int from, int to) {
        return layout.dialect().lines(text, starts[from], endBefore(to));
    }

    /** The file, and the line on which a row starts. */
    String place(int row) {
        return file + ", line " + (text.linesBefore(starts[row]) + 1);
    }

    /** That of the head or the first line, or else a line feed. */
    String lineEnd() {
        String end = text.lineEndBefore(Math.max(headEnd, text.nextLine(text.start())));
        return end.isEmpty() ? "\n" : end;
    }

    /**
     * Writes the head, some rows and the footer, all as they are in the file.
     *
     * @param whole whether these are all the rows. The footer speaks of all, so otherwise only a closing fence is kept of it.
     */
    void write(int[] rows, boolean whole, TextFile.Sink sink, DoubleConsumer progress) throws IOException {
        Copier out = new Copier(sink);
        out.copy(text.start(), headEnd);
        // Looking a block of rows up before copying any lets their cache misses overlap.
        long[] from = new long[ROWS_PER_BLOCK];
        long[] to = new long[ROWS_PER_BLOCK];
        for (int done = 0; done < rows.length; done += Math.min(ROWS_PER_BLOCK, rows.length - done)) {
            int block = Math.min(ROWS_PER_BLOCK, rows.length - done);
            for (int i = 0; i < block; i++) {
                int row = rows[done + i];
                from[i] = startWithRemarks(row);
                to[i] = starts[row] + lengths[row];
            }
            for (int i = 0; i < block; i++) {
                out.copy(from[i], to[i]);
            }
            progress.accept((double) done / rows.length);
        }
        if (hasFooter && whole) {
            out.copy(endBefore(count), text.size());
        } else if (hasFooter) {
            for (long line = endBefore(count); line < text.size(); line = text.nextLine(line)) {
                if (CsvFooter.isFence(text.lineAt(line))) {
                    out.copy(line, text.nextLine(line));
                }
            }
        }
        out.flush();
    }

    void writeHead(TextFile.Sink sink) throws IOException {
        Copier out = new Copier(sink);
        out.copy(text.start(), headEnd);
        out.flush();
    }

    /** Writes the rows, each with the remarks above it. */
    void writeBody(TextFile.Sink sink) throws IOException {
        Copier out = new Copier(sink);
        for (int row = 0; row < count; row++) {
            out.copy(startWithRemarks(row), starts[row] + lengths[row]);
        }
        out.flush();
    }

    private long startWithRemarks(int row) {
        return remarkStarts.isEmpty() ? starts[row] : remarkStarts.getOrDefault(row, starts[row]);
    }

    /**
     * Writes the whole file with more cells in the header and in each row. Rows that are short or padded are first given the header's width.
     *
     * @param cells gives a row's new cells as they are to be written, with any quotes
     */
    void writeExtended(List<String> names, IntFunction<List<String>> cells, TextFile.Sink sink, DoubleConsumer progress)
            throws IOException {
        Copier out = new Copier(sink);
        long ruleStart = layout.isRuled() ? text.startOfLine(layout.lastHeadLine()) : headEnd;
        if (layout.header() == CsvLayout.Header.NONE) {
            out.copy(text.start(), headEnd);
        } else {
            out.extend(text.start(), ruleStart, 0, names);
        }
        if (layout.isRuled()) {
            out.extend(ruleStart, headEnd, 0, Collections.nCopies(names.size(), "---"));
        }
        for (int row = 0; row < count; row++) {
            out.extend(
                    startWithRemarks(row),
                    starts[row] + lengths[row],
                    surpluses == null ? 0 : surpluses[row],
                    cells.apply(row));
            if (row % ROWS_PER_BLOCK == 0) {
                progress.accept((double) row / count);
            }
        }
        if (hasFooter) {
            out.copy(endBefore(count), text.size());
        }
        out.flush();
    }

    /** Gathers whole records into blocks, so that the sink never sees a part of a character or of a cell. */
    private final class Copier {
        private final TextFile.Sink sink;
        private final String missingLineEnd = text.lineEndBefore(text.size()).isEmpty() ? lineEnd() : "";
        private byte[] block = new byte[BYTES_PER_BLOCK];
        private int size;

        Copier(TextFile.Sink sink) {
            this.sink = sink;
        }

        void copy(long from, long to) throws IOException {
            add(from, to, to == text.size() && to > from ? missingLineEnd : "");
        }

        /** Copies lines, of which the last has so many empty cells too many, and adds cells to that. */
        void extend(long from, long to, int surplus, List<String> cells) throws IOException {
            char separator = layout.dialect().separator();
            String lineEnd = text.lineEndBefore(to);
            long end = Math.max(from, to - lineEnd.length());
            for (int dropped = 0; dropped < surplus; ) {
                dropped += text.at(--end) == separator ? 1 : 0;
            }
            add(
                    from,
                    end,
                    String.valueOf(separator).repeat(1 - Math.min(surplus, 0))
                            + String.join(String.valueOf(separator), cells)
                            + (lineEnd.isEmpty() ? missingLineEnd : lineEnd));
        }

        private void add(long from, long to, String after) throws IOException {
            int length = Math.toIntExact(to - from);
            byte[] ending = after.isEmpty() ? NOTHING : text.encode(after);
            int needed = length + ending.length;
            if (needed > block.length - size) {
                flush();
                block = needed > block.length ? new byte[needed] : block;
            }
            text.copy(from, length, block, size);
            System.arraycopy(ending, 0, block, size + length, ending.length);
            size += needed;
        }

        void flush() throws IOException {
            sink.write(block, size);
            size = 0;
        }
    }
}
