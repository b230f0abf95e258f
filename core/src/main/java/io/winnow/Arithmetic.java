package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.plan.Broadcasts;
import io.winnow.internal.plan.Functions;
import io.winnow.internal.plan.Planner;
import io.winnow.internal.plan.Promotion;
import io.winnow.internal.plan.Value;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;

/**
 * The methods of a {@link Node} that work on each element. A chain of them gives the same bits on every backend.
 * It is fused into one pass over memory, though a GPU may take a few.
 *
 * {@snippet :
 * Node outlier = reading.minus(reading.median()).abs().greaterThan(3);
 * }
 *
 * <p>Two types widen to the narrowest that holds both, as in NumPy. A number takes the type of the node, except that a floating one makes
 * integers {@code FLOAT64}. Integers wrap, and a null gives null.
 *
 * <p>Operands have one shape, or one is broadcast: a node of capacity 1 goes with every element, and a single row with every row of a matrix.
 */
public sealed interface Arithmetic permits Node {
    /** The sum. */
    default Node plus(Node other) {
        return Operands.combine("plus", self(), Operator.PLUS, other);
    }

    /** As {@link #plus(Node)}, with a number. */
    default Node plus(Number number) {
        return Operands.combine("plus", self(), Operator.PLUS, number);
    }

    /** The difference. */
    default Node minus(Node other) {
        return Operands.combine("minus", self(), Operator.MINUS, other);
    }

    /** As {@link #minus(Node)}, with a number. */
    default Node minus(Number number) {
        return Operands.combine("minus", self(), Operator.MINUS, number);
    }

    /** The product. */
    default Node times(Node other) {
        return Operands.combine("times", self(), Operator.TIMES, other);
    }

    /** As {@link #times(Node)}, with a number. */
    default Node times(Number number) {
        return Operands.combine("times", self(), Operator.TIMES, number);
    }

    /** The quotient. That of two integers rounds toward 0, as in Java, and a divisor of 0 then throws {@code ArithmeticException}. */
    default Node dividedBy(Node other) {
        return Operands.combine("dividedBy", self(), Operator.DIVIDED_BY, other);
    }

    /** As {@link #dividedBy(Node)}, with a number. */
    default Node dividedBy(Number number) {
        return Operands.combine("dividedBy", self(), Operator.DIVIDED_BY, number);
    }

    /** The remainder that has the divisor's sign, so -1 mod 3 is 2. */
    default Node mod(Node other) {
        return Operands.combine("mod", self(), Operator.MOD, other);
    }

    /** As {@link #mod(Node)}, with a number. */
    default Node mod(Number number) {
        return Operands.combine("mod", self(), Operator.MOD, number);
    }

    /** The lesser of each pair, and NaN if either is, as in {@link Math#min}. */
    default Node minimum(Node other) {
        return Operands.combine("minimum", self(), Operator.MIN, other);
    }

    /** As {@link #minimum(Node)}, with a number. */
    default Node minimum(Number number) {
        return Operands.combine("minimum", self(), Operator.MIN, number);
    }

    /** The greater of each pair, and NaN if either is. */
    default Node maximum(Node other) {
        return Operands.combine("maximum", self(), Operator.MAX, other);
    }

    /** As {@link #maximum(Node)}, with a number. */
    default Node maximum(Number number) {
        return Operands.combine("maximum", self(), Operator.MAX, number);
    }

    /** Whether each element is less. */
    default Node lessThan(Node other) {
        return Operands.combine("lessThan", self(), Operator.LESS, other);
    }

    /** As {@link #lessThan(Node)}, with a number. */
    default Node lessThan(Number number) {
        return Operands.combine("lessThan", self(), Operator.LESS, number);
    }

    /** Whether each element is less or equal. */
    default Node atMost(Node other) {
        return Operands.combine("atMost", self(), Operator.AT_MOST, other);
    }

    /** As {@link #atMost(Node)}, with a number. */
    default Node atMost(Number number) {
        return Operands.combine("atMost", self(), Operator.AT_MOST, number);
    }

    /** Whether each element is equal. As in Java, -0.0 equals 0.0, and NaN equals nothing. */
    default Node equalTo(Node other) {
        return Operands.combine("equalTo", self(), Operator.EQUAL, other);
    }

    /** As {@link #equalTo(Node)}, with a number. */
    default Node equalTo(Number number) {
        return Operands.combine("equalTo", self(), Operator.EQUAL, number);
    }

