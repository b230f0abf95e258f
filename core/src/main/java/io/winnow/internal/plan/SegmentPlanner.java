package io.winnow.internal.plan;

import static io.winnow.ColumnType.INT32;

import io.winnow.Algorithm;
import io.winnow.Operator;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Step.Sequence.Of;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Divides columns into segments, with the checks that this needs, and finds where the segments lie. */
public final class SegmentPlanner {
    private final ProgramBuilder steps;
    private final Elementwise elements;
    private final MovePlanner moves;
    private final Function<Segments, Partition> partitions;

    /** The head flags that some offsets were found from. Such offsets are in order, and leave no segment empty. */
    private final Map<Buffer, Buffer> flagsOfOffsets = new HashMap<>();

    SegmentPlanner(
            ProgramBuilder steps, Elementwise elements, MovePlanner moves, Function<Segments, Partition> partitions) {
        this.steps = steps;
        this.elements = elements;
        this.moves = moves;
        this.partitions = partitions;
    }

    /** Turns head flags, of which no more than so many are true, into offsets. */
    public Partition ofFlags(Buffer flags, int mostHeads) {
        Buffer offsets = steps.add(
                "offsets", INT32, Shape.of(mostHeads + 1), List.of(), out -> new Step.Where(flags, true, out));
        flagsOfOffsets.put(offsets, flags);
        return new Partition.Ragged(offsets);
    }

    public Partition divide(Buffer column, Options options) {
        return divide(column, partitions.apply(options.segments()), options.algorithm() == Algorithm.ODD_EVEN);
    }

    private Partition divide(Buffer column, Partition partition, boolean oddEven) {
        return switch (partition) {
            case Partition.Whole _, Partition.Fixed _ -> partition;
            case Partition.Ragged ragged -> {
                Buffer offsets = ragged.offsets();
                Step.Check valid = new Step.ValidOffsets(offsets, column, oddEven);
                Buffer flags = flagsOfOffsets.get(offsets);
                if (flags == null) {
                    yield new Partition.Ragged(offsets, List.of(valid), true);
                }
                Step.Check sameLength = new Step.SameLength(column, flags);
                yield new Partition.Ragged(offsets, oddEven ? List.of(sameLength, valid) : List.of(sameLength), false);
            }
        };
    }

    /** Divides a column of head flags into the segments that they start. */
    public Partition byFlags(Buffer flags) {
        return divide(flags, ofFlags(flags, flags.capacity().length()), false);
    }

    /** Offsets for any kind of segments. Those that the caller gave are copied, so that they are checked first. */
    public Buffer offsets(Buffer column, Partition partition) {
        if (partition instanceof Partition.Ragged ragged) {
            Buffer offsets = ragged.offsets();
            return steps.add(
                    "offsets", INT32, offsets.capacity(), partition.checks(), out -> new Step.Copy(offsets, out));
        }
        return sequence(column, partition, Of.OFFSETS, partition.mostSegments(column) + 1);
    }

    /** For each segment, its number. */
    Buffer numbers(Buffer column, Partition partition) {
        return sequence(column, partition, Of.SEGMENTS, partition.mostSegments(column));
    }

    private Buffer sequence(Buffer column, Partition partition, Of kind, int capacity) {
        return steps.add(
                "sequence",
                INT32,
                Shape.of(capacity),
                partition.checks(),
                out -> new Step.Sequence(column, partition, kind, out));
    }

    public Buffer starts(Buffer column, Partition partition) {
        return moves.move(offsets(column, partition), numbers(column, partition));
    }

    Buffer ends(Buffer column, Partition partition) {
        return moves.move(offsets(column, partition), elements.apply(numbers(column, partition), Operator.PLUS, 1));
    }

    public Buffer lengths(Buffer column, Partition partition) {
        return elements.apply(ends(column, partition), Operator.MINUS, starts(column, partition));
    }

    /** Counts each position from the start of the segment in which it stands. */
    Buffer localize(Buffer positions, Partition partition) {
        return steps.add(
                "localize",
                INT32,
                positions.capacity(),
                partition.checks(),
                out -> new Step.Localize(positions, partition, out));
    }

    /** For each element, its position in its segment. */
    Buffer places(Buffer column, Partition partition) {
        return localize(elements.positions(column), partition);
    }
}
