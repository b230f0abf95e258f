package io.winnow.cli;

import static io.winnow.Direction.ASCENDING;
import static io.winnow.Direction.DESCENDING;

import io.winnow.Algorithm;
import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Key;
import io.winnow.Node;
import io.winnow.Positions;
import io.winnow.Segments;
import io.winnow.Tables;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.file.OutputFile;
import io.winnow.formats.npy.Npy;
import io.winnow.formats.npy.NpyHeader;
import io.winnow.formats.npy.NpyTable;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "sort",
        description = "Sorts the rows of a table by some columns, a 1-D .npy array, or each row of a 2-D one.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SortCommand extends TableCommand {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--offsets",
            paramLabel = "F.npy",
            description = "Sort a 1-D array within the segments between these positions.")
    private @Nullable Path offsets;

    @Option(
            names = "--flags",
            paramLabel = "F.npy",
            description = "Sort a 1-D array within segments that start where these are true.")
    private @Nullable Path flags;

    @Option(names = "--by", split = ",", paramLabel = "KEY", description = KEYS)
    private List<String> by = new ArrayList<>();

    @Option(
            names = "--descending",
            description =
                    "The greatest first, and in an array NaN before them. With --by, for each key that is not :asc.")
    private boolean descending;

    @Option(
            names = "--algorithm",
            paramLabel = "ALGORITHM",
            description = "auto (the default), odd-even, bitonic or radix.")
    private Algorithm algorithm = Algorithm.AUTO;

    @Option(
            names = "--indices",
            description =
                    "Write the stable int32 permutation: within each row of a 2-D array, or with --by of its rows.")
    private boolean indices;

    @Override
    void run(Backend backend) throws IOException {
        if (Stream.of(offsets != null, flags != null, !by.isEmpty())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new WrongCall(
                    by.isEmpty() ? "give --offsets or --flags, not both" : "--offsets and --flags do not go with --by");
        }
        OutputFile file = output(out, in);
        try (InputFile input = new InputFile(in)) {
            boolean array = Npy.is(input);
            if (!array && (by.isEmpty() || indices)) {
                throw new WrongCall(input + " is not a .npy file, "
                        + (indices ? "which --indices needs" : "so it needs --by COLUMN"));
            } else if (by.isEmpty()) {
                sortArray(input, backend, file);
            } else {
                sortRows(input, backend, file);
            }
        }
    }

    private void sortRows(InputFile input, Backend backend, OutputFile file) throws IOException {
        List<Key> keys = by.stream().map(key -> Names.key(key, descending)).toList();
        TableFile.Request request =
                new TableFile.Request(keys.stream().map(Key::column).toList(), List.of(), List.of());
        try (TableFile table = open(input, request, backend)) {
            int[] order = Tables.argsort(keys(table, request), keys, algorithm, backend, listener());
            if (indices && table instanceof NpyTable array) {
                file.write(stream -> array.writePositions(Column.of(order), stream));
            } else {
                file.write(stream -> table.writeRows(order, stream, writing()));
            }
        }
    }

    private void sortArray(InputFile input, Backend backend, OutputFile file) throws IOException {
        requireNpyName(out);
        if (command.findOption("--to").getValue() instanceof TableFormat to && to != TableFormat.NPY) {
            throw new WrongCall("%s is npy, and cannot be written as %s".formatted(input, Words.of(to)));
        }
        try (Npy array = Npy.read(input, 2)) {
            NpyHeader header = array.header();
            if (header.isMatrix() && (offsets != null || flags != null)) {
                throw new WrongCall("--offsets and --flags need a 1-D array, but " + input + " is 2-D");
            }
            Flow flow = new Flow();
            Node result = withinSegments(flow.input(input.toString(), array.column()), header);
            runOnce(
                    flow,
                    result,
                    backend,
                    sorted -> file.write(stream -> array.writeAlike(sorted, header.dimensions(), stream)));
        }
    }

    private Node withinSegments(Node values, NpyHeader header) throws IOException {
        Segments segments =
                header.isMatrix() ? Segments.ofLength(Math.max(1, header.shape().columns())) : marked();
        Direction direction = descending ? DESCENDING : ASCENDING;
        Positions positions = header.isMatrix() ? Positions.IN_SEGMENT : Positions.IN_COLUMN;
        return indices
                ? values.argsort(segments, direction, algorithm, positions)
                : values.sort(segments, direction, algorithm);
    }

    private Segments marked() throws IOException {
        Path path = offsets != null ? offsets : flags;
        if (path == null) {
            return Segments.whole();
        }
        try (InputFile file = new InputFile(path);
                Npy marks = Npy.read(file, 2)) {
            if (marks.header().isMatrix()) {
                throw new IOException(path + " must be a 1-D array");
            }
            return offsets != null ? Segments.ofOffsets(marks.column()) : Segments.ofFlags(marks.column());
        } catch (IllegalArgumentException e) {
            throw new IOException(path + ": " + e.getMessage(), e);
        }
    }
}
