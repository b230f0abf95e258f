package io.winnow.internal.cpu.formula;

import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Makes NaNs canonical in a block of floating numbers, which then needs no copy as integers. */
@Twins(float.class)
final class VectorDoubleNans {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    private VectorDoubleNans() {}

    static double[] canonical(Blocks blocks, double[] numbers) {
        return blocks.add(
                double[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += SPECIES.length()) {
                        DoubleVector some = DoubleVector.fromArray(SPECIES, numbers, i);
                        DoubleVector.broadcast(SPECIES, Double.NaN)
                                .blend(some, some.eq(some))
                                .intoArray(out, i);
                    }
                },
                numbers);
    }
}
