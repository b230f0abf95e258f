package io.winnow;

import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.UINT64;
import static java.util.Objects.requireNonNull;

import io.winnow.internal.keys.Operators;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.plan.Broadcasts;
import io.winnow.internal.plan.Elementwise;
import io.winnow.internal.plan.Lineage;
import io.winnow.internal.plan.Promotion;
import io.winnow.internal.plan.Value;
import java.util.EnumSet;
import java.util.Set;

/** The two operands of an operator, and what makes them fit each other: their ranks, their types and their shapes. */
record Operands(Node left, Node right) {
    /** Ranks are compared with ranks as they are, which is exact, and with numbers by what they stand for. */
    static Operands comparable(String call, Node left, Node right) {
        Lineage<Node> lineage = left.flow().lineage();
        boolean alike =
                (lineage.of(left).levels() == null) == (lineage.of(right).levels() == null);
        Operands operands = alike ? new Operands(left, right) : new Operands(left.decoded(call), right.decoded(call));
        lineage.requireComparable(operands.left, operands.right, call);
        return operands;
    }

    static Operands of(String call, Node left, Operator operator, Node right) {
        left.flow().own(requireNonNull(right, "other"));
        return Operators.calculates(operator)
                ? new Operands(left.numbers(call), right.numbers(call))
                : comparable(call, left, right);
    }

    /** Widens and broadcasts two nodes, and applies an operator. */
    static Node combine(String call, Node left, Operator operator, Node right) {
        Operands operands = of(call, left, operator, right);
        Set<ColumnType> types = EnumSet.of(operands.left.type(), operands.right.type());
        ColumnType type = Promotion.of(operands.left.type(), operands.right.type());
        if (type.isFloating() && types.stream().noneMatch(ColumnType::isFloating) && Operators.compares(operator)) {
            return operands.compareAcrossSigns(call, operator);
        }
        Operands alike = operands.widened(call, type).broadcast(call);
        return operator == Operator.MIN && type.isFloating() ? alike.minimumOrNan(call) : alike.apply(call, operator);
    }

    /** Widens a node to meet a number, and applies an operator. Any integer can be compared with any other. */
    static Node combine(String call, Node left, Operator operator, Number number) {
        String label = call + " " + requireNonNull(number, "number");
        Node numbers = left.numbers(label);
        if (Operators.compares(operator)
                && !numbers.type().isFloating()
                && !Promotion.typeOf(number).isFloating()
                && (!Elements.holds(numbers.type(), number.longValue())
                        || (numbers.type() == UINT64 && number.longValue() < 0 && !(number instanceof Long)))) {
            return combine(call, numbers, operator, left.flow().constant(number, INT64));
        }
        if (operator == Operator.MIN && Promotion.of(numbers.type(), number).isFloating()) {
            return combine(call, numbers, operator, left.flow().constant(number, Promotion.of(numbers.type(), number)));
        }
        Elementwise elements = numbers.planner(call).elements();
        boolean keepsType =
                Operators.compares(operator) && !Promotion.typeOf(number).isFloating();
        Value widened =
                keepsType ? numbers.value() : elements.convert(numbers.value(), Promotion.of(numbers.type(), number));
        return left.rowByRow(left.node(label, numbers.planner(call).operators().apply(widened, operator, number)));
    }

    private Node minimumOrNan(String call) {
        return left.rowByRow(
                left.node(call, left.planner(call).operators().minimumOrNan(left.value(), right.value()), right));
    }

    /** No type holds every {@code UINT64} and every signed value. But a negative one is less than any of those, as -1 is less than 0. */
    private Node compareAcrossSigns(String call, Operator operator) {
        Operands both = broadcast(call);
        Node negative = (left.type().isSigned() ? both.left : both.right).lessThan(0);
        Operands unsigned = both.widened(call, UINT64);
        Operands signs = new Operands(
                both.left.type().isSigned() ? negative.not() : both.left.equalTo(both.left),
                both.right.type().isSigned() ? negative.not() : both.right.equalTo(both.right));
        return negative.choose(signs.apply(call, operator), unsigned.apply(call, operator));
    }

    Operands widened(String call, ColumnType type) {
        Elementwise elements = left.planner(call).elements();
        return new Operands(
                left.with(elements.convert(left.value(), type)), right.with(elements.convert(right.value(), type)));
    }

    /** Repeats a single value or a single row to the shape of the other operand. Every step takes a single value on its right as it is. */
    Operands broadcast(String call) {
        Broadcasts broadcasts = left.planner(call).broadcasts();
        Value first = broadcasts.toShapeOf(left.value(), right.value().data());
        Value second =
                right.capacity().length() == 1 ? right.value() : broadcasts.toShapeOf(right.value(), first.data());
        return new Operands(left.with(first), right.with(broadcasts.inShapeOf(second, first.data())));
    }

    Node apply(String call, Operator operator) {
        right.require(left.type(), "the operand of " + call);
        Node result = left.rowByRow(
                left.node(call, left.planner(call).operators().apply(left.value(), operator, right.value()), right));
        return Operators.compares(operator) ? result : left.moved(result);
    }

    /** For each element, the left operand if a mask is true and the right one if it is false. */
    Node chooseBy(Node mask) {
        mask.require(ColumnType.BOOLEAN, "the mask of choose");
        Operands choices = comparable("choose", left, right);
        Operands alike = choices.widened("choose", Promotion.of(choices.left.type(), choices.right.type()));
        Node flags = new Operands(new Operands(mask, alike.left).broadcast("choose").left, alike.right)
                .broadcast("choose")
                .left;
        Node ifTrue = new Operands(flags, alike.left).broadcast("choose").right;
        Node ifFalse = new Operands(flags, alike.right).broadcast("choose").right;
        Value chosen = mask.planner("choose").functions().choose(flags.value(), ifTrue.value(), ifFalse.value());
        return ifTrue.moved(mask.rowByRow(mask.node("choose", chosen, ifTrue, ifFalse)));
    }
}