    /** Whether each element is not equal. */
    default Node notEqualTo(Node other) {
        return Operands.combine("notEqualTo", self(), Operator.NOT_EQUAL, other);
    }

    /** As {@link #notEqualTo(Node)}, with a number. */
    default Node notEqualTo(Number number) {
        return Operands.combine("notEqualTo", self(), Operator.NOT_EQUAL, number);
    }

    /** Whether each element is greater or equal. */
    default Node atLeast(Node other) {
        return Operands.combine("atLeast", self(), Operator.AT_LEAST, other);
    }

    /** As {@link #atLeast(Node)}, with a number. */
    default Node atLeast(Number number) {
        return Operands.combine("atLeast", self(), Operator.AT_LEAST, number);
    }

    /** Whether each element is greater. */
    default Node greaterThan(Node other) {
        return Operands.combine("greaterThan", self(), Operator.GREATER, other);
    }

    /** As {@link #greaterThan(Node)}, with a number. */
    default Node greaterThan(Number number) {
        return Operands.combine("greaterThan", self(), Operator.GREATER, number);
    }

    /** The bits that both integers have, or whether both booleans are true. As in SQL, false and null is false. */
    default Node and(Node other) {
        return Operands.combine("and", self(), Operator.AND, other);
    }

    /** As {@link #and(Node)}, with a number. */
    default Node and(Number number) {
        return Operands.combine("and", self(), Operator.AND, number);
    }

    /** The bits that either integer has, or whether either boolean is true. As in SQL, true or null is true. */
    default Node or(Node other) {
        return Operands.combine("or", self(), Operator.OR, other);
    }

    /** As {@link #or(Node)}, with a number. */
    default Node or(Number number) {
        return Operands.combine("or", self(), Operator.OR, number);
    }

    /** The bits in which integers differ, or whether booleans do. */
    default Node xor(Node other) {
        return Operands.combine("xor", self(), Operator.XOR, other);
    }

    /** As {@link #xor(Node)}, with a number. */
    default Node xor(Number number) {
        return Operands.combine("xor", self(), Operator.XOR, number);
    }

    /** Integers shifted left. A distance that is negative, or as long as the type is wide, gives 0. */
    default Node shiftLeft(Node other) {
        return Operands.combine("shiftLeft", self(), Operator.SHIFT_LEFT, other);
    }

    /** As {@link #shiftLeft(Node)}, with a number. */
    default Node shiftLeft(Number number) {
        return Operands.combine("shiftLeft", self(), Operator.SHIFT_LEFT, number);
    }

    /** Integers shifted right, which keeps the sign of a signed type. A distance that is negative or too long shifts every bit out. */
    default Node shiftRight(Node other) {
        return Operands.combine("shiftRight", self(), Operator.SHIFT_RIGHT, other);
    }

    /** As {@link #shiftRight(Node)}, with a number. */
    default Node shiftRight(Number number) {
        return Operands.combine("shiftRight", self(), Operator.SHIFT_RIGHT, number);
    }

    /** Whether each element of a column of text or of an enum is this label. The column's labels must be known: give it to {@link Flow#input(String, Column)}. */
    default Node equalTo(String label) {
        Node ranks = self();
        Levels levels = ranks.flow().lineage().fixLevels(ranks, "equalTo");
        List<String> labels = levels == null ? null : levels.labels().orElse(null);
        if (levels == null || labels == null) {
            throw new IllegalArgumentException(
                    "equalTo a string needs a column with labels, but %s has none: give Flow.input a column from Texts.ranks"
                            .formatted(ranks.value().data().name()));
        }
        int rank = labels.indexOf(requireNonNull(label, "label"));
        if (rank < 0 && levels.isComplete()) {
            throw new IllegalArgumentException(
                    "equalTo was given %s, which is no label of %s".formatted(label, levels));
        }
        return ranks.rowByRow(ranks.node(
                "equalTo " + label, ranks.planner("equalTo").operators().apply(ranks.value(), Operator.EQUAL, rank)));
    }

    /** Each number with the opposite sign. */
    default Node negate() {
        return map("negate", Operator.TIMES, Functions::negate);
    }

    /** Each number without its sign. The least integer of a signed type has no opposite, and stays as it is. */
    default Node abs() {
        return map("abs", Operator.TIMES, Functions::abs);
    }

    /** The greatest whole number that is not above each, in the same type. */
    default Node floor() {
        return map("floor", Operator.TIMES, Functions::floor);
    }

