package io.winnow.formats.csv;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.formats.csv.cell.CellType;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.table.CellWriter;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSV or TSV file. Only the cells of the columns asked for are parsed, and rows are written as the bytes they were. */
public final class CsvTable implements TableFile {
    /**
     * How the work is done and told.
     *
     * @param target the format that the user wants in place of the input's, if any
     * @param note takes what the user should know of the file
     */
    public record Setting(
            @Nullable TableFormat target, Backend backend, DoubleConsumer progress, Consumer<String> note) {}

    private static final long LARGE = 1 << 26;

    private final InputFile file;
    private final CsvOptions options;
    private final Request request;
    private final Setting setting;
    private final TextFile text;
    private final CsvLayout layout;
    private final CsvRows rows;
    private final Map<Integer, CellType> declared = new HashMap<>();
    private final Map<Integer, Cells> cells = new HashMap<>();
    private final Map<Integer, ColumnReader.Key> keys = new HashMap<>();
    private final Map<Integer, Spelling> spellings = new HashMap<>();
    private final IntFunction<String> places;

    /** @param places names the file and line that a row came from, if that is not this file */
    CsvTable(
            InputFile file,
            TableFormat format,
            CsvOptions options,
            Request request,
            Setting setting,
            @Nullable IntFunction<String> places)
            throws IOException {
        this.file = file;
        this.options = options;
        this.request = request;
        this.setting = setting;
        rows = unscanned(file, format, options, request);
        text = rows.text();
        layout = rows.layout();
        this.places = places == null ? rows::place : places;
        options.types().forEach((name, type) -> declared.put(column(name), type));
        columns(request.all()).forEach(column -> cells.put(column, new Cells(rows.capacity(), text)));
        scan(rows, cells, options, request, setting.progress);
        readKeys();
    }

    /** Finds the rows of a file, and keeps none of their cells. */
    static CsvRows index(InputFile file, CsvOptions options, Request request, DoubleConsumer progress)
            throws IOException {
        CsvRows rows = unscanned(file, TableFormat.of(file), options, request);
        scan(rows, Map.of(), options, request, progress);
        return rows;
    }

    private static CsvRows unscanned(InputFile file, TableFormat format, CsvOptions options, Request request)
            throws IOException {
        TextFile text = new TextFile(file, options.encoding());
        return new CsvRows(
                file, text, new CsvSniffer(file, text, options.separators(format), options, request.all()).layout());
    }

    private static void scan(
            CsvRows rows, Map<Integer, Cells> cells, CsvOptions options, Request request, DoubleConsumer progress)
            throws IOException {
        List<Integer> wanted = request.all().stream()
                .map(name -> Names.indexOf(rows.layout().names(), name, rows.file()))
                .toList();
        CsvScanner scanner = new CsvScanner(rows, cells, options.quotes(), progress);
        scanner.scan();
        if (options.footer() != null && options.footer() > rows.count()) {
            throw new WrongCall(
                    "--footer is %d, but %s has %d rows".formatted(options.footer(), rows.file(), rows.count()));
        }
        rows.startFooterAt(
                options.footer() != null
                        ? rows.count() - options.footer()
                        : new CsvFooter(rows, wanted.contains(0), scanner::hasShortRowBefore)
                                .firstRow(!request.groups().isEmpty()));
        scanner.requireSoundRows();
        cells.values().forEach(column -> column.truncate(rows.count()));
    }

    /** The keys are made one at a time, and each one's cells are let go unless a summary will need them. */
    private void readKeys() throws IOException {
        Set<Integer> sorting = columns(request.keys());
        Set<Integer> grouping = columns(request.groups());
        Set<Integer> natural = columns(request.natural());
        for (int column : columns(Stream.concat(request.groups().stream(), request.keys().stream())
                .toList())) {
            keys.put(
                    column,
                    natural.contains(column)
                            ? reader(column).naturalKey()
                            : reader(column).key(sorting.contains(column), grouping.contains(column)));
            if (request.values().isEmpty()) {
                cells.remove(column);
            }
            if (text.size() > LARGE) {
                // The collector would rather grow the heap than free the few large arrays that a key leaves behind.
                System.gc();
            }
        }
    }

