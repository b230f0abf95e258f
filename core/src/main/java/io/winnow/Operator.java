package io.winnow;

/**
 * What {@link Node#apply} does with each pair of elements. Arithmetic keeps their type: integers wrap as Java's do, and
 * floats round as Java's do. Comparisons give {@code BOOLEAN} and are Java's too, so -0.0 equals 0.0, and NaN is only
 * ever {@link #NOT_EQUAL}.
 */
public enum Operator {
    PLUS,
    MINUS,
    TIMES,
    /** Integers round toward 0, and throw {@code ArithmeticException} for a divisor of 0 unless the result is null. */
    DIVIDED_BY,
    /** The first in ascending order, so NaN only if both are. Of booleans, whether both are true. */
    MIN,
    /** The last in ascending order, so NaN if either is. Of booleans, whether either is true. */
    MAX,
    LESS,
    AT_MOST,
    EQUAL,
    NOT_EQUAL,
    AT_LEAST,
    GREATER,
    /** The remainder that has the divisor's sign, as in NumPy and {@link Math#floorMod}. A divisor of 0 is as for {@link #DIVIDED_BY}. */
    MOD,
    /** Of the bits of integers. Of booleans it is false if either is, even if the other is null. */
    AND,
    /** Of the bits of integers. Of booleans it is true if either is, even if the other is null. */
    OR,
    XOR,
    /** Of integers. A distance that is negative, or as long as the type is wide, shifts every bit out. */
    SHIFT_LEFT,
    /** As {@link #SHIFT_LEFT}. A signed type fills in copies of its sign, and an unsigned one zeros. */
    SHIFT_RIGHT
}
