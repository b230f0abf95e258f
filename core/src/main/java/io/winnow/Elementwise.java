package io.winnow;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;

import io.winnow.spi.Buffer;
import io.winnow.spi.Elements;
import io.winnow.spi.KeyOrder;
import io.winnow.spi.Operators;
import io.winnow.spi.Step;
import io.winnow.spi.Step.Recode.Coding;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Lowers casts and operators, for which backends have code in few types. */
record Elementwise(Steps steps, Planner.Constants constants) {
    /** Any conversion, by the rules of {@link Node#cast}. */
    Buffer convert(Buffer source, ColumnType to) {
        ColumnType from = source.type();
        if (from == to) {
            return source;
        } else if (to == BOOLEAN) {
            return apply(source, Operator.NOT_EQUAL, 0);
        } else if (to.isFloating()) {
            Buffer real = cast(from.isFloating() ? source : convert(source, from == UINT64 ? UINT64 : INT64), FLOAT64);
            return from.isFloating() ? canonical(cast(real, to)) : cast(real, to);
        } else if (from.isFloating()) {
            return convert(clamp(cast(cast(source, FLOAT64), to == UINT64 ? UINT64 : INT64), to), to);
        }
        return cast(
                to.byteSize() < Integer.BYTES && source.width() == Long.BYTES ? cast(source, INT32) : widen(source),
                to);
    }

    private Buffer clamp(Buffer longs, ColumnType range) {
        if (range.byteSize() == Long.BYTES) {
            return longs;
        }
        long greatest = (1L << (Elements.valueBits(range) - (range.isSigned() ? 1 : 0))) - 1;
        return apply(apply(longs, Operator.MIN, greatest), Operator.MAX, range.isSigned() ? ~greatest : 0);
    }

    Buffer apply(Buffer left, Operator operator, Number right) {
        Column value = Column.onHeap(left.type(), Shape.of(1));
        value.setBits(0, Elements.bitsOf("the operand", right, left.type()));
        return apply(left, operator, constants.of(right.toString(), value));
    }

    /** Floats are calculated as doubles, which rounds them just as calculating them as floats would. */
    Buffer apply(Buffer left, Operator operator, Buffer right) {
        ColumnType type = left.type();
        if (type == BOOLEAN && Operators.calculates(operator)) {
            throw new IllegalArgumentException(
                    "%s takes numbers, but %s is BOOLEAN: cast it first".formatted(operator, left.name()));
        }
        boolean real = type.isFloating() && Operators.calculates(operator);
        Buffer a = real ? cast(left, FLOAT64) : widen(left);
        Buffer b = real ? cast(right, FLOAT64) : widen(right);
        Buffer result = steps.add(
                operator.name().toLowerCase(Locale.ROOT),
                Operators.compares(operator) ? BOOLEAN : a.type(),
                left.capacity(),
                List.of(),
                out -> new Step.Combine(a, operator, b, out));
        if (Operators.compares(operator)) {
            return result;
        }
        return real ? canonical(cast(result, type)) : cast(result, type);
    }

    /** Keys and pixels are worked on in 32 or 64 bits. */
    Buffer widen(Buffer source) {
        return source.width() < Integer.BYTES ? cast(source, INT32) : source;
    }

    /** One of the conversions of {@link Step.Cast}, or none, or a change of sign alone. */
    Buffer cast(Buffer source, ColumnType type) {
        if (source.type() == type) {
            return source;
        }
        boolean sameBits = source.width() == type.byteSize() && source.type().isFloating() == type.isFloating();
        return retype(source, type, out -> sameBits ? new Step.Copy(source, out) : new Step.Cast(source, out));
    }

    Buffer canonical(Buffer floats) {
        return recode(floats, Coding.CANONICAL, KeyOrder.FLOATING, floats.type());
    }

    Buffer recode(Buffer source, Coding coding, int order, ColumnType type) {
        return order == KeyOrder.PLAIN
                ? source
                : retype(source, type, out -> new Step.Recode(source, coding, order, out));
    }

    /** Adds a step that only changes how values are held, so its result keeps their name. */
    private Buffer retype(Buffer source, ColumnType type, Function<Buffer, Step.Work> step) {
        return steps.addNamed(source.name(), type, source.capacity(), List.of(), step);
    }
}
