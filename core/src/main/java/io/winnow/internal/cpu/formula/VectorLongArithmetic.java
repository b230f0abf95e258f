package io.winnow.internal.cpu.formula;

import io.winnow.Operator;
import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link LongArithmetic} on the Vector API, whose loops have no first and last elements to take one by one. */
@Twins({int.class, float.class, double.class})
final class VectorLongArithmetic {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    private VectorLongArithmetic() {}

    static long[] apply(Blocks blocks, long[] a, Operator operator, long[] b) {
        return switch (operator) {
            case PLUS ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i += SPECIES.length()) {
                                LongVector.fromArray(SPECIES, a, i)
                                        .add(LongVector.fromArray(SPECIES, b, i))
                                        .intoArray(out, i);
                            }
                        },
                        a,
                        b);
            case MINUS ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i += SPECIES.length()) {
                                LongVector.fromArray(SPECIES, a, i)
                                        .sub(LongVector.fromArray(SPECIES, b, i))
                                        .intoArray(out, i);
                            }
                        },
                        a,
                        b);
            case TIMES ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i += SPECIES.length()) {
                                LongVector.fromArray(SPECIES, a, i)
                                        .mul(LongVector.fromArray(SPECIES, b, i))
                                        .intoArray(out, i);
                            }
                        },
                        a,
                        b);
            case DIVIDED_BY ->
                blocks.add(
                        long[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i += SPECIES.length()) {
                                LongVector.fromArray(SPECIES, a, i)
                                        .div(LongVector.fromArray(SPECIES, b, i))
                                        .intoArray(out, i);
                            }
                        },
                        a,
                        b);
            default -> throw new IllegalArgumentException(operator + " is not arithmetic");
        };
    }
}