    /** The least whole number that is not below each, in the same type. */
    default Node ceil() {
        return map("ceil", Operator.TIMES, Functions::ceil);
    }

    /** The square root, correctly rounded, and NaN for a negative number. That of an integer is {@code FLOAT64}. */
    default Node sqrt() {
        return map("sqrt", Operator.TIMES, Functions::sqrt);
    }

    /** Each boolean negated, or each integer with its bits inverted. */
    default Node not() {
        return map("not", Operator.XOR, Functions::not);
    }

    /** The first operand where this {@code BOOLEAN} mask is true, the second where it is false, and null where it is null. Both are computed everywhere. */
    default Node choose(Node ifTrue, Node ifFalse) {
        self().flow().own(ifTrue);
        self().flow().own(ifFalse);
        return new Operands(ifTrue, ifFalse).chooseBy(self());
    }

    /** As {@link #choose(Node, Node)}, with a number where the mask is false. */
    default Node choose(Node ifTrue, Number ifFalse) {
        return choose(ifTrue, beside(ifTrue, ifFalse));
    }

    /** As {@link #choose(Node, Node)}, with a number where the mask is true. */
    default Node choose(Number ifTrue, Node ifFalse) {
        return choose(beside(ifFalse, ifTrue), ifFalse);
    }

    /** As {@link #choose(Node, Node)}, between two numbers of their own types. */
    default Node choose(Number ifTrue, Number ifFalse) {
        return choose(self().flow().constant(ifTrue), self().flow().constant(ifFalse));
    }

    /** These values, and null where a {@code BOOLEAN} mask is true. */
    default Node nullIf(Node mask) {
        Node values = self();
        values.flow().own(mask);
        mask.require(ColumnType.BOOLEAN, "the mask of nullIf");
        Operands both = new Operands(values, mask).broadcast("nullIf");
        Value result = values.planner("nullIf")
                .functions()
                .nullIf(both.left().value(), both.right().value());
        return values.moved(values.rowByRow(values.node("nullIf", result, mask)));
    }

    /**
     * Each of these values against each of the other's: a matrix with a row for each of these, and a column for each of those. It takes
     * no memory where it is fused into the formula, scan or reduce that reads it. A GPU stores it if the formula is too long for one kernel.
     *
     * {@snippet :
     * Node distances = queries.outer(points, Node::minus).abs();
     * }
     *
     * @param function gets the two, each repeated to the shape of the matrix
     */
    default Node outer(Node other, BinaryOperator<Node> function) {
        Node values = self();
        Value columns = values.flow().own(other);
        Broadcasts broadcasts = values.planner("outer").broadcasts();
        Value rows = values.value().map(part -> broadcasts.outer(part, columns.data()));
        Node left = values.moved(values.node("outer", rows, other));
        Value repeated = columns.map(part -> broadcasts.downColumns(part, rows.data()));
        return function.apply(left, other.moved(other.node("outer", repeated, values)));
    }

    /**
     * The general form of the operators above, which widens no type and broadcasts no row. {@code other} has this type and is as long, or its
     * capacity is 1, as that of a sum is. A run that divides an integer by 0 throws {@code ArithmeticException}.
     */
    default Node apply(Operator operator, Node other) {
        String call = requireNonNull(operator, "operator").name();
        return Operands.of(call, self(), operator, other).apply(call, operator);
    }

    /** Each element combined with a number, which an integer type must hold exactly: {@code price.apply(TIMES, 1.2)}. */
    default Node apply(Operator operator, Number number) {
        String label = requireNonNull(operator, "operator") + " " + requireNonNull(number, "number");
        Node left = self().numbers(label);
        Value result = self().planner(operator.name()).operators().apply(left.value(), operator, number);
        return left.rowByRow(self().node(label, result));
    }

    /** Applies a function that takes the same types as an operator does. */
    private Node map(String call, Operator like, BiFunction<Functions, Value, Value> function) {
        Node numbers = self().numbers(call);
        Planner planner = self().planner(call);
        planner.elements().requireTaken(like, numbers.value().data());
        return numbers.rowByRow(self().node(call, function.apply(planner.functions(), numbers.value())));
    }

    private Node beside(Node other, Number number) {
        return self().flow()
                .constant(number, Promotion.of(other.numbers("choose").type(), requireNonNull(number, "number")));
    }

    private Node self() {
        return (Node) this;
    }
}
