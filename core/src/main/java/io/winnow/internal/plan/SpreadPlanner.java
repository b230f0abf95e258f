package io.winnow.internal.plan;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.util.List;
import java.util.stream.Stream;

/** Lowers the way back from segments and groups to their rows. */
public record SpreadPlanner(
        ProgramBuilder steps, Elementwise elements, MovePlanner moves, Broadcasts broadcasts, SegmentPlanner segments) {
    /** For each element of a column, the value of its segment. Offsets may leave elements out, and those get a null. */
    public Value spread(Value perSegment, Buffer column, Options options) {
        Marks.Kind kind = segments.marksOf(options).kind();
        if (kind == Marks.Kind.ROWS) {
            return perSegment.map(part -> broadcasts.repeat(
                    part,
                    column,
                    Term.Repeat.Pattern.ALONG_ROWS,
                    0,
                    List.of(new Check.OnePerRow(steps.call(), part, column))));
        }
        Partition partition = segments.divide(column, options);
        Value values =
                kind == Marks.Kind.OFFSETS ? new Value(perSegment.data(), elements.validity(perSegment)) : perSegment;
        return values.map(part -> spread(part, column, partition));
    }

    /** An element that is in no segment gets 0. */
    Buffer spread(Buffer perSegment, Buffer column, Partition partition) {
        List<Check> checks = onePerSegment(perSegment, column, partition);
        return switch (partition) {
            case Partition.Whole _ -> broadcasts.repeat(perSegment, column, Term.Repeat.Pattern.CYCLE, 1, checks);
            case Partition.Fixed(int length) ->
                broadcasts.repeat(perSegment, column, Term.Repeat.Pattern.EACH, length, checks);
            case Partition.Slots slots -> spread(perSegment, column, new Partition.Fixed(slots.length()));
            case Partition.Ragged ragged ->
                steps.addNamed(
                        perSegment.name(),
                        perSegment.type(),
                        column.capacity(),
                        Stream.concat(ragged.checks().stream(), checks.stream()).toList(),
                        out -> new Step.Spread(steps.originOfShape(column), ragged, perSegment, out));
        };
    }

    public Buffer segmentNumbers(Buffer column, Options options) {
        Partition partition = segments.divide(column, options);
        return partition instanceof Partition.Fixed
                ? spread(elements.positions(segments.starts(column, partition)), column, partition)
                : segments.perElement(column, partition, Step.Boundaries.Of.NUMBERS);
    }

    /** For each row where it stood, the value of the run that an order puts it in. */
    public Value spreadOverGroups(Value perGroup, Buffer order, Buffer heads, Partition runs) {
        return perGroup.map(part -> {
            Buffer inOrder = spread(part, heads, runs);
            return moves.scatter(inOrder, order, inOrder);
        });
    }

    private List<Check> onePerSegment(Buffer values, Buffer column, Partition partition) {
        return List.of(new Check.OnePerSegment(steps.call(), values, column, partition));
    }
}
