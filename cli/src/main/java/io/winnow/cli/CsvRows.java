package io.winnow.cli;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import io.winnow.Shape;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Where each row of a CSV file lies. The one pass that finds them also collects the cells of some columns. */
final class CsvRows {
    private static final int BLOCK = 1024;

    private final InputFile file;
    private final TextFile text;
    private final CsvLayout layout;
    private final long lines;
    private final long[] starts;
    private final int[] lengths;
    private int count;
    private long headerEnd;

    CsvRows(InputFile file, TextFile text, CsvLayout layout) throws IOException {
        this.file = file;
        this.text = text;
        this.layout = layout;
        lines = text.linesBefore(text.size());
        if (lines > Shape.MAX_LENGTH) {
            throw new IOException("%s has %d lines, and the limit is %d".formatted(file, lines, Shape.MAX_LENGTH));
        }
        starts = new long[(int) (lines - layout.line())];
        lengths = new int[starts.length];
    }

    /** Reads the file, and returns the cells of the columns with these numbers. */
    Map<Integer, Cells> read(Set<Integer> columns, DoubleConsumer progress) throws IOException {
        Map<Integer, Cells> cells =
                columns.stream().collect(Collectors.toMap(column -> column, _ -> new Cells(starts.length, text)));
        Scan scan = new Scan(
                IntStream.range(0, layout.names().size())
                        .mapToObj(column -> Optional.ofNullable(cells.get(column)))
                        .toList(),
                progress);
        // The line ends that are added make a blank line, unless a quote that is never closed swallows them.
        try (CsvReader<Scan> records = layout.parser().build(scan, text.reader("\r\r"))) {
            records.forEach(_ -> {});
        } catch (CsvParseException e) {
            String reason = scan.surplus
                    ? "it has more cells than the %d of the header; if the separator is not %s, give --separator"
                            .formatted(layout.names().size(), Names.shown("" + layout.separator()))
                    : "a quoted cell does not end at a separator; if quotes are plain characters, give --no-quotes";
            throw new IOException("%s, line %d: %s".formatted(file, scan.line, reason), e);
        }
        if (scan.lastBuilt <= lines) {
            throw new IOException(
                    "%s, line %d: a quote is never closed; if quotes are plain characters, give --no-quotes"
                            .formatted(file, scan.lastBuilt));
        }
        return cells;
    }

    /** The line on which a row starts, counted from 1. */
    long lineOf(int row) {
        return text.linesBefore(starts[row]) + 1;
    }

    /** That of the header, or else a line feed. */
    String lineEnd() {
        String end = text.lineEndBefore(headerEnd);
        return end.isEmpty() ? "\n" : end;
    }

    /** Writes the title and the header, and then rows, all as they are in the file. */
    void write(int[] rows, TextFile.Output out, DoubleConsumer progress) throws IOException {
        copy(0, Math.toIntExact(headerEnd), out);
        // Looking a block of rows up before copying any lets their cache misses overlap.
        long[] from = new long[BLOCK];
        int[] length = new int[BLOCK];
        for (int done = 0; done < rows.length; done += Math.min(BLOCK, rows.length - done)) {
            int block = Math.min(BLOCK, rows.length - done);
            for (int i = 0; i < block; i++) {
                from[i] = starts[rows[done + i]];
                length[i] = lengths[rows[done + i]];
            }
            for (int i = 0; i < block; i++) {
                copy(from[i], length[i], out);
            }
            progress.accept((double) done / rows.length);
        }
    }

    private void copy(long from, int length, TextFile.Output out) throws IOException {
        out.copy(from, length);
        if (from + length == text.size() && text.lineEndBefore(text.size()).isEmpty()) {
            out.write(lineEnd());
        }
    }

    /** Follows the parser through the bytes, by the line on which it says that each record starts. */
    private final class Scan extends CsvCallbackHandler<Scan> {
        static final int LINES_PER_REPORT = 1 << 16;

        private final List<Optional<Cells>> columns;
        private final DoubleConsumer progress;
        private long line = 1;
        private long position = text.start();
        private long lastBuilt;
        private int fields;
        private boolean blank;
        private boolean surplus;

        /** Whether the last record was a row, whose length is known once the next record starts. */
        private boolean open;

        Scan(List<Optional<Cells>> columns, DoubleConsumer progress) {
            this.columns = columns;
            this.progress = progress;
        }

        @Override
        protected void beginRecord(long startingLine) {
            boolean endsHeader = line == layout.line();
            for (; line < startingLine; line++) {
                position = text.nextLine(position);
            }
            if (open) {
                lengths[count - 1] = Math.toIntExact(position - starts[count - 1]);
            }
            headerEnd = endsHeader ? position : headerEnd;
            open = false;
            fields = 0;
            blank = true;
            if (line % LINES_PER_REPORT == 0) {
                progress.accept((double) line / lines);
            }
        }

        @Override
        protected void addField(char[] chars, int from, int length, boolean quoted) {
            int first = from;
            int end = from + length;
            while (first < end && chars[first] <= ' ') {
                first++;
            }
            while (first < end && chars[end - 1] <= ' ') {
                end--;
            }
            blank &= fields == 0 && first == end && !quoted;
            if (isInBody() && first < end) {
                if (fields >= columns.size()) {
                    surplus = true;
                    throw new CsvParseException("too many cells");
                } else if (columns.get(fields).isPresent()) {
                    columns.get(fields).orElseThrow().append(chars, first, end);
                }
            }
            fields++;
        }

        /** In a file of one column a blank line is an empty cell. In any other it is no row. */
        @Override
        protected Scan buildRecord() {
            lastBuilt = line;
            open = isInBody() && (!blank || columns.size() == 1);
            if (open) {
                starts[count++] = position;
                for (int c = 0; c < columns.size(); c++) {
                    columns.get(c).ifPresent(Cells::endCell);
                }
            }
            return this;
        }

        private boolean isInBody() {
            return line > layout.line() && line <= lines;
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return fields;
        }

        @Override
        protected void setComment(char[] chars, int from, int length) {}

        @Override
        protected void setEmpty() {}
    }
}
