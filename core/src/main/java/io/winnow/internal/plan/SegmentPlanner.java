package io.winnow.internal.plan;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;

import io.winnow.Algorithm;
import io.winnow.Operator;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Fault;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Partition.Ragged.Lengths;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Step.Boundaries.Of;
import io.winnow.internal.step.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Divides columns into segments, with the checks that this needs, and finds where the segments lie. */
public final class SegmentPlanner {
    /** Up to this length, a formula reads the positions in a segment from a table. */
    private static final int LONGEST_TABLE = 4096;

    /** A reduce gives a slot to one thread or work-group. So longer slots are reduced as segments, with nulls for what they do not use. */
    private static final int LONGEST_REDUCED_SLOT = 8192;

    /** What a reduce takes. */
    public record Reduced(Value values, Partition partition) {}

    private final ProgramBuilder steps;
    private final Elementwise elements;
    private final MovePlanner moves;
    private final Broadcasts broadcasts;
    private final Function<Segments, Marks> marks;

    SegmentPlanner(
            ProgramBuilder steps,
            Elementwise elements,
            MovePlanner moves,
            Broadcasts broadcasts,
            Function<Segments, Marks> marks) {
        this.steps = steps;
        this.elements = elements;
        this.moves = moves;
        this.broadcasts = broadcasts;
        this.marks = marks;
    }

    /** Slots are segments of their full length here. An operation then leaves out what is not {@link #inUse}, unless it divides {@link #forReduce}. */
    public Partition divide(Buffer column, Options options) {
        Marks given = marksOf(options);
        boolean oddEven = options.algorithm() == Algorithm.ODD_EVEN;
        Buffer like = steps.originOfShape(column);
        Partition partition = switch (given.kind()) {
            case WHOLE -> new Partition.Whole();
            case LENGTH, SLOTS -> new Partition.Fixed(given.length());
            case ROWS -> byRows(like, oddEven);
            case OFFSETS -> byOffsets(column, given.buffer(), oddEven);
            case FLAGS -> byFlags(column, given.buffer(), given.length(), oddEven);
            case COUNTS -> byOffsets(like, offsetsOfCounts(given.buffer(), like), oddEven);
        };
        return partition instanceof Partition.Ragged ragged && given.selected() != null
                ? onlyOfSelectedRows(ragged, column, given.selected())
                : partition;
    }

    /** A column that was never put in a selection's order may take its segments only in a run in which the selection moves no row. */
    private Partition onlyOfSelectedRows(Partition.Ragged partition, Buffer column, Marks.Selected selected) {
        if (!steps.isUnmoved(column)
                || !column.capacity().equals(selected.source().capacity())) {
            return partition;
        }
        Buffer positions = selected.positions();
        Check noRowMoves = elements.noneTrue(
                elements.apply(positions, Operator.NOT_EQUAL, elements.positions(positions)),
                new Fault.NotSelected(column.name(), positions.call()));
        return new Partition.Ragged(
                partition.offsets(),
                Stream.concat(Stream.of(noRowMoves), partition.checks().stream())
                        .toList(),
                partition.lengths());
    }

    Marks marksOf(Options options) {
        return marks.apply(options.segments());
    }

    private static Partition byOffsets(Buffer column, Buffer offsets, boolean oddEven) {
        return new Partition.Ragged(offsets, List.of(new Check.ValidOffsets(offsets, column, oddEven)), Lengths.ANY);
    }

    /** The offsets of rows are in order and in range, so only the limit of odd-even sort is left to check. */
    private Partition byRows(Buffer matrix, boolean oddEven) {
        Buffer offsets = rowOffsets(matrix);
        return new Partition.Ragged(
                offsets, oddEven ? List.of(new Check.ValidOffsets(offsets, matrix, true)) : List.of(), Lengths.EQUAL);
    }

    /** Divides a column of head flags into the segments that they start. */
    public Partition byFlags(Buffer flags) {
        return byFlags(flags, flags, flags.capacity().length(), false);
    }

    /** Offsets that are found from flags are in order, and leave no segment empty. */
    private Partition byFlags(Buffer column, Buffer flags, int mostHeads, boolean oddEven) {
        Buffer offsets = steps.add(INT32, Shape.of(mostHeads + 1), List.of(), out -> new Step.Where(flags, true, out));
        Check sameLength = new Check.SameLength(column, flags);
        return new Partition.Ragged(
                offsets,
                oddEven ? List.of(sameLength, new Check.ValidOffsets(offsets, column, true)) : List.of(sameLength),
                Lengths.NOT_ZERO);
    }

