package io.winnow.formats.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import io.winnow.formats.csv.CsvLayout.Header;
import io.winnow.formats.file.InputFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one pass over a CSV file. It notes where each row lies, collects the cells of some columns, and checks each row's
 * shape. FastCSV tells only the line on which a record starts, so the scanner follows it through the bytes line by line.
 */
final class CsvScanner extends CsvCallbackHandler<CsvScanner> {
    private static final int LINES_PER_REPORT = 1 << 16;

    private final InputFile file;
    private final TextFile text;
    private final CsvLayout layout;
    private final CsvRows rows;
    private final boolean quotesAreCertain;
    private final DoubleConsumer progress;
    private final @Nullable Cells[] cellsByColumn;
    private final Cells[] collected;

    // These describe the record that is being read.
    private long line = 1;
    private long position;
    private int width;
    private int extent;
    private boolean quoted;
    private boolean isRow;
    private boolean isText = true;

    private long lastRecordLine;
    private long remarksStart = -1;

    // These are the first rows of some shapes, or -1. A fault counts only if its row is not in the footer.
    private int firstShortRow = -1;
    private int firstPaddedRow = -1;
    private boolean someRowEndsInNull;
    private int faultyRow = -1;
    private String fault = "";

    /**
     * A scanner that fills {@code rows} and {@code cells}.
     *
     * @param quotesAreCertain whether the user has said that quotes enclose cells
     */
    CsvScanner(CsvRows rows, Map<Integer, Cells> cells, boolean quotesAreCertain, DoubleConsumer progress) {
        this.rows = rows;
        this.quotesAreCertain = quotesAreCertain;
        this.progress = progress;
        file = rows.file();
        text = rows.text();
        layout = rows.layout();
        position = text.start();
        cellsByColumn = IntStream.range(0, layout.width()).mapToObj(cells::get).toArray(Cells[]::new);
        collected = cells.values().toArray(Cells[]::new);
    }

    void scan() throws IOException {
        // The two line ends that are added make a blank line, unless a quote that is never closed swallows them.
        try (CsvReader<CsvScanner> records =
                layout.dialect().parser().build(this, text.reader(text.start(), text.size(), 2))) {
            records.forEach(_ -> {});
        } catch (CsvParseException e) {
            String reason = CsvDialect.explain(e, text.lineAt(position));
            throw new IOException("%s, line %d: %s".formatted(file, line, reason), e);
        }
        if (lastRecordLine <= rows.lineCount()) {
            String reason = CsvDialect.blameBackslashOr(
                    "a quote is never closed; " + CsvDialect.NO_QUOTES_ADVICE,
                    text.lineAt(text.startOfLine(lastRecordLine)));
            throw new IOException("%s, line %d: %s".formatted(file, lastRecordLine, reason));
        }
    }

    /** Whether a row before this one has too few cells. */
    boolean hasShortRowBefore(int row) {
        return firstShortRow >= 0 && firstShortRow < row;
    }

    /** Refuses the first row that is damaged, once the footer has been set aside. */
    void requireSoundRows() throws IOException {
        // Where other rows end in an empty cell, a stray separator makes a row that looks merely padded.
        if (firstPaddedRow >= 0 && someRowEndsInNull) {
            noteFault(firstPaddedRow, tooManyCells());
        }
        if (faultyRow >= 0 && faultyRow < rows.count()) {
            String reason = CsvDialect.blameBackslashOr(fault, text.lineAt(rows.start(faultyRow)));
            throw new IOException(rows.place(faultyRow) + ": " + reason);
        }
    }

    @Override
    protected void beginRecord(long startingLine) {
        long previousLine = line;
        for (; line < startingLine; line++) {
            position = text.nextLine(position);
        }
        if (isRow) {
            endRow(line - previousLine);
        } else if (previousLine <= layout.lastHeadLine()) {
            rows.endHead(position);
        }
        width = 0;
        extent = 0;
        quoted = false;
        isRow = false;
        isText = true;
        if (line % LINES_PER_REPORT == 0) {
            progress.accept((double) line / rows.lineCount());
        }
    }

