package io.winnow;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.INT32;

import io.winnow.spi.Buffer;
import io.winnow.spi.Partition;
import io.winnow.spi.Step;
import io.winnow.spi.Step.Sequence.Of;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers {@link Segments}, and finds where they lie. */
record Divider(Steps steps, Constants constants, Elementwise elements, Mover mover) {
    Division divide(Buffer column, Options options) {
        boolean oddEven = options.algorithm() == Algorithm.ODD_EVEN;
        return switch (options.segments().form()) {
            case Segments.Whole _ -> Division.whole(column);
            case Segments.Fixed(int length) -> new Division(column, new Partition.Fixed(length), List.of(), false);
            case Segments.Constant(Column marks) ->
                ragged(
                        column,
                        constants.of(marks.type() == BOOLEAN ? "flags" : "offsets", marks),
                        heads(marks),
                        oddEven);
            case Segments.Variable(Node marks) ->
                ragged(
                        column,
                        marks.value().required("segments"),
                        marks.capacity().length(),
                        oddEven);
        };
    }

    /** The segments that start at each true flag. */
    Division byFlags(Buffer flags) {
        return ragged(flags, flags, flags.capacity().length(), false);
    }

    /** How many segments constant marks make, if they are flags. */
    private static int heads(Column marks) {
        return marks.type() != BOOLEAN
                ? 0
                : (int) IntStream.range(0, marks.length())
                        .filter(i -> i == 0 || marks.getBoolean(i))
                        .count();
    }

    private Division ragged(Buffer column, Buffer marks, int mostHeads, boolean oddEven) {
        boolean flags = marks.type() == BOOLEAN;
        Buffer offsets = !flags
                ? marks
                : steps.add(
                        "offsets", INT32, Shape.of(mostHeads + 1), List.of(), out -> new Step.Where(marks, true, out));
        Step.Check valid = new Step.ValidOffsets(offsets, column, oddEven);
        Step.Check sameLength = new Step.SameLength(column, marks);
        return new Division(
                column,
                new Partition.Ragged(offsets),
                !flags ? List.of(valid) : oddEven ? List.of(sameLength, valid) : List.of(sameLength),
                !flags);
    }

    /** Offsets for any kind of segments. Those that the caller gave are copied, so that they are checked first. */
    Buffer offsets(Division division) {
        if (division.partition() instanceof Partition.Ragged(Buffer offsets)) {
            return steps.add(
                    "offsets", INT32, offsets.capacity(), division.checks(), out -> new Step.Copy(offsets, out));
        }
        return sequence(division, Of.OFFSETS, division.most() + 1);
    }

    /** For each segment, its number. */
    Buffer numbers(Division division) {
        return sequence(division, Of.SEGMENTS, division.most());
    }

    private Buffer sequence(Division division, Of kind, int capacity) {
        return steps.add(
                "sequence",
                INT32,
                Shape.of(capacity),
                division.checks(),
                out -> new Step.Sequence(division.column(), division.partition(), kind, out));
    }

    Buffer starts(Division division) {
        return mover.move(offsets(division), numbers(division));
    }

    Buffer ends(Division division) {
        return mover.move(offsets(division), elements.apply(numbers(division), Operator.PLUS, 1));
    }

    Buffer lengths(Division division) {
        return elements.apply(ends(division), Operator.MINUS, starts(division));
    }

    /** Counts each position from the start of the segment in which it stands. */
    Buffer localize(Buffer positions, Division division) {
        return steps.add(
                "localize",
                INT32,
                positions.capacity(),
                division.checks(),
                out -> new Step.Localize(positions, division.partition(), out));
    }

    /** For each element, its position in its segment. */
    Buffer places(Division division) {
        return localize(elements.positions(division.column()), division);
    }
}
