package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Table;
import io.winnow.formats.arrow.ArrowFile;
import io.winnow.formats.csv.CsvTable;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.npy.NpyTable;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands on tables share: their files, and the way from a file's columns to a table of the library's. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class TableCommand extends Subcommand {
    static final String KEYS =
            "Columns by name, or in .npy and with --no-header by number from 0, each with an optional :desc and :nulls-first.";

    @Parameters(index = "0", paramLabel = "IN", description = "CSV, TSV, Arrow or .npy; - is standard input.")
    Path in;

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "Where to write the result. It may be IN; - is standard output.")
    Path out;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description =
                    "What to write a table as: csv or tsv, and for Arrow also arrow or arrow-stream. The default follows the name of OUT, or else the input.")
    private @Nullable TableFormat to;

    @Option(
            names = "--raw-text",
            description =
                    "Write no ' before text that starts with =, +, - or @, although a spreadsheet may then run it.")
    private boolean rawText;

    @Mixin
    private TextOptions text;

    final TableFile open(InputFile input, TableFile.Request columns, Backend backend) throws IOException {
        TableFile.Request request = new TableFile.Request(columns.keys(), columns.groups(), columns.values(), rawText);
        TableFormat from = TableFormat.of(input);
        TableFormat target = to != null ? to : TableFormat.named(out).orElse(from);
        if (!from.gives(target) || InputFile.endsIn(out, "png|tiff?|jpe?g|parquet|xlsx?|json|gz|zip")) {
            throw new WrongCall("%s is %s, and cannot be written as %s"
                    .formatted(input, Words.of(from), to != null ? Words.of(to) : out));
        } else if (!from.isText() && !text.types.isEmpty()) {
            throw new WrongCall("--type is for CSV and TSV, but " + input + " has types of its own");
        }
        return switch (from) {
            case CSV, TSV ->
                new CsvTable(
                        input,
                        from,
                        text.toCsvOptions(),
                        request,
                        new CsvTable.Setting(
                                conversion(input), backend, progress().phase("reading"), this::note));
            case ARROW, ARROW_STREAM ->
                new ArrowFile(input, from, target, request, progress().phase("reading"));
            case NPY -> new NpyTable(input, request);
        };
    }

    /** The format that the user asks for. Files that are named alike have the same separator, whichever it is. */
    private @Nullable TableFormat conversion(InputFile input) {
        Optional<TableFormat> named = TableFormat.named(out);
        return to != null || named.equals(TableFormat.named(input)) ? to : named.orElse(null);
    }

    /** Reads the columns that the request compares. */
    static Table keys(TableFile file, TableFile.Request request) throws IOException {
        List<String> names = Stream.concat(request.groups().stream(), request.keys().stream())
                .distinct()
                .toList();
        Table table = Table.of(names.getFirst(), file.key(names.getFirst()));
        for (String name : names.subList(1, names.size())) {
            table = table.with(name, file.key(name));
        }
        return table;
    }

    /** A name of ours gives way to one of the user's, as in {@link io.winnow.Tables}. */
    static String nameBeside(List<String> taken, String name) {
        return taken.contains(name) ? nameBeside(taken, name + "_") : name;
    }

    /** The columns that the request compares, if any, and one more. */
    static Table withKeys(TableFile file, TableFile.Request request, String name, Column column) throws IOException {
        return request.groups().isEmpty()
                ? Table.of(name, column)
                : keys(file, request).with(name, column);
    }
}
