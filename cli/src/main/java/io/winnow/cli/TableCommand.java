package io.winnow.cli;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Table;
import io.winnow.formats.arrow.ArrowFile;
import io.winnow.formats.csv.CsvParts;
import io.winnow.formats.csv.CsvPreview;
import io.winnow.formats.csv.CsvTable;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.file.ScratchFile;
import io.winnow.formats.npy.Npy;
import io.winnow.formats.npy.NpyPreview;
import io.winnow.formats.npy.NpyTable;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands on tables share: their files, and the way from a file's columns to a table of the library's. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class TableCommand extends FileCommand {
    static final String KEYS =
            "Columns by name, or in .npy and with --no-header by number from 0, each with an optional :desc, :nulls-first and :natural, which puts file2 before file10.";

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description =
                    "What to write a table as: csv or tsv, and for Parquet and Arrow also parquet, arrow or arrow-stream. The default follows the name of OUT, or else the input.")
    private @Nullable TableFormat to;

    @Option(
            names = "--raw-text",
            description =
                    "Write no ' before text that starts with =, +, - or @, although a spreadsheet may then run it.")
    private boolean rawText;

    @Mixin
    private TextOptions text;

    @Override
    public final boolean takes(Path file) {
        return TableFormat.named(file).isPresent();
    }

    @Override
    public final boolean joins(Path file) {
        return !InputFile.endsIn(file, "npy");
    }

    @Override
    public final String outputName(Path file) {
        String name = String.valueOf(file.getFileName());
        return to == null
                ? name
                : name.replaceFirst(
                        "(?i)(\\.[a-z]+)?(?<!\\.gz|\\.zstd?)(?<compression>\\.gz|\\.zstd?)?$",
                        "." + to.ending() + "${compression}");
    }

    final Optional<TableFormat> requestedFormat() {
        return Optional.ofNullable(to);
    }

    /** A group's column may have the suffix {@code :natural}, as a key may. */
    final TableFile.Request request(List<Names.SortKey> keys, List<String> per, List<String> values, Job job) {
        UnaryOperator<String> bare = group -> group.replaceFirst("(?i):\\s*natural\\s*$", "");
        List<String> natural = Stream.concat(
                        keys.stream()
                                .filter(Names.SortKey::natural)
                                .map(key -> key.key().column()),
                        per.stream()
                                .filter(group -> !bare.apply(group).equals(group))
                                .map(bare))
                .toList();
        return new TableFile.Request(
                keys.stream().map(key -> key.key().column()).toList(),
                per.stream().map(bare).toList(),
                values,
                natural,
                rawText || isShown(job));
    }

    final TableFile open(TableInputs inputs, TableFile.Request request, Job job, Backend backend) throws IOException {
        InputFile input = inputs.first();
        TableFormat from = TableFormat.of(input);
        Optional<TableFormat> asked =
                isShown(job) && from != TableFormat.NPY ? Optional.of(TableFormat.TSV) : requestedFormat();
        TableFormat target = asked.or(() -> TableFormat.named(job.out())).orElse(from);
        if (!from.gives(target) || InputFile.endsIn(job.out(), "png|tiff?|jpe?g|xlsx?|json|zip|bz2|xz")) {
            throw new WrongCall("%s is %s, and cannot be written as %s: it can be written as %s"
                    .formatted(
                            input,
                            Words.of(from),
                            to != null ? Words.of(to) : job.out(),
                            Stream.of(TableFormat.values())
                                    .filter(from::gives)
                                    .map(Words::of)
                                    .collect(Collectors.joining(", "))));
        } else if (!from.isText() && !text.types.isEmpty()) {
            throw new WrongCall("--type is for CSV and TSV, but " + input + " has types of its own");
        }
        return switch (from) {
            case CSV, TSV ->
                CsvParts.read(
                        inputs.all(),
                        text.toCsvOptions(),
                        request,
                        new CsvTable.Setting(
                                asked.or(() -> conversion(input, job.out())).orElse(null),
                                backend,
                                progress().phase("reading"),
                                this::note));
            case ARROW, ARROW_STREAM, PARQUET ->
                new ArrowFile(inputs.all(), target, request, progress().phase("reading"));
            case NPY -> new NpyTable(input, request);
        };
    }

    /** The format that the output's name asks for. Files that are named alike have the same separator, whichever it is. */
    private static Optional<TableFormat> conversion(InputFile input, Path out) {
        return TableFormat.named(out).filter(named -> !Optional.of(named).equals(TableFormat.named(input)));
    }

    /** Whether the output is for a person to read. */
    private boolean isShown(Job job) {
        return to == null && job.out().toString().equals("-") && Terminal.showsOutput();
    }

    final void write(Job job, OutputFile output, OutputFile.Content content) throws IOException {
        if (!isShown(job)) {
            output.write(content);
            return;
        }
        try (ScratchFile whole = new ScratchFile()) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(whole.path()))) {
                content.writeTo(out);
            }
            try (InputFile written = new InputFile(whole.path())) {
                progress().clear();
                out().print(AlignedTable.of(
                        Npy.is(written) ? NpyPreview.of(written) : CsvPreview.of(written, text.toCsvOptions())));
            }
        }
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

    /** Refuses a column that is named twice, in whichever spelling. */
    static void requireDistinct(TableFile file, List<String> of) {
        if (of.stream().map(file::spelling).distinct().count() < of.size()) {
            throw new WrongCall("--of has a column twice: " + String.join(",", of));
        }
    }

    /** The columns that the request compares, if any, and one more. */
    static Table withKeys(TableFile file, TableFile.Request request, String name, Column column) throws IOException {
        return request.groups().isEmpty()
                ? Table.of(name, column)
                : keys(file, request).with(name, column);
    }
}
