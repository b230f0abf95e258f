package io.winnow.internal.plan;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.INT32;

import io.winnow.Algorithm;
import io.winnow.Operator;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Step.Boundaries.Of;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Divides columns into segments, with the checks that this needs, and finds where the segments lie. */
public final class SegmentPlanner {
    private final ProgramBuilder steps;
    private final Elementwise elements;

    private final Function<Segments, Partition> partitions;

    /** The head flags that some offsets were found from. Such offsets are in order, and leave no segment empty. */
    private final Map<Buffer, Buffer> flagsOfOffsets = new HashMap<>();

    SegmentPlanner(ProgramBuilder steps, Elementwise elements, Function<Segments, Partition> partitions) {
        this.steps = steps;
        this.elements = elements;

        this.partitions = partitions;
    }

    /** Turns head flags, of which no more than so many are true, into offsets. */
    public Partition ofFlags(Buffer flags, int mostHeads) {
        Buffer offsets = steps.add(INT32, Shape.of(mostHeads + 1), List.of(), out -> new Step.Where(flags, true, out));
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
        Shape capacity = partition instanceof Partition.Ragged ragged
                ? ragged.offsets().capacity()
                : Shape.of(partition.mostSegments(column) + 1);
        return boundaries(column, partition, Of.OFFSETS, capacity);
    }

    public Buffer starts(Buffer column, Partition partition) {
        return boundaries(column, partition, Of.STARTS, Shape.of(partition.mostSegments(column)));
    }

    public Buffer lengths(Buffer column, Partition partition) {
        return boundaries(column, partition, Of.LENGTHS, Shape.of(partition.mostSegments(column)));
    }

    Buffer ends(Buffer column, Partition partition) {
        return elements.apply(starts(column, partition), Operator.PLUS, lengths(column, partition));
    }

    /** True for the first element of each segment. */
    Buffer heads(Buffer column, Partition partition) {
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
    Buffer places(Buffer column, Partition partition) {
        Buffer positions = elements.positions(column);
        return partition instanceof Partition.Whole ? positions : localize(positions, partition);
    }
}
