package io.winnow.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.winnow.Backend;
import io.winnow.Column;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A CSV or TSV file. Only the cells of the columns asked for are looked at, and rows are written as the bytes they were. */
final class CsvTable implements TableFile {
    /**
     * How the work is done and told.
     *
     * @param note takes what the user should know of the file
     */
    record Setting(Backend backend, DoubleConsumer progress, Consumer<String> note) {}

    private static final long LARGE = 1 << 26;

    private final InputFile file;
    private final TextOptions options;
    private final Request request;
    private final TextFile text;
    private final CsvLayout layout;
    private final CsvRows rows;
    private final Map<Integer, CellType> declared = new HashMap<>();
    private final Map<Integer, Cells> cells;
    private final Map<Integer, Column> keys = new HashMap<>();
    private char decimalMark = '.';

    CsvTable(InputFile file, List<Character> separators, TextOptions options, Request request, Setting setting)
            throws IOException {
        this.file = file;
        this.options = options;
        this.request = request;
        text = new TextFile(file, options.encoding);
        layout = CsvLayout.find(text, separators, !options.noQuotes, request.all())
                .orElseThrow(() -> new IOException(file + " has no header: it is empty"
                        + (text.size() > text.start() ? ", or its quotes need --no-quotes" : "")));
        options.types.forEach((name, type) -> declared.put(column(name), type));
        rows = new CsvRows(file, text, layout);
        cells = new HashMap<>(rows.read(columns(request.all()), setting.progress));
        Set<Integer> neededLater = columns(Stream.concat(request.groups().stream(), request.values().stream())
                .toList());
        Backend host = Backend.CPU.withThreads(setting.backend.threads());
        for (int column : columns(Stream.concat(request.groups().stream(), request.keys().stream())
                .toList())) {
            keys.put(column, judge(column).key(host, setting.note));
            if (!neededLater.contains(column)) {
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

    private CellJudge judge(int column) {
        return new CellJudge(new CellJudge.Subject(
                layout.names().get(column).strip(),
                cells(column),
                layout.separator(),
                declared.get(column),
                options.nulls,
                row -> file + ", line " + rows.lineOf(row)));
    }

    @Override
    public Column key(String name) {
        return Objects.requireNonNull(keys.get(column(name)));
    }

    @Override
    public Column numbers(String name) throws IOException {
        CellJudge.Verdict verdict = judge(column(name)).numbers();
        decimalMark = verdict.reading().option() == CellType.DECIMAL_COMMA ? ',' : '.';
        return verdict.values();
    }

    @Override
    public String spelling(String name) {
        return layout.names().get(column(name)).strip();
    }

    @Override
    public void writeRows(int[] order, OutputStream out, DoubleConsumer progress) throws IOException {
        try (TextFile.Output output = text.output(out)) {
            rows.write(order, output, progress);
        }
    }

    @Override
    public void writeSummary(Summary summary, OutputStream out) throws IOException {
        List<Cells> labels =
                request.groups().stream().map(name -> cells(column(name))).toList();
        List<Column> groups = request.groups().stream().map(this::key).toList();
        StringWriter line = new StringWriter();
        try (TextFile.Output output = text.output(out);
                CsvWriter csv = CsvWriter.builder()
                        .fieldSeparator(layout.separator())
                        .lineDelimiter(LineDelimiter.of(rows.lineEnd()))
                        .autoFlush(true)
                        .build(line)) {
            output.copy(0, (int) text.start());
            csv.writeRecord(
                    Stream.concat(request.groups().stream().map(this::spelling), summary.results().keySet().stream())
                            .toList());
            for (int i = 0; i < summary.length(); i++) {
                List<String> record = new ArrayList<>();
                for (int g = 0; g < labels.size(); g++) {
                    record.add(
                            groups.get(g).isNull(summary.rows()[i])
                                    ? ""
                                    : labels.get(g).get(summary.rows()[i]));
                }
                for (Column result : summary.results().values()) {
                    record.add(result.isNull(i) ? "" : Numbers.format(result.getDouble(i), decimalMark));
                }
                output.write(line.toString());
                line.getBuffer().setLength(0);
                csv.writeRecord(record);
            }
            output.write(line.toString());
        }
    }

    @Override
    public void close() {}
}
