package io.winnow.internal.cpu.formula;

import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The loop of {@link LongRuns} on the Vector API. A run is written in whole vectors, and the next run covers what is too much. */
@Twins({byte.class, short.class, int.class, float.class, double.class})
final class VectorLongRuns {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    private VectorLongRuns() {}

    static void stretch(long[] values, int period, int phase, long[] block, int count) {
        for (int run = 0, at = 0, end = Math.min(period - phase, count); at < count; ) {
            LongVector.broadcast(SPECIES, values[run]).intoArray(block, at);
            at = Math.min(at + SPECIES.length(), end);
            if (at == end) {
                run++;
                end += Math.min(period, count - end);
            }
        }
    }
}
