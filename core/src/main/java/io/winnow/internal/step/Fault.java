package io.winnow.internal.step;

import io.winnow.Direction;
import io.winnow.Nulls;

/** A rule on values that a run can break, for a check that only has to find the first INT32 that is negative, or not below a bound. */
public sealed interface Fault {
    /** What the run throws, given the first such element and its value. */
    RuntimeException at(int element, int value, Sizes sizes);

    /** Most rules are checked as flags, which must all be 0. */
    default int bound() {
        return 1;
    }

    /** An integer is divided by 0. */
    record ZeroDivisor(String dividend, String divisor) implements Fault {
        @Override
        public RuntimeException at(int element, int value, Sizes sizes) {
            return new ArithmeticException(("division by zero: %s[%d] is an integer, and its divisor in %s is 0;"
                            + " filter such rows out, make their divisors null, or cast both to FLOAT64")
                    .formatted(dividend, element, divisor));
        }
    }

    /** A column that is searched is not in the order that the search was told. */
    record OutOfOrder(String column, Direction direction, Nulls nulls) implements Fault {
        @Override
        public RuntimeException at(int element, int value, Sizes sizes) {
            return new IllegalArgumentException(("a search needs a sorted column, but %s[%d] is out of %s order with"
                            + " nulls %s: sort it first, or give the Direction and Nulls that it was sorted with")
                    .formatted(column, element, direction, nulls));
        }
    }

    /** The segments of a selection are used on a column whose rows were not taken in its order. */
    record NotSelected(String column, String selection) implements Fault {
        @Override
        public RuntimeException at(int element, int value, Sizes sizes) {
            return new IllegalArgumentException(
                    ("the segments of %2$s divide its own rows, but those of %1$s stand in another order,"
                                    + " from row %3$d on: put them in its order first, with of(%1$s)")
                            .formatted(column, selection, element));
        }
    }

    /** A count is negative, or more than its segment has room for. */
    record BadCount(String call, String counts, int most) implements Fault {
        @Override
        public int bound() {
            return most + 1;
        }

        @Override
        public RuntimeException at(int element, int value, Sizes sizes) {
            return new IllegalArgumentException("count out of range in %s: %s[%d] is %d, but must be from 0 to %d"
                    .formatted(call, counts, element, value, most));
        }
    }

    /** Counts do not add up to the length of their column. The value is by how much they exceed it. */
    record WrongTotal(String counts, Buffer column) implements Fault {
        @Override
        public RuntimeException at(int element, int value, Sizes sizes) {
            return new IllegalArgumentException("%s add up to %s%d, but %s has %d elements"
                    .formatted(
                            counts,
                            value == Integer.MAX_VALUE ? "at least " : "",
                            (long) sizes.length(column) + value,
                            column.name(),
                            sizes.length(column)));
        }
    }
}
