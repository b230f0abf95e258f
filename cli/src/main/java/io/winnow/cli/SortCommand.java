package io.winnow.cli;

import static io.winnow.Direction.ASCENDING;
import static io.winnow.Direction.DESCENDING;

import io.winnow.Algorithm;
import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Direction;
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
import picocli.CommandLine.Option;

@Command(
        name = "sort",
        description = "Sorts the rows of a table by some columns, a 1-D .npy array, or each row of a 2-D one.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SortCommand extends TableCommand {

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

    private List<Names.SortKey> keys = List.of();

    @Override
    void prepare() {
        keys = by.stream().map(key -> Names.key(key, descending)).toList();
        if (Stream.of(offsets != null, flags != null, !by.isEmpty())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new WrongCall(
                    by.isEmpty() ? "give --offsets or --flags, not both" : "--offsets and --flags do not go with --by");
        }
    }

    @Override
    void run(Job job, OutputFile file, Backend backend) throws IOException {
        try (TableInputs inputs = new TableInputs(job.inputs())) {
            InputFile input = inputs.first();
            boolean array = Npy.is(input);
            if (!array && (by.isEmpty() || indices)) {
                throw new WrongCall(input + " is not a .npy file, "
                        + (indices ? "which --indices needs" : "so it needs --by COLUMN"));
            } else if (by.isEmpty()) {
                sortArray(input, job, file, backend);
            } else {
                sortRows(inputs, job, file, backend);
            }
        }
    }

    private void sortRows(TableInputs inputs, Job job, OutputFile file, Backend backend) throws IOException {
        TableFile.Request request = request(keys, List.of(), List.of(), job);
        try (TableFile table = open(inputs, request, job, backend)) {
            int[] order = Tables.argsort(
                    keys(table, request),
                    keys.stream().map(Names.SortKey::key).toList(),
                    algorithm,
                    backend,
                    listener());
            if (indices && table instanceof NpyTable array) {
                write(job, file, stream -> array.writePositions(Column.of(order), stream));
            } else {
                write(job, file, stream -> table.writeRows(order, stream, writing()));
            }
        }
    }

    private void sortArray(InputFile input, Job job, OutputFile file, Backend backend) throws IOException {
        requireNpyName(job.out());
        TableFormat to = requestedFormat().orElse(TableFormat.NPY);
        if (to != TableFormat.NPY) {
            throw new WrongCall("%s is npy, and cannot be written as %s".formatted(input, Words.of(to)));
        }
        try (Npy array = Npy.read(input, 2)) {
            NpyHeader header = array.header();
            if (header.isMatrix() && (offsets != null || flags != null)) {
                throw new WrongCall("--offsets and --flags need a 1-D array, but " + input + " is 2-D");
            }
            Segments segments = header.isMatrix()
                    ? Segments.ofLength(Math.max(1, header.shape().columns()))
                    : marked();
            compute(
                    array.column(),
                    input.toString(),
                    values -> withinSegments(values, segments, header),
                    backend,
                    sorted -> write(job, file, stream -> array.writeAlike(sorted, header.dimensions(), stream)));
        }
    }

    private Node withinSegments(Node values, Segments segments, NpyHeader header) {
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