    @Override
    protected void addField(char[] chars, int from, int length, boolean isQuoted) {
        int first = from;
        int end = from + length;
        while (first < end && chars[first] <= ' ') {
            first++;
        }
        while (first < end && chars[end - 1] <= ' ') {
            end--;
        }
        Cells cells = width < cellsByColumn.length && isInBody() ? cellsByColumn[width] : null;
        width++;
        extent = first < end ? width : extent;
        quoted |= isQuoted;
        if (cells != null) {
            try {
                cells.append(chars, first, end);
            } catch (CharacterCodingException _) {
                isText = false;
            }
        }
    }

    /** In a file of one column a blank line is an empty cell. In any other it is no row. */
    @Override
    protected CsvScanner buildRecord() {
        lastRecordLine = line;
        boolean isBlank = width <= 1 && extent == 0 && !quoted;
        if (!isInBody() || (isBlank && layout.width() > 1)) {
            return this;
        } else if (isRemark()) {
            remarksStart = remarksStart < 0 ? position : remarksStart;
            for (Cells cells : collected) {
                cells.truncate(cells.count());
            }
            return this;
        }
        isRow = true;
        checkShape(rows.count());
        rows.beginRow(position, remarksStart, width);
        remarksStart = -1;
        for (Cells cells : collected) {
            cells.endCell();
        }
        return this;
    }

    @Override
    protected void terminate() {
        rows.endBody(remarksStart >= 0);
    }

    private boolean isInBody() {
        return line > layout.lastHeadLine() && line <= rows.lineCount();
    }

    private boolean isRemark() {
        return layout.width() > 1
                && text.at(position) == '#'
                && layout.dialect().split(text.lineAt(position)).isRemark(layout.width());
    }

    private void checkShape(int row) {
        if (!isText) {
            noteFault(row, "it is not text in %s; give the file's --encoding".formatted(text.encoding()));
        } else if (extent > layout.width()) {
            noteFault(row, tooManyCells());
        } else if (width > layout.width()) {
            firstPaddedRow = firstPaddedRow < 0 && extent == layout.width() ? row : firstPaddedRow;
        } else if (width == layout.width()) {
            someRowEndsInNull |= extent < width && extent > 0;
        } else if (layout.header() == Header.ONE_SHORT) {
            noteFault(
                    row,
                    "it has too few cells, since the other rows start with a name that the header has no cell for");
        } else if (firstShortRow < 0) {
            firstShortRow = row;
        }
    }

    private String tooManyCells() {
        return "it has more cells than the %d of the %s; quote any cell that holds %s, or if that is not the separator, give --separator"
                .formatted(
                        layout.width(),
                        layout.header() == Header.NONE ? "first rows" : "header",
                        layout.dialect().separatorName());
    }

    /** A row's end is known only when the next record starts. */
    private void endRow(long lineCount) {
        int row = rows.count() - 1;
        rows.endRow(position);
        boolean mayHaveSwallowedSeparators =
                lineCount > 1 || (width < layout.width() && layout.dialect().separator() == '\t');
        if (quoted && !quotesAreCertain && mayHaveSwallowedSeparators && isWholeWithoutQuotes(row)) {
            noteFault(
                    row,
                    "its quotes join cells that would make whole rows without them; %s, and if not, give --quotes"
                            .formatted(CsvDialect.NO_QUOTES_ADVICE));
        }
    }

    /**
     * Whether each line of a row would be a whole row if its quotes were plain characters. An address of two lines with a
     * comma in the second is so by chance, so outside TSV the lines must also have numbers in the same column.
     */
    private boolean isWholeWithoutQuotes(int row) {
        String record = text.read(rows.start(row), position);
        List<CsvLine> lines = record.lines()
                .filter(physical -> !physical.isEmpty())
                .map(layout.dialect()::split)
                .toList();
        // Only a program that quotes cells doubles the quotes within them.
        return layout.width() > 1
                && !record.contains("\"\"")
                && (lines.size() > 1 || width < layout.width())
                && lines.stream().allMatch(physical -> physical.width() == layout.width())
                && (layout.dialect().separator() == '\t'
                        || IntStream.range(0, layout.width())
                                .anyMatch(column -> lines.stream()
                                        .map(physical -> physical.cell(column))
                                        .allMatch(cell -> CsvLine.isValue(cell) && !cell.contains("\""))));
    }

    private void noteFault(int row, String reason) {
        if (faultyRow < 0 || row < faultyRow) {
            faultyRow = row;
            fault = reason;
        }
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return width;
    }

    @Override
    protected void setComment(char[] chars, int from, int length) {}

    @Override
    protected void setEmpty() {}
}