    /** Rows follow each column's own shape, so the columns of one call must agree on it. */
    void requireAlike(Buffer first, Buffer second, Options options) {
        if (marksOf(options).kind() == Marks.Kind.ROWS && !first.capacity().equals(second.capacity())) {
            throw new IllegalArgumentException("Segments.rows() needs columns of one shape, but %s is %s and %s is %s"
                    .formatted(first.name(), first.capacity(), second.name(), second.capacity()));
        }
    }

    /** What a top-k or a filter keeps of several rows is a plain column, which must not pass for one row. */
    private Buffer rowOffsets(Buffer matrix) {
        if (steps.definition(matrix) instanceof Step.Top || steps.definition(matrix) instanceof Step.Where) {
            throw new IllegalArgumentException(
                    "Segments.rows() needs a matrix, but %s gives a plain column: use its Selection's segments()"
                            .formatted(matrix.name()));
        }
        return boundaries(
                matrix,
                new Partition.Whole(),
                Of.ROW_OFFSETS,
                Shape.of(matrix.capacity().rows() + 1));
    }

    /** Offset {@code s} is the sum of the counts before it. The total is checked in 64 bits, where it cannot wrap. */
    private Buffer offsetsOfCounts(Buffer counts, Buffer column) {
        Partition all = new Partition.Whole();
        Buffer excess = elements.apply(
                sum(elements.cast(counts, INT64), Step.Scan.Form.TOTAL, List.of()),
                Operator.MINUS,
                elements.cast(lengths(column, all), INT64));
        Buffer ends = sum(
                counts,
                Step.Scan.Form.INCLUSIVE,
                List.of(
                        new Check.ValidIndices(
                                counts, new Fault.BadCount("Segments.ofCounts", counts.name(), Shape.MAX_LENGTH)),
                        new Check.ValidIndices(
                                elements.cast(elements.apply(excess, Operator.MIN, Integer.MAX_VALUE), INT32),
                                new Fault.WrongTotal(counts.name(), column))));
        return afterZero(ends);
    }

    /** A column with a 0 put before its first element. */
    private Buffer afterZero(Buffer column) {
        Buffer numbers = offsets(column, new Partition.Fixed(1));
        return moves.moveWhere(
                elements.apply(numbers, Operator.GREATER, 0), column, elements.apply(numbers, Operator.MINUS, 1));
    }

    private Buffer sum(Buffer values, Step.Scan.Form form, List<Check> checks) {
        return steps.add(
                values.type(),
                form == Step.Scan.Form.TOTAL ? Shape.of(1) : values.capacity(),
                checks,
                out -> new Step.Scan(values, Reduction.SUM, form, new Partition.Whole(), 0, KeyOrder.PLAIN, out));
    }

    /** For each segment, how many elements it has, or for a slot how many are in use. */
    public Buffer counts(Buffer column, Options options) {
        return lengths(
                column, marksOf(options).kind() == Marks.Kind.SLOTS ? slots(column, options) : divide(column, options));
    }

    /** The counts are copied, so that they are checked first. */
    private Partition.Slots slots(Buffer column, Options options) {
        Marks given = marksOf(options);
        Partition partition = divide(column, options);
        Buffer counts = given.buffer();
        List<Check> checks = List.of(
                new Check.OnePerSegment("Segments.ofSlots", counts, steps.originOfShape(column), partition),
                new Check.ValidIndices(counts, new Fault.BadCount("Segments.ofSlots", counts.name(), given.length())));
        return new Partition.Slots(
                given.length(),
                steps.addNamed(counts.name(), INT32, counts.capacity(), checks, out -> new Term.Copy(counts, out)));
    }

    /** If the segments are slots, whether each element is within its slot's count. */
    Optional<Buffer> inUse(Buffer column, Options options) {
        Marks given = marksOf(options);
        if (given.kind() != Marks.Kind.SLOTS) {
            return Optional.empty();
        }
        Buffer like = steps.originOfShape(column);
        Buffer counts = broadcasts.repeat(
                slots(like, options).counts(), like, Term.Repeat.Pattern.EACH, given.length(), List.of());
        return Optional.of(elements.apply(places(like, new Partition.Fixed(given.length())), Operator.LESS, counts));
    }

