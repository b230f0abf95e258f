package io.winnow.internal.cpu.formula;

import io.winnow.Operator;
import io.winnow.internal.keys.Twins;

/** Adds the loops of arithmetic to a formula. */
@Twins({int.class, float.class, double.class})
final class LongArithmetic {
    private LongArithmetic() {}

    static long[] apply(Blocks blocks, long[] a, Operator operator, long[] b) {
        return switch (operator) {
            case PLUS ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = a[i] + b[i];
                            }
                        },
                        a,
                        b);
            case MINUS ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = a[i] - b[i];
                            }
                        },
                        a,
                        b);
            case TIMES ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = a[i] * b[i];
                            }
                        },
                        a,
                        b);
            // Only floats divide here. Integers may meet a divisor of 0 under a null.
            case DIVIDED_BY ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = a[i] / b[i];
                            }
                        },
                        a,
                        b);
            default -> throw new IllegalArgumentException(operator + " is not arithmetic");
        };
    }
}
