package io.winnow.internal.cpu.formula;

import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Picks the least or the greatest of two floating numbers, in the order of a sort: -0.0 comes before 0.0, and the NaNs come last, in the order of their bits. */
@Twins(float.class)
final class VectorDoublePicks {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    private VectorDoublePicks() {}

    static double[] pick(Blocks blocks, double[] a, boolean least, double[] b) {
        double[] ifAIsFirst = least ? a : b;
        double[] otherwise = least ? b : a;
        return blocks.add(
                double[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += SPECIES.length()) {
                        DoubleVector x = DoubleVector.fromArray(SPECIES, a, i);
                        DoubleVector y = DoubleVector.fromArray(SPECIES, b, i);
                        VectorMask<Double> hasHigherBits = x.viewAsIntegralLanes()
                                .compare(VectorOperators.UGT, y.viewAsIntegralLanes())
                                .cast(SPECIES);
                        // Of two equal numbers with unlike bits, the one with the sign bit is -0.0.
                        VectorMask<Double> beforeNumber = x.lt(y).or(x.eq(y).and(hasHigherBits));
                        VectorMask<Double> beforeNan =
                                y.compare(VectorOperators.NE, y).and(x.eq(x).or(hasHigherBits.not()));
                        DoubleVector.fromArray(SPECIES, otherwise, i)
                                .blend(DoubleVector.fromArray(SPECIES, ifAIsFirst, i), beforeNumber.or(beforeNan))
                                .intoArray(out, i);
                    }
                },
                a,
                b);
    }
}
