package io.winnow.internal.plan;

import static io.winnow.ColumnType.INT32;

import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Checks;
import io.winnow.internal.step.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Lowers the operations that move elements by index. */
public final class MovePlanner {
    private final ProgramBuilder steps;
    private final Elementwise elements;

    /** Indices that are known to lie below their own count. */
    private final Set<Buffer> permutations = new HashSet<>();

    MovePlanner(ProgramBuilder steps, Elementwise elements) {
        this.steps = steps;
        this.elements = elements;
    }

    /** Notes that a buffer holds a permutation, and returns it. */
    Buffer permutation(Buffer order) {
        permutations.add(order);
        return order;
    }

    public Value gather(Value source, Value indices, boolean rows) {
        Buffer from = indices.required("indices");
        List<Check> valid = List.of(new Check.ValidIndices(from, stored(source), rows, permutations.contains(from)));
        return moveParts(source, part -> move(part, from, rows, valid));
    }

    /** The elements of a column at positions that lie within another of its length, or the rows of a matrix that has one for each. */
    public Value moveLike(Value source, Buffer other, Buffer positions) {
        Shape shape = source.data().capacity();
        Shape keys = other.capacity();
        boolean byRows = keys.rows() == 1 && shape.rows() > 1 && shape.rows() >= keys.length();
        return byRows ? moveRowsLike(source, other, positions) : moveElementsLike(source, other, positions);
    }

    Value moveElementsLike(Value source, Buffer other, Buffer positions) {
        List<Check> sameLength = List.of(new Check.SameLength(other, stored(source)));
        return moveParts(source, part -> move(part, positions, false, sameLength));
    }

    private Value moveRowsLike(Value matrix, Buffer keys, Buffer positions) {
        List<Check> onePerRow = List.of(new Check.OnePerRow(steps.call(), keys, stored(matrix)));
        return moveParts(matrix, part -> move(part, positions, true, onePerRow));
    }

    /** An input's nulls become zeros only once they are moved, so taking a few elements does not read them all. */
    private Value moveParts(Value source, UnaryOperator<Buffer> move) {
        Buffer valid = source.valid();
        if (valid == null || stored(source).equals(source.data())) {
            return source.map(move);
        }
        Buffer data = move.apply(stored(source));
        return elements.nullUnless(move.apply(valid), data);
    }

    /** The data as the caller gave it, if it is an input's. */
    private Buffer stored(Value source) {
        Buffer given = elements.ignoringNulls(source);
        return steps.definition(given) == null ? given : source.data();
    }

    /** The elements at indices that are known to be in range. */
    public Buffer move(Buffer source, Buffer indices) {
        return move(source, indices, false, List.of());
    }

    /** As {@link #move(Buffer, Buffer)} where a mask is true. Elsewhere it reads element 0, which is there even if stale. */
    Buffer moveWhere(Buffer mask, Buffer source, Buffer indices) {
        Buffer withElement = source.capacity().length() > 0 ? source : elements.scalar(source.type(), 0);
        return elements.zeroUnless(mask, move(withElement, elements.zeroUnless(mask, indices)));
    }

    private Buffer move(Buffer source, Buffer indices, boolean rows, List<Check> checks) {
        Shape from = source.capacity();
        Shape capacity =
                rows ? new Shape(indices.capacity().length(), from.columns(), from.channels()) : indices.capacity();
        return steps.add(source.type(), capacity, checks, out -> new Step.Gather(source, indices, rows, out));
    }

    public Value column(Value matrix, int column) {
        Buffer source = matrix.data();
        if (source.capacity().channels() != 1) {
            throw new IllegalArgumentException("%s must be a matrix, but has %d channels"
                    .formatted(source.name(), source.capacity().channels()));
        }
        Checks.hasColumn(source, source.capacity(), column);
        Shape capacity = Shape.of(source.capacity().rows());
        return matrix.map(
                part -> steps.add(part.type(), capacity, List.of(), out -> new Step.Extract(part, column, out)));
    }

    public Value transpose(Value matrix) {
        return moveParts(
                matrix,
                part -> steps.add(
                        part.type(),
                        Step.Transpose.of(part.capacity()),
                        List.of(),
                        out -> new Step.Transpose(part, out)));
    }

    public Value scatter(Value values, Value indices, Value into) {
        Buffer to = indices.required("indices");
        Buffer data = scatter(values.data(), to, into.data());
        return values.valid() == null && into.valid() == null
                ? new Value(data)
                : new Value(data, scatter(elements.validity(values), to, elements.validity(into)));
    }

    public Buffer scatter(Buffer source, Buffer to, Buffer target) {
        List<Check> checks = List.of(
                new Check.SameLength(source, to), new Check.ValidIndices(to, target, false, permutations.contains(to)));
        return steps.add(
                target.type(),
                target.capacity(),
                checks,
                out -> new Step.Scatter(target, source, to, permutations.contains(to), out));
    }

    /** The positions at which a mask is true, of which there are no more than {@code most}. */
    Buffer where(Buffer mask, int most, List<Check> checks) {
        return steps.add(INT32, Shape.of(most), checks, out -> new Step.Where(mask, false, out));
    }
}
