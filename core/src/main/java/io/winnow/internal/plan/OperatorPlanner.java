package io.winnow.internal.plan;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;

import io.winnow.ColumnType;
import io.winnow.Operator;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Fault;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.util.List;

/** Lowers the operators of the public API, with their rules for nulls and for a divisor of 0. */
public record OperatorPlanner(Elementwise elements) {
    /** Null where the value is. */
    public Value apply(Value left, Operator operator, Number right) {
        Buffer operand = elements.operand(left.data().type(), right);
        if (dividesIntegers(left.data(), operator) && right.doubleValue() == 0) {
            throw new ArithmeticException("division by zero: %s holds integers, and the divisor is 0"
                    .formatted(left.data().name()));
        }
        if (isThreeValued(left.data(), operator)) {
            return apply(left, operator, new Value(operand));
        } else if (operator == Operator.MOD
                && dividesIntegers(left.data(), operator)
                && right.longValue() > 0
                && Long.bitCount(right.longValue()) == 1) {
            return apply(left, Operator.AND, right.longValue() - 1);
        } else if (operator == Operator.MOD && left.data().type().isFloating() && right.doubleValue() > 0) {
            return elements.nullLike(left, modOfFloats(elements.ignoringNulls(left), operand, true));
        }
        return elements.nullLike(left, calculate(elements.ignoringNulls(left), operator, operand, List.of()));
    }

    /** Null where either operand is, unless the other settles an {@code AND} or an {@code OR}. */
    public Value apply(Value left, Operator operator, Value right) {
        if (isThreeValued(left.data(), operator)) {
            return threeValued(left, operator, right);
        }
        Buffer valid = right.valid() != null ? elements.and(elements.validity(left), right.valid()) : left.valid();
        List<Check> checks = dividesIntegers(left.data(), operator)
                ? List.of(noZeroDivisor(new Value(left.data(), valid), right.data()))
                : List.of();
        Buffer result = calculate(elements.ignoringNulls(left), operator, elements.ignoringNulls(right), checks);
        return valid != null ? elements.nullUnless(valid, result) : new Value(result);
    }

    /** The least of two floats as {@link Math#min} gives it. A NaN sorts last, so if there is one it is their maximum. */
    public Value minimumOrNan(Value left, Value right) {
        Value least = apply(left, Operator.MIN, right);
        Buffer greatest = elements.apply(elements.ignoringNulls(left), Operator.MAX, elements.ignoringNulls(right));
        return elements.nullLike(
                least,
                elements.choose(
                        elements.apply(greatest, Operator.EQUAL, greatest), elements.ignoringNulls(least), greatest));
    }

    private static boolean isThreeValued(Buffer left, Operator operator) {
        return left.type() == BOOLEAN && (operator == Operator.AND || operator == Operator.OR);
    }

    /** The logic of SQL, in which a null is a value that is not known. Its data is false. */
    private Value threeValued(Value left, Operator operator, Value right) {
        Buffer data = operator == Operator.AND
                ? elements.and(left.data(), right.data())
                : elements.or(left.data(), right.data());
        if (left.valid() == null && right.valid() == null) {
            return new Value(data);
        }
        Buffer settled = operator == Operator.AND ? elements.or(isFalse(left), isFalse(right)) : data;
        return new Value(data, elements.or(settled, elements.and(elements.validity(left), elements.validity(right))));
    }

    private Buffer isFalse(Value flags) {
        return flags.valid() == null
                ? elements.not(flags.data())
                : elements.and(flags.valid(), elements.not(flags.data()));
    }

    private static boolean dividesIntegers(Buffer left, Operator operator) {
        return (operator == Operator.DIVIDED_BY || operator == Operator.MOD)
                && !left.type().isFloating()
                && left.type() != BOOLEAN;
    }

    /** Only a division that is carried out can fail: none is where the result is null, or the dividends are empty. */
    private Check noZeroDivisor(Value dividends, Buffer divisors) {
        Buffer zero = elements.apply(divisors, Operator.EQUAL, 0);
        boolean eachIsUsed = dividends.valid() == null && Step.stride(divisors) == 1;
        return elements.noneTrue(
                eachIsUsed ? zero : elements.and(elements.validity(dividends), zero),
                new Fault.ZeroDivisor(dividends.data().name(), divisors.name()));
    }

    /** A division that rounds toward 0 leaves the dividend's sign. Where that is not the divisor's, the divisor is added. */
    private Buffer modOfIntegers(Buffer a, Buffer b, ColumnType type, List<Check> checks) {
        Buffer rest = elements.apply(
                a,
                Operator.MINUS,
                elements.apply(elements.combine(a, Operator.DIVIDED_BY, b, checks), Operator.TIMES, b));
        if (!type.isSigned()) {
            return elements.cast(rest, type);
        }
        Buffer differs = elements.and(elements.apply(rest, Operator.NOT_EQUAL, 0), signsDiffer(rest, b));
        return elements.cast(elements.choose(differs, elements.apply(rest, Operator.PLUS, b), rest), type);
    }

    /** Knowing that the divisor is positive spares an instruction, of which a GPU's formula has few. */
    private Buffer modOfFloats(Buffer a, Buffer b, boolean isPositive) {
        Buffer rest = elements.combine(a, Operator.MOD, b, List.of());
        Buffer differs =
                isPositive ? elements.apply(bitsOf(rest), Operator.LESS, 0) : signsDiffer(bitsOf(rest), bitsOf(b));
        return elements.canonical(elements.choose(differs, elements.apply(rest, Operator.PLUS, b), rest));
    }

    private Buffer signsDiffer(Buffer a, Buffer b) {
        return elements.apply(elements.apply(a, Operator.XOR, b), Operator.LESS, 0);
    }

    private Buffer bitsOf(Buffer floats) {
        return elements.retype(floats, floats.width() == Long.BYTES ? INT64 : INT32, out -> new Term.Copy(floats, out));
    }

    private Buffer calculate(Buffer left, Operator operator, Buffer right, List<Check> checks) {
        if (operator != Operator.MOD) {
            return elements.apply(left, operator, right, checks);
        }
        elements.requireTaken(operator, left);
        return left.type().isFloating()
                ? modOfFloats(left, right, false)
                : modOfIntegers(elements.widen(left), elements.widen(right), left.type(), checks);
    }
}
