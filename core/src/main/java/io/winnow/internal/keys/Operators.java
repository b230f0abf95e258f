package io.winnow.internal.keys;

import io.winnow.Operator;

/** The kinds of operators. */
public final class Operators {
    private Operators() {}

    public static boolean compares(Operator operator) {
        return switch (operator) {
            case LESS, AT_MOST, EQUAL, NOT_EQUAL, AT_LEAST, GREATER -> true;
            case PLUS, MINUS, TIMES, DIVIDED_BY, MIN, MAX -> false;
        };
    }

    /** Whether it makes a new number, rather than comparing two or picking one. */
    public static boolean calculates(Operator operator) {
        return !compares(operator) && operator != Operator.MIN && operator != Operator.MAX;
    }
}
