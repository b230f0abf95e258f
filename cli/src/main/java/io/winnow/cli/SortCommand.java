package io.winnow.cli;

import static io.winnow.Direction.ASCENDING;
import static io.winnow.Direction.DESCENDING;

import io.winnow.Algorithm;
import io.winnow.Backend;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Positions;
import io.winnow.Segments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sort", description = "Sorts a 1-D .npy array, each row of a 2-D one, or its rows by some columns.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SortCommand extends Subcommand {
    private static final Pattern KEY =
            Pattern.compile("\\s*(\\d{1,9})(:asc|:desc|)(?::nulls-first)?\\s*", Pattern.CASE_INSENSITIVE);

    @Parameters(index = "0", paramLabel = "IN", description = "The array.")
    private Path in;

    @Parameters(index = "1", paramLabel = "OUT", description = "Where to write the result. It may be IN.")
    private Path out;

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

    @Option(
            names = "--by",
            split = ",",
            paramLabel = "KEY",
            description =
                    "Reorder the rows of a 2-D array by these columns, numbered from 0, each with an optional :desc.")
    private List<String> by = new ArrayList<>();

    @Option(
            names = "--descending",
            description = "NaN and the greatest first. With --by, for each key that is not :asc.")
    private boolean descending;

    @Option(names = "--algorithm", paramLabel = "NAME", description = "auto (the default), odd-even, bitonic or radix.")
    private Algorithm algorithm = Algorithm.AUTO;

    @Option(
            names = "--indices",
            description =
                    "Write the stable int32 permutation: within each row of a 2-D array, or with --by of its rows.")
    private boolean indices;

    @Override
    void run(Backend backend) throws IOException {
        if (offsets != null && flags != null) {
            throw wrongCall("give --offsets or --flags, not both");
        }
        requireNoImageName(out);
        OutputFile file = new OutputFile(out);
        try (Npy array = Npy.read(in)) {
            NpyHeader header = array.header();
            if (header.isMatrix() ? offsets != null || flags != null : !by.isEmpty()) {
                throw wrongCall(
                        header.isMatrix()
                                ? "--offsets and --flags need a 1-D array, but " + in + " is 2-D"
                                : "--by needs a 2-D array, but " + in + " is 1-D");
            }
            Flow flow = new Flow();
            Node values = flow.input(in.toString(), array.column());
            Node result = by.isEmpty() ? withinSegments(values, header) : fromArguments(() -> byKeys(values));
            List<Integer> dimensions =
                    indices && !by.isEmpty() ? header.dimensions().subList(0, 1) : header.dimensions();
            runOnce(
                    flow,
                    result,
                    backend,
                    sorted -> file.write(stream -> array.writeAlike(sorted, dimensions, stream)));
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
        try (Npy marks = Npy.read(path)) {
            if (marks.header().isMatrix()) {
                throw new IOException(path + " must be a 1-D array");
            }
            return offsets != null ? Segments.ofOffsets(marks.column()) : Segments.ofFlags(marks.column());
        } catch (IllegalArgumentException e) {
            throw new IOException(path + ": " + e.getMessage(), e);
        }
    }

    /** Stable sorts by each key in turn, the least significant first. */
    private Node byKeys(Node matrix) {
        Node order = argsort(matrix, by.getLast(), UnaryOperator.identity());
        for (String key : by.reversed().subList(1, by.size())) {
            Node soFar = order;
            order = soFar.gather(argsort(matrix, key, column -> column.gather(soFar)));
        }
        return indices ? order : matrix.gatherRows(order);
    }

    private Node argsort(Node matrix, String key, UnaryOperator<Node> reorder) {
        Matcher parts = KEY.matcher(key);
        if (!parts.matches()) {
            throw wrongCall("the key '" + key + "' must be a column's number from 0, with an optional :desc");
        }
        boolean down = parts.group(2).isEmpty() ? descending : parts.group(2).equalsIgnoreCase(":desc");
        return reorder.apply(matrix.column(Integer.parseInt(parts.group(1))))
                .argsort(down ? DESCENDING : ASCENDING, algorithm);
    }
}