    /** Prepares values for a reduce in the segments of a column of their length. Short slots keep their counts, so that they need no mask. */
    public Reduced forReduce(Value values, Buffer column, Options options) {
        Marks given = marksOf(options);
        return given.kind() == Marks.Kind.SLOTS && given.length() <= LONGEST_REDUCED_SLOT
                ? new Reduced(values, slots(column, options))
                : new Reduced(skipUnused(values, options), divide(column, options));
    }

    /** These values, with a null for each that is not in use. */
    public Value skipUnused(Value values, Options options) {
        return inUse(values.data(), options)
                .map(used -> elements.nullUnless(
                        values.valid() == null ? used : elements.and(used, values.valid()),
                        elements.ignoringNulls(values)))
                .orElse(values);
    }

    /** These numbers or flags, with 0 for each that is not in use. */
    Buffer zeroUnused(Buffer values, Buffer column, Options options) {
        return inUse(column, options)
                .map(used -> elements.zeroUnless(used, values))
                .orElse(values);
    }

    /** Offsets for any kind of segments. Those that the caller gave are copied, so that they are checked first. */
    public Buffer offsets(Buffer column, Partition partition) {
        Shape capacity = partition instanceof Partition.Ragged ragged
                ? ragged.offsets().capacity()
                : Shape.of(partition.mostSegments(column) + 1);
        return boundaries(column, partition, Of.OFFSETS, capacity);
    }

    public Buffer starts(Buffer column, Partition partition) {
        return boundaries(column, partition, Of.STARTS, Shape.of(partition.mostSegments(column)));
    }

    /** They are a plain column with room for the most segments, whatever shape the counts of slots have. */
    public Buffer lengths(Buffer column, Partition partition) {
        return partition instanceof Partition.Slots(int length, Buffer counts)
                ? elements.apply(lengths(column, new Partition.Fixed(length)), Operator.MIN, counts)
                : boundaries(column, partition, Of.LENGTHS, Shape.of(partition.mostSegments(column)));
    }

    /** The boundaries of a kind that has an INT32 for each element: {@code NUMBERS}, {@code LASTS} or {@code TWICE_MIDDLES}. */
    Buffer perElement(Buffer column, Partition partition, Of kind) {
        return boundaries(steps.originOfShape(column), partition, kind, column.capacity());
    }

    Buffer ends(Buffer column, Partition partition) {
        return elements.apply(starts(column, partition), Operator.PLUS, lengths(column, partition));
    }

    /** True for the first element of each segment. */
    Buffer heads(Buffer column, Partition partition) {
        if (partition instanceof Partition.Fixed(int length) && length <= LONGEST_TABLE) {
            Buffer ofOneSegment = elements.apply(elements.constants().range(length), Operator.EQUAL, 0);
            return broadcasts.repeat(ofOneSegment, column, Term.Repeat.Pattern.CYCLE, length, List.of());
        }
        return partition instanceof Partition.Whole
                ? elements.apply(elements.positions(column), Operator.EQUAL, 0)
                : boundaries(column, partition, Of.HEADS, column.capacity());
    }

    private Buffer boundaries(Buffer column, Partition partition, Of kind, Shape capacity) {
        return steps.add(
                kind == Of.HEADS ? BOOLEAN : INT32,
                capacity,
                partition.checks(),
                out -> new Step.Boundaries(column, partition, kind, out));
    }

    /** Counts each position from the start of the segment in which it stands. */
    Buffer localize(Buffer positions, Partition partition) {
        return steps.add(
                INT32, positions.capacity(), partition.checks(), out -> new Step.Localize(positions, partition, out));
    }

    /** For each element, its position in its segment. */
    public Buffer places(Buffer column, Partition partition) {
        if (partition instanceof Partition.Fixed(int length) && length <= LONGEST_TABLE) {
            return broadcasts.repeat(
                    elements.constants().range(length), column, Term.Repeat.Pattern.CYCLE, length, List.of());
        }
        Buffer positions = elements.positions(column);
        return switch (partition) {
            case Partition.Whole _ -> positions;
            case Partition.Fixed(int length) ->
                elements.apply(
                        positions,
                        Operator.MINUS,
                        broadcasts.repeat(
                                starts(steps.originOfShape(column), partition),
                                column,
                                Term.Repeat.Pattern.EACH,
                                length,
                                List.of()));
            case Partition.Ragged _, Partition.Slots _ -> localize(positions, partition);
        };
    }
}
