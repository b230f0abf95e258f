package io.winnow.internal.plan;

import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.util.List;

/** Lowers the ways of making a short column go with a long one. Where a formula is fused with a repeat, it reads the short column in place. */
public record Broadcasts(ProgramBuilder steps, Elementwise elements) {
    /** The ints from 0 up to a length. */
    public Buffer range(int length) {
        Buffer zero = elements.scalar(ColumnType.INT8, 0);
        return elements.positions(repeat(zero, zero, Term.Repeat.Pattern.COPIES, length, Shape.of(length), List.of()));
    }

    /** Whether a column is a single value beside a longer one, or a single row beside a matrix. */
    private static boolean repeatsOver(Buffer operand, Buffer other) {
        Shape small = operand.capacity();
        Shape large = other.capacity();
        boolean isRow = small.rows() == 1 && large.rows() != 1 && small.length() <= large.rowLength();
        boolean isPixel = small.channels() == 1 && large.channels() > 1 && small.length() == large.channels();
        return small.length() == 1 ? large.length() != 1 : isRow || isPixel;
    }

    /** The operand in the shape of another column if it {@link #repeatsOver} that, and otherwise as it is. */
    public Value toShapeOf(Value operand, Buffer other) {
        return repeatsOver(operand.data(), other) ? operand.map(part -> downColumns(part, other)) : operand;
    }

    /** A value that a run gives only if it has the shape of another. Plain columns need no such check, since their lengths tell. */
    public Value inShapeOf(Value value, Buffer other) {
        Buffer data = value.data();
        boolean arePlain = isPlain(data.capacity()) && isPlain(other.capacity());
        if (arePlain || Step.stride(data) == 0 || steps.originOfShape(data).equals(steps.originOfShape(other))) {
            return value;
        }
        List<Check> check = List.of(new Check.SameShape(steps.call(), other, data));
        return new Value(
                steps.addNamed(data.name(), data.type(), data.capacity(), check, out -> new Term.Copy(data, out)),
                value.valid());
    }

    static boolean isPlain(Shape shape) {
        return shape.rows() == 1 && shape.channels() == 1;
    }

    public Buffer downColumns(Buffer row, Buffer matrix) {
        return repeat(row, matrix, Term.Repeat.Pattern.DOWN_COLUMNS, 0, List.of());
    }

    /** A matrix with a row for each value, which repeats it for each element of another column. */
    public Buffer outer(Buffer values, Buffer other) {
        int rows = values.capacity().length();
        int columns = other.capacity().length();
        if ((long) rows * columns > Shape.MAX_LENGTH) {
            throw new IllegalArgumentException(("%s would have %d x %d elements, but a column holds up to %d:"
                            + " give %s a smaller capacity, and run the flow on one batch at a time")
                    .formatted(steps.call(), rows, columns, Shape.MAX_LENGTH, values.name()));
        }
        return repeat(values, other, Term.Repeat.Pattern.OUTER, 0, Shape.of(rows, columns), List.of());
    }

    Buffer repeat(Buffer source, Buffer like, Term.Repeat.Pattern pattern, int length, List<Check> checks) {
        return repeat(source, like, pattern, length, like.capacity(), checks);
    }

    private Buffer repeat(
            Buffer source, Buffer like, Term.Repeat.Pattern pattern, int length, Shape capacity, List<Check> checks) {
        return steps.addNamed(
                source.name(),
                source.type(),
                capacity,
                checks,
                out -> new Term.Repeat(source, like, pattern, length, out));
    }
}
