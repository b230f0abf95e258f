package io.winnow.internal.plan;

import io.winnow.Operator;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.util.List;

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
                    List.of(new Step.OnePerRow(steps.call(), part, column))));
        }
        Partition partition = segments.divide(column, options);
        if (kind != Marks.Kind.OFFSETS) {
            return perSegment.map(part -> spread(part, column, partition));
        }
        Value found = perSegment.map(part -> spreadOrZero(part, column, partition));
        return found.valid() != null
                ? found
                : new Value(
                        found.data(), elements.apply(segments.numbersFromOne(column, partition), Operator.GREATER, 0));
    }

    /** An element in no segment reads a 0 that is put before the values, which costs less than testing every element. */
    private Buffer spreadOrZero(Buffer perSegment, Buffer column, Partition partition) {
        return moves.moveChecked(
                segments.afterZero(perSegment),
                segments.numbersFromOne(column, partition),
                onePerSegment(perSegment, column, partition));
    }

    /** An element that is in no segment gets any value. */
    Buffer spread(Buffer perSegment, Buffer column, Partition partition) {
        List<Step.Check> checks = onePerSegment(perSegment, column, partition);
        return switch (partition) {
            case Partition.Whole _ -> broadcasts.repeat(perSegment, column, Term.Repeat.Pattern.CYCLE, 1, checks);
            case Partition.Fixed(int length) ->
                broadcasts.repeat(perSegment, column, Term.Repeat.Pattern.EACH, length, checks);
            case Partition.Ragged ragged when ragged.mayBeEmpty() -> spreadOrZero(perSegment, column, partition);
            case Partition.Ragged _ -> moves.moveChecked(perSegment, segments.numbers(column, partition), checks);
        };
    }

    public Buffer segmentNumbers(Buffer column, Options options) {
        Partition partition = segments.divide(column, options);
        return partition instanceof Partition.Fixed
                ? spread(elements.positions(segments.starts(column, partition)), column, partition)
                : segments.numbers(column, partition);
    }

    /** For each row where it stood, the value of the run that an order puts it in. */
    public Value spreadOverGroups(Value perGroup, Buffer order, Buffer heads, Partition runs) {
        Buffer inOrder = segments.numbers(heads, runs);
        Buffer numbers = moves.scatter(inOrder, order, inOrder);
        return perGroup.map(part -> moves.moveChecked(part, numbers, onePerSegment(part, order, runs)));
    }

    private List<Step.Check> onePerSegment(Buffer values, Buffer column, Partition partition) {
        return List.of(new Step.OnePerSegment(steps.call(), values, column, partition));
    }
}
