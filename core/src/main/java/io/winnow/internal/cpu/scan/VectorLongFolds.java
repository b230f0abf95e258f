package io.winnow.internal.cpu.scan;

import io.winnow.Reduction;
import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Reduces integers on the Vector API, since the JIT makes no vector code of a loop that only reduces. Each lane keeps a result of
 * its own, and the order in which those are joined cannot matter to integers.
 */
@Twins(int.class)
final class VectorLongFolds {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    private static final LongLanes LANES = LongLanes.fastest();

    private VectorLongFolds() {}

    /** As {@link LongFolds#reduce}. */
    static long reduce(Reduction reduction, long start, long[] values, int from, int to) {
        int end = from + SPECIES.loopBound(to - from);
        long running = end == from
                ? start
                : switch (reduction) {
                    case SUM -> start + sum(values, from, end);
                    case PRODUCT -> start * product(values, from, end);
                    case MIN -> Math.min(start, LANES.least(values, from, end));
                    case MAX -> Math.max(start, LANES.greatest(values, from, end));
                };
        return LongFolds.reduce(reduction, running, values, end, to);
    }

    // The JIT needs to see the operator as a constant, so each has a loop of its own.

    private static long sum(long[] values, int from, int to) {
        LongVector results = LongVector.fromArray(SPECIES, values, from);
        for (int i = from + SPECIES.length(); i < to; i += SPECIES.length()) {
            results = results.add(LongVector.fromArray(SPECIES, values, i));
        }
        return results.reduceLanes(VectorOperators.ADD);
    }

    private static long product(long[] values, int from, int to) {
        LongVector results = LongVector.fromArray(SPECIES, values, from);
        for (int i = from + SPECIES.length(); i < to; i += SPECIES.length()) {
            results = results.mul(LongVector.fromArray(SPECIES, values, i));
        }
        return results.reduceLanes(VectorOperators.MUL);
    }
}
