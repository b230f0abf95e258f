package io.winnow.tornado.formula;

import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongBits;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;

/** The operations of an {@link Instruction} on bits. Floats are compared as integers, since the drivers get NaN wrong. */
@Twins(int.class)
public final class LongOperations {
    private LongOperations() {}

    /** Gives 0 for an operation that it does not have. */
    public static long calculate(int operation, long a, long b, int option) {
        long result = operation == Instruction.ADD ? a + b : 0;
        result = operation == Instruction.SUBTRACT ? a - b : result;
        result = operation == Instruction.MULTIPLY ? a * b : result;
        result = operation == Instruction.MIN ? Math.min(a, b) : result;
        result = operation == Instruction.MAX ? Math.max(a, b) : result;
        result = operation == Instruction.AND ? a & b : result;
        result = operation == Instruction.OR ? a | b : result;
        result = operation == Instruction.XOR ? a ^ b : result;
        if (operation == Instruction.SHIFT_LEFT) {
            result = LongBits.shiftLeft(a, b);
        }
        if (operation == Instruction.SHIFT_RIGHT) {
            result = LongBits.shiftRight(a, b, option);
        }
        if (operation == Instruction.DIVIDE) {
            result = divide(a, b, option);
        }
        return result;
    }

    /** Gives {@code otherwise} for an operation that it does not have. */
    public static long order(int operation, long a, long b, int option, long otherwise) {
        long result = otherwise;
        if (operation == Instruction.FIRST) {
            result = LongKeys.encodeDistinct(a, option) < LongKeys.encodeDistinct(b, option) ? a : b;
        }
        if (operation == Instruction.COMPARE) {
            result = compare(a, b, option);
        }
        if (operation == Instruction.ENCODE) {
            result = LongKeys.encode(a, option);
        }
        if (operation == Instruction.DECODE) {
            result = LongKeys.decode(a, option);
        }
        return result;
    }

    /** A negative float becomes its magnitude negated, so the two zeros meet. */
    private static int compare(long a, long b, int option) {
        long magnitude = (option & KeyOrder.FLOATING) != 0 ? Long.MAX_VALUE : 0;
        long flip = (option & KeyOrder.UNSIGNED) != 0 ? Long.MIN_VALUE : 0;
        long least = (option & KeyOrder.FLOATING) != 0 ? 0 : Long.MIN_VALUE;
        long left = a < least ? -(a & magnitude) : a ^ flip;
        long right = b < least ? -(b & magnitude) : b ^ flip;
        int notBelow = left == right ? Instruction.SAME : Instruction.ABOVE;
        int ordered = left < right ? Instruction.BELOW : notBelow;
        int outcome = Math.max(a & magnitude, b & magnitude) > LongKeys.INFINITY ? Instruction.UNORDERED : ordered;
        return Math.min(outcome & option, 1);
    }

    /**
     * Some devices trap on a divisor of 0, or of -1 under the least integer, and for both the answer is the product. Half of an
     * unsigned dividend is a signed number, and twice its quotient is at most 1 too small.
     */
    private static long divide(long a, long b, int order) {
        long dividend = order == KeyOrder.UNSIGNED ? (a >> 1) & Long.MAX_VALUE : a;
        long divided = dividend / (((b + 1) & -2) == 0 ? 1 : b);
        long signed = ((b + 1) & -2) == 0 ? dividend * b : divided;
        long nearly = b > 0 ? 2 * signed : 0;
        long more = ((a - nearly * b) ^ Long.MIN_VALUE) < (b ^ Long.MIN_VALUE) ? 0 : 1;
        long unsigned = b == 0 ? 0 : nearly + more;
        return order == KeyOrder.UNSIGNED ? unsigned : signed;
    }
}
