package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.plan.Constants;
import io.winnow.internal.plan.Marks;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Checks;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a column divides. Sorts, scans and reduces work on each segment alone.
 *
 * <p>Offsets, flags or counts given as values are copied, and are the same in every run. Given as a {@link Node}, they may
 * change from run to run.
 */
public final class Segments implements Option {

    private static final Segments WHOLE = new Segments(Marks.Kind.WHOLE, 0, null, null);
    private static final Segments ROWS = new Segments(Marks.Kind.ROWS, 0, null, null);

    private final Marks.Kind kind;

    /** That of each segment or slot. */
    private final int length;

    // The offsets, flags or counts are in one of these, if there are any.
    private final @Nullable Column values;
    private final @Nullable Node node;

    private final Marks.@Nullable Selected selected;

    private Segments(Marks.Kind kind, int length, @Nullable Column values, @Nullable Node node) {
        this(kind, length, values, node, null);
    }

    private Segments(
            Marks.Kind kind,
            int length,
            @Nullable Column values,
            @Nullable Node node,
            Marks.@Nullable Selected selected) {
        this.selected = selected;
        this.kind = kind;
        this.length = length;
        this.values = values;
        this.node = node;
    }

    /** One segment, even if the column is empty. The default. */
    public static Segments whole() {
        return WHOLE;
    }

    /** Segments of one length, which must divide the column's. */
    public static Segments ofLength(int length) {
        return new Segments(Marks.Kind.LENGTH, requireLength(length), null, null);
    }

    private static int requireLength(int length) {
        if (length < 1 || length > Shape.MAX_LENGTH) {
            throw new IllegalArgumentException(
                    "the segment length %d must be at least 1, and at most %d".formatted(length, Shape.MAX_LENGTH));
        }
        return length;
    }

    /**
     * The rows of the matrix that an operation is given, however long they are in a run. For its columns, {@linkplain Node#transpose transpose}
     * it first. If rows are short and always equally long, {@link #ofLength} is faster.
     */
    public static Segments rows() {
        return ROWS;
    }

    /**
     * Segment {@code s} runs from {@code offsets[s]} up to {@code offsets[s + 1]}. Offsets never decrease, and segments
     * may be empty. Elements before the first offset or after the last stay where they are: a sort or a scan treats each
     * as a segment of its own, and a reduce leaves them out.
     */
    public static Segments ofOffsets(int... offsets) {
        return ofOffsets(Column.of(offsets));
    }

    /** As {@link #ofOffsets(int...)}, from a column of any integer type. */
    public static Segments ofOffsets(Column offsets) {
        requireIntegers("offsets", offsets, offsets.type() != ColumnType.BOOLEAN);
        int[] copy = new int[offsets.length()];
        for (int i = 0; i < copy.length; i++) {
            long offset = offsets.getLong(i);
            copy[i] = (int) offset;
            if (copy[i] != offset) {
                throw new IllegalArgumentException(
                        "offset out of range: offsets[%d] is %d, beyond any column".formatted(i, offset));
            }
        }
        Column marks = Column.of(copy);
        Checks.ascending("offsets", marks.forReading(), copy.length);
        return new Segments(Marks.Kind.OFFSETS, 0, marks, null);
    }

    /** As {@link #ofOffsets(int...)}, from an {@code INT32} node, which each run checks. */
    public static Segments ofOffsets(Node offsets) {
        offsets.require(ColumnType.INT32, "offsets");
        return new Segments(Marks.Kind.OFFSETS, 0, null, offsets);
    }

    /** Segments of these lengths, one after another, which must add up to the column's. */
    public static Segments ofCounts(int... counts) {
        return new Segments(Marks.Kind.COUNTS, 0, Column.of(counts.clone()), null);
    }

    /** A segment as long as each row of a 2-D array, such as a {@code float[][]}: see {@link Column#copyOfRows}. */
    public static <R> Segments ofRows(R[] rows) {
        int[] lengths = RowArrays.lengths(rows);
        return RowArrays.areEqual(lengths) ? ofLength(lengths[0]) : ofCounts(lengths);
    }

    /** As {@link #ofCounts(int...)}, from an {@code INT32} node. */
    public static Segments ofCounts(Node counts) {
        counts.require(ColumnType.INT32, "counts");
        return new Segments(Marks.Kind.COUNTS, 0, null, counts);
    }

    /**
     * Slots of one length, of which slot {@code s} uses only its first {@code counts[s]} elements. What the others hold does not matter:
     * a sort leaves them where they are, scans and summaries skip them as they do nulls, and a selection never takes them.
     */
    public static Segments ofSlots(int length, int[] counts) {
        return new Segments(Marks.Kind.SLOTS, requireLength(length), Column.of(counts.clone()), null);
    }

