package io.winnow.internal.cpu.formula;

import io.winnow.internal.step.Term;

/** Adds the loops of functions of one real number to a formula. */
final class RealFunctions {
    private RealFunctions() {}

    static double[] apply(Blocks blocks, Term.Unary.Function function, double[] a) {
        return switch (function) {
            case ABS ->
                blocks.add(
                        double[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = Math.abs(a[i]);
                            }
                        },
                        a);
            case FLOOR ->
                blocks.add(
                        double[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = Math.floor(a[i]);
                            }
                        },
                        a);
            case SQRT ->
                blocks.add(
                        double[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i++) {
                                out[i] = Math.sqrt(a[i]);
                            }
                        },
                        a);
        };
    }
}
