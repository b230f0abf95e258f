package io.winnow.internal.plan;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;

import io.winnow.ColumnType;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.Operators;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Fault;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import io.winnow.internal.step.Term.Recode.Coding;
import java.util.List;
import java.util.function.Function;

/** Lowers casts, operators and the rest that works on each element alone. Backends have code for them in few types. */
public record Elementwise(ProgramBuilder steps, Constants constants) {
    /** Any conversion, by the rules of {@link Node#cast}. */
    public Buffer convert(Buffer source, ColumnType to) {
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

    public Buffer apply(Buffer left, Operator operator, Number right) {
        return apply(left, operator, operand(left.type(), right));
    }

    public Buffer operand(ColumnType type, Number number) {
        return constants.scalar(number.toString(), type, Elements.bitsOf("the operand", number, type));
    }

    public Value convert(Value source, ColumnType to) {
        return source.data().type() == to ? source : nullLike(source, convert(ignoringNulls(source), to));
    }

    /** The data, with anything at all under its nulls. A chain of operators then writes zeros there once, and not after each of them. */
    Buffer ignoringNulls(Value value) {
        return steps.definition(value.data()) instanceof Term.Choose zeroing
                        && zeroing.mask().equals(value.valid())
                        && zeroing.ifTrue().capacity().equals(value.data().capacity())
                ? zeroing.ifTrue()
                : value.data();
    }

    /** A check that stops the run if any flag is true. */
    Check noneTrue(Buffer flags, Fault fault) {
        return new Check.ValidIndices(widen(flags), fault);
    }

    public Buffer apply(Buffer left, Operator operator, Buffer right) {
        return apply(left, operator, right, List.of());
    }

    /** Floats are calculated as doubles, which rounds them just as calculating them as floats would. */
    Buffer apply(Buffer left, Operator operator, Buffer right, List<Check> checks) {
        ColumnType type = left.type();
        requireTaken(operator, left);
        boolean real = type.isFloating() && Operators.calculates(operator);
        Buffer a = real ? cast(left, FLOAT64) : widen(left);
        Buffer b = real ? cast(right, FLOAT64) : widen(right);
        Buffer result = combine(a, operator, b, checks);
        if (Operators.compares(operator)) {
            return result;
        }
        return real ? canonical(cast(result, type)) : cast(result, type);
    }

    public void requireTaken(Operator operator, Buffer operand) {
        if (!Operators.takes(operator, operand.type())) {
            throw new IllegalArgumentException("%s takes %s, but %s is %s: cast it first"
                    .formatted(
                            steps.call().substring(0, steps.call().indexOf('(')),
                            Operators.takes(operator, FLOAT64) ? "numbers" : "integers",
                            operand.name(),
                            operand.type()));
        }
    }

    /** A single {@link Term.Combine}, on operands of a type that it takes. */
    Buffer combine(Buffer left, Operator operator, Buffer right, List<Check> checks) {
        return steps.add(
                Operators.compares(operator) ? BOOLEAN : left.type(),
                left.capacity(),
                checks,
                out -> new Term.Combine(left, operator, right, out));
    }

    Buffer scalar(ColumnType type, long bits) {
        return constants.scalar("a constant", type, bits);
    }

    /** The position of each element. */
    public Buffer positions(Buffer column) {
        return steps.add(INT32, column.capacity(), List.of(), out -> new Term.Position(column, out));
    }

    /** The element before each, in a column that must be as long as another. */
    Buffer previous(Buffer source, Buffer other) {
        return steps.addNamed(
                source.name(),
                source.type(),
                source.capacity(),
                List.of(new Check.SameLength(other, source)),
                out -> new Term.Previous(source, out));
    }

    /** The result keeps the name of the first operand, whose values it mostly has. */
    Buffer choose(Buffer mask, Buffer ifTrue, Buffer ifFalse) {
        return steps.addNamed(
                ifTrue.name(),
                ifTrue.type(),
                mask.capacity(),
                List.of(),
                out -> new Term.Choose(mask, ifTrue, ifFalse, out));
    }

    Buffer and(Buffer a, Buffer b) {
        return a.equals(b) ? a : zeroUnless(a, b);
    }

    Buffer or(Buffer a, Buffer b) {
        return choose(a, a, b);
    }

    public Buffer not(Buffer a) {
        return choose(a, scalar(BOOLEAN, 0), scalar(BOOLEAN, 1));
    }

    Buffer zeroUnless(Buffer mask, Buffer data) {
        return choose(mask, data, scalar(data.type(), 0));
    }

    public Value nullUnless(Buffer valid, Buffer data) {
        return new Value(zeroUnless(valid, data), valid);
    }

    /** The data, null wherever another value is. */
    public Value nullLike(Value other, Buffer data) {
        return other.valid() != null ? nullUnless(other.valid(), data) : new Value(data);
    }

    /** The data, with these bits in place of each null. */
    public Buffer orElse(Value value, long bits) {
        return value.valid() != null
                ? choose(
                        value.valid(), ignoringNulls(value), scalar(value.data().type(), bits))
                : value.data();
    }

    /** True for each element that is not null. */
    public Buffer validity(Value value) {
        return value.valid() != null ? value.valid() : apply(positions(value.data()), Operator.AT_LEAST, 0);
    }

    /** INT32 or INT64 values that ascend, and tie, as a key's data does in a stable sort. */
    Buffer keys(SortKey key) {
        Buffer wide = widen(key.data());
        return recode(wide, Coding.ENCODE, key.order(true), wide.width() == Long.BYTES ? INT64 : INT32);
    }

    /** Keys and pixels are worked on in 32 or 64 bits. */
    Buffer widen(Buffer source) {
        return source.width() < Integer.BYTES ? cast(source, INT32) : source;
    }

    /** One of the conversions of {@link Term.Cast}, or none, or a change of sign alone. */
    Buffer cast(Buffer source, ColumnType type) {
        if (source.type() == type) {
            return source;
        }
        boolean sameBits = source.width() == type.byteSize() && source.type().isFloating() == type.isFloating();
        return retype(source, type, out -> sameBits ? new Term.Copy(source, out) : new Term.Cast(source, out));
    }

    Buffer canonical(Buffer floats) {
        return recode(floats, Coding.CANONICAL, KeyOrder.FLOATING, floats.type());
    }

    Buffer recode(Buffer source, Coding coding, int order, ColumnType type) {
        return order == KeyOrder.PLAIN
                ? source
                : retype(source, type, out -> new Term.Recode(source, coding, order, out));
    }

    /** Adds a step that only changes how values are held, so its result keeps their name. */
    Buffer retype(Buffer source, ColumnType type, Function<Buffer, Step.Work> step) {
        return steps.addNamed(source.name(), type, source.capacity(), List.of(), step);
    }
}
