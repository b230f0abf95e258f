package io.winnow.internal.plan;

import io.winnow.ColumnType;
import io.winnow.Operator;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Term;
import java.util.List;
import java.util.function.UnaryOperator;

/** Lowers the functions of one number, and the choices by a mask. Each gives null for a null. */
public record Functions(ProgramBuilder steps, Elementwise elements) {
    /** Integers wrap. */
    public Value negate(Value x) {
        return map(x, this::negate);
    }

    private Buffer negate(Buffer x) {
        ColumnType type = x.type();
        return elements.apply(
                x, Operator.TIMES, elements.scalar(type, type.isFloating() ? Elements.toBits(type, -1) : -1));
    }

    public Value abs(Value x) {
        ColumnType type = x.data().type();
        if (type.isFloating()) {
            return map(x, data -> real(Term.Unary.Function.ABS, data));
        }
        return type.isSigned() ? map(x, data -> elements.apply(data, Operator.MAX, negate(data))) : x;
    }

    public Value floor(Value x) {
        return x.data().type().isFloating() ? map(x, data -> real(Term.Unary.Function.FLOOR, data)) : x;
    }

    public Value ceil(Value x) {
        return x.data().type().isFloating() ? negate(floor(negate(x))) : x;
    }

    /** The root of a float as a double, rounded once more, is still the nearest float. */
    public Value sqrt(Value x) {
        Value reals = x.data().type().isFloating() ? x : elements.convert(x, ColumnType.FLOAT64);
        return map(reals, data -> real(Term.Unary.Function.SQRT, data));
    }

    public Value not(Value x) {
        ColumnType type = x.data().type();
        return map(
                x,
                data -> type == ColumnType.BOOLEAN
                        ? elements.not(data)
                        : elements.apply(data, Operator.XOR, elements.scalar(type, -1)));
    }

    /** The operands have one type, and are as long as the mask or are single values. */
    public Value choose(Value mask, Value ifTrue, Value ifFalse) {
        Buffer data = steps.add(
                ifTrue.data().type(),
                mask.data().capacity(),
                List.of(),
                out -> new Term.Choose(mask.data(), ifTrue.data(), ifFalse.data(), out));
        if (ifTrue.valid() == null && ifFalse.valid() == null) {
            return elements.nullLike(mask, data);
        }
        Buffer chosen = elements.choose(mask.data(), elements.validity(ifTrue), elements.validity(ifFalse));
        return elements.nullUnless(mask.valid() == null ? chosen : elements.and(mask.valid(), chosen), data);
    }

    /** A null in the mask counts as false, which its data is. */
    public Value nullIf(Value x, Value mask) {
        Buffer kept = elements.combine(
                elements.widen(elements.validity(x)), Operator.GREATER, elements.widen(mask.data()), List.of());
        return elements.nullUnless(kept, elements.ignoringNulls(x));
    }

    private Buffer real(Term.Unary.Function function, Buffer floats) {
        Buffer doubles = elements.cast(floats, ColumnType.FLOAT64);
        Buffer result = steps.add(
                ColumnType.FLOAT64, floats.capacity(), List.of(), out -> new Term.Unary(doubles, function, out));
        return elements.canonical(elements.cast(result, floats.type()));
    }

    private Value map(Value x, UnaryOperator<Buffer> function) {
        return elements.nullLike(x, function.apply(elements.ignoringNulls(x)));
    }
}
