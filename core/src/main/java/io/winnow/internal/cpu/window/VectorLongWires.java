package io.winnow.internal.cpu.window;

import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The loops of the superclass on the Vector API. */
@Twins({byte.class, short.class, int.class})
final class VectorLongWires extends LongWires {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    /** Declared as the superclass, so that verifying the caller does not load this class. */
    static LongWires create() {
        return new VectorLongWires();
    }

    @Override
    void min(long[] memory, int a, int b, int least) {
        for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
            LongVector.fromArray(SPECIES, memory, a + lane)
                    .min(LongVector.fromArray(SPECIES, memory, b + lane))
                    .intoArray(memory, least + lane);
        }
    }

    @Override
    void max(long[] memory, int a, int b, int greatest) {
        for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
            LongVector.fromArray(SPECIES, memory, a + lane)
                    .max(LongVector.fromArray(SPECIES, memory, b + lane))
                    .intoArray(memory, greatest + lane);
        }
    }

    @Override
    void minAndMax(long[] memory, int a, int b, int least, int greatest) {
        for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
            LongVector x = LongVector.fromArray(SPECIES, memory, a + lane);
            LongVector y = LongVector.fromArray(SPECIES, memory, b + lane);
            x.min(y).intoArray(memory, least + lane);
            x.max(y).intoArray(memory, greatest + lane);
        }
    }
}