    /** As {@link #ofSlots(int, int[])}, from an {@code INT32} node. */
    public static Segments ofSlots(int length, Node counts) {
        counts.require(ColumnType.INT32, "counts");
        return new Segments(Marks.Kind.SLOTS, requireLength(length), null, counts);
    }

    /** One flag for each element, true where a segment starts. Element 0 starts one whatever its flag. */
    public static Segments ofFlags(boolean... flags) {
        return new Segments(Marks.Kind.FLAGS, 0, Column.copyOf(flags), null);
    }

    /** As {@link #ofFlags(boolean...)}, from booleans, or integers of which all but 0 are true. */
    public static Segments ofFlags(Column flags) {
        requireIntegers("flags", flags, true);
        byte[] copy = new byte[flags.length()];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = (byte) (flags.getLong(i) != 0 ? 1 : 0);
        }
        return new Segments(Marks.Kind.FLAGS, 0, Column.of(copy).as(ColumnType.BOOLEAN), null);
    }

    /** As {@link #ofFlags(boolean...)}, from a {@code BOOLEAN} node. */
    public static Segments ofFlags(Node flags) {
        flags.require(ColumnType.BOOLEAN, "flags");
        return new Segments(Marks.Kind.FLAGS, 0, null, flags);
    }

    /** A segment for each run of rows whose keys are all equal, as in {@link Groups}, but without sorting them first. */
    public static Segments ofRuns(Node key, Node... moreKeys) {
        Order order = Order.by(key);
        for (Node another : moreKeys) {
            order = order.then(another);
        }
        return ofFlags(order.heads());
    }

    private static void requireIntegers(String name, Column column, boolean allowed) {
        requireNonNull(column, name).requireNoNulls(name);
        if (column.type().isFloating() || !allowed) {
            throw new IllegalArgumentException(name + " must be integers, but are " + column.type());
        }
    }

    /** The same segments, as those of a {@link Selection}, which divide only its rows. */
    Segments among(Marks.Selected rows) {
        return new Segments(kind, length, values, node, rows);
    }

    /** The node that marks them, if one does. */
    @Nullable
    Node node() {
        return node;
    }

    /** The same segments, with their values given by a node that is made of those. */
    Segments asNode(BiFunction<String, Column, Node> input) {
        return values == null ? this : new Segments(kind, length, null, input.apply(nameOfMarks(), values));
    }

    Marks marks(Constants constants) {
        if (node != null) {
            Buffer buffer = node.value().required("segments");
            return new Marks(kind, kind == Marks.Kind.FLAGS ? buffer.capacity().length() : length, buffer, selected);
        }
        Column marks = values;
        if (marks == null) {
            return new Marks(kind, length, null, null);
        }
        int size = kind == Marks.Kind.FLAGS
                ? (int) IntStream.range(0, marks.length())
                        .filter(i -> i == 0 || marks.getBoolean(i))
                        .count()
                : length;
        return new Marks(kind, size, constants.of(nameOfMarks(), marks), null);
    }

    /** Whether a column that is not empty can have a segment with no values. Any node may make one. Even flags do in a task graph, whose output has a place for every flag. */
    boolean mayHaveEmpty() {
        Column marks = values;
        if (marks == null) {
            return node != null;
        }
        return switch (kind) {
            case OFFSETS -> IntStream.range(1, marks.length()).anyMatch(i -> marks.getLong(i) == marks.getLong(i - 1));
            case COUNTS, SLOTS -> IntStream.range(0, marks.length()).anyMatch(i -> marks.getLong(i) == 0);
            case WHOLE, LENGTH, ROWS, FLAGS -> false;
        };
    }

    private String nameOfMarks() {
        return kind == Marks.Kind.SLOTS ? "counts" : kind.name().toLowerCase(Locale.ROOT);
    }

    /** Equal segments divide alike: they have the same length, the same node, or are the same copy of values. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Segments segments
                && kind == segments.kind
                && length == segments.length
                && Objects.equals(values, segments.values)
                && Objects.equals(node, segments.node);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, length, values, node);
    }

    @Override
    public String toString() {
        String marks = values != null ? values.describe() : String.valueOf(node);
        return switch (kind) {
            case WHOLE -> "whole";
            case LENGTH -> "segments of " + length;
            case ROWS -> "rows";
            case OFFSETS, FLAGS -> "segments marked by " + marks;
            case COUNTS -> "segments counted by " + marks;
            case SLOTS -> "slots of %d counted by %s".formatted(length, marks);
        };
    }
}