    private Set<Integer> columns(List<String> names) {
        return names.stream().map(this::column).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private int column(String name) {
        return Names.indexOf(layout.names(), name, file);
    }

    private Cells cells(int column) {
        return Objects.requireNonNull(cells.get(column));
    }

    private ColumnReader reader(int column) {
        // A file of one column has no separator, and so gives no more hint of its decimal mark than TSV does.
        char separator = layout.dialect().separator();
        CsvColumn described = new CsvColumn(
                layout.names().get(column).strip(),
                cells(column),
                layout.width() == 1 && separator != ',' && options.separator() == null ? '\t' : separator,
                declared.get(column),
                options.nulls(),
                places);
        return new ColumnReader(described, Backend.CPU.withThreads(setting.backend.threads()), setting.note);
    }

    @Override
    public Column key(String name) {
        return Objects.requireNonNull(keys.get(column(name))).column();
    }

    @Override
    public Measure measure(String name) throws IOException {
        ColumnReader.Values values = reader(column(name)).values();
        spellings.put(column(name), values.spelling());
        return values.measure();
    }

    @Override
    public List<String> names() {
        return layout.names().stream().map(String::strip).toList();
    }

    @Override
    public String spelling(String name) {
        return layout.names().get(column(name)).strip();
    }

    @Override
    public void writeRows(int[] order, OutputStream out, DoubleConsumer progress) throws IOException {
        rows.write(order, true, sink(out), progress);
    }

    @Override
    public void writeSelection(int[] selected, OutputStream out, DoubleConsumer progress) throws IOException {
        rows.write(selected, false, sink(out), progress);
    }

    @Override
    public void writeExtended(List<Result> added, OutputStream out, DoubleConsumer progress) throws IOException {
        char separator = layout.dialect().separator();
        List<String> headings = new ArrayList<>();
        for (Result result : added) {
            headings.add(heading(result.name()));
        }
        List<IntFunction<@Nullable String>> columns =
                added.stream().map(this::cellsOf).toList();
        rows.writeExtended(
                headings,
                row -> columns.stream()
                        .map(column -> Objects.requireNonNullElse(column.apply(row), ""))
                        .map(cell -> cell.indexOf(separator) < 0 ? cell : '"' + cell + '"')
                        .toList(),
                sink(out),
                progress);
    }

    private String heading(String name) throws IOException {
        StringWriter heading = new StringWriter();
        CellWriter csv = new CellWriter(heading, layout.dialect().separator(), "\n", request.rawText());
        csv.text(name);
        csv.endRow();
        csv.flush();
        return layout.dialect().quotes()
                ? heading.toString().stripTrailing()
                : CellWriter.defused(name, request.rawText());
    }

    private IntFunction<@Nullable String> cellsOf(Result result) {
        Spelling spelling = Objects.requireNonNull(spellings.get(column(result.of())));
        return row -> result.values().isNull(row) ? null : spelling.of(result.values(), row);
    }

    private TextFile.Sink sink(OutputStream out) throws IOException {
        return outputSeparator() == layout.dialect().separator()
                ? text.sink(out)
                : new CsvConverter(layout.dialect(), outputSeparator(), rows.lineEnd(), text.sink(out));
    }

    /** TSV means tabs. CSV means whatever else the file has, since much of the world writes it with semicolons. */
    private char outputSeparator() {
        char own = layout.dialect().separator();
        return setting.target == TableFormat.TSV ? '\t' : setting.target == TableFormat.CSV && own == '\t' ? ',' : own;
    }

    @Override
    public void writeSummary(Summary summary, OutputStream out) throws IOException {
        CellWriter csv = new CellWriter(text.writer(out), outputSeparator(), rows.lineEnd(), request.rawText());
        request.groups().stream().map(this::spelling).forEach(csv::text);
        summary.results().stream().map(Result::name).forEach(csv::text);
        csv.endRow();
        List<Integer> groups = request.groups().stream().map(this::column).toList();
        List<IntFunction<@Nullable String>> results =
                summary.results().stream().map(this::cellsOf).toList();
        for (int i = 0; i < summary.length(); i++) {
            for (int column : groups) {
                writeLabel(column, summary.rows()[i], csv);
            }
            for (IntFunction<@Nullable String> result : results) {
                csv.value(result.apply(i));
            }
            csv.endRow();
        }
        csv.flush();
    }

    private void writeLabel(int column, int row, CellWriter csv) {
        ColumnReader.Key key = Objects.requireNonNull(keys.get(column));
        String label = key.column().isNull(row) ? null : cells(column).get(row);
        if (key.isText()) {
            csv.text(label);
        } else {
            csv.value(label);
        }
    }

    @Override
    public void close() {}
}
