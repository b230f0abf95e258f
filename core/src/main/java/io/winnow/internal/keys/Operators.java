package io.winnow.internal.keys;

import io.winnow.ColumnType;
import io.winnow.Operator;

/** The kinds of operators. */
public final class Operators {
    private Operators() {}

    public enum Kind {
        ARITHMETIC,
        REMAINDER,
        /** It gives one of its operands. */
        PICK,
        COMPARISON,
        LOGIC,
        SHIFT
    }

    public static Kind kindOf(Operator operator) {
        return switch (operator) {
            case PLUS, MINUS, TIMES, DIVIDED_BY -> Kind.ARITHMETIC;
            case MOD -> Kind.REMAINDER;
            case MIN, MAX -> Kind.PICK;
            case LESS, AT_MOST, EQUAL, NOT_EQUAL, AT_LEAST, GREATER -> Kind.COMPARISON;
            case AND, OR, XOR -> Kind.LOGIC;
            case SHIFT_LEFT, SHIFT_RIGHT -> Kind.SHIFT;
        };
    }

    public static boolean compares(Operator operator) {
        return kindOf(operator) == Kind.COMPARISON;
    }

    /** Whether it makes a new number, rather than comparing two or picking one. */
    public static boolean calculates(Operator operator) {
        return !compares(operator) && kindOf(operator) != Kind.PICK;
    }

    public static boolean takes(Operator operator, ColumnType type) {
        return switch (kindOf(operator)) {
            case ARITHMETIC, REMAINDER -> type != ColumnType.BOOLEAN;
            case PICK, COMPARISON -> true;
            case LOGIC -> !type.isFloating();
            case SHIFT -> !type.isFloating() && type != ColumnType.BOOLEAN;
        };
    }
}
