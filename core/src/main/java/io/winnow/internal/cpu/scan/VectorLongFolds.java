package io.winnow.internal.cpu.scan;

import io.winnow.Reduction;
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
    private static final LongVector LANE_NUMBERS = LongVector.zero(SPECIES).addIndex(1);

    /** Fewer values than this do not repay joining the lanes. Processors with few lanes of 64 bits have no instruction that does it. */
    private static final int FEWEST = SPECIES.length() < 8 ? 128 : 4;

    private VectorLongFolds() {}

    /** As {@link LongFolds#reduce}, for a block of a formula, which has room to read a vector past its end. */
    static long reduce(Reduction reduction, long start, long[] values, int from, int to) {
        return to - from < FEWEST
                ? LongFolds.reduce(reduction, start, values, from, to)
                : switch (reduction) {
                    case SUM -> start + sum(values, from, to);
                    case PRODUCT -> start * product(values, from, to);
                    case MIN -> Math.min(start, least(values, from, to));
                    case MAX -> Math.max(start, greatest(values, from, to));
                };
    }

    /** The values after the last whole vector, and then one that changes no result. A loop for them would cost each short segment a second mispredicted branch. */
    private static LongVector rest(long[] values, int from, int to, long neutral) {
        int count = (to - from) & (SPECIES.length() - 1);
        return LongVector.broadcast(SPECIES, neutral)
                .blend(LongVector.fromArray(SPECIES, values, to - count), LANE_NUMBERS.lt(count));
    }

    // The JIT needs to see the operator as a constant, so each has a loop of its own.

    private static long sum(long[] values, int from, int to) {
        LongVector results = rest(values, from, to, 0);
        for (int i = from; i <= to - SPECIES.length(); i += SPECIES.length()) {
            results = results.add(LongVector.fromArray(SPECIES, values, i));
        }
        return results.reduceLanes(VectorOperators.ADD);
    }

    private static long product(long[] values, int from, int to) {
        LongVector results = rest(values, from, to, 1);
        for (int i = from; i <= to - SPECIES.length(); i += SPECIES.length()) {
            results = results.mul(LongVector.fromArray(SPECIES, values, i));
        }
        return results.reduceLanes(VectorOperators.MUL);
    }

    private static long least(long[] values, int from, int to) {
        LongVector results = rest(values, from, to, Long.MAX_VALUE);
        for (int i = from; i <= to - SPECIES.length(); i += SPECIES.length()) {
            results = results.min(LongVector.fromArray(SPECIES, values, i));
        }
        return results.reduceLanes(VectorOperators.MIN);
    }

    private static long greatest(long[] values, int from, int to) {
        LongVector results = rest(values, from, to, Long.MIN_VALUE);
        for (int i = from; i <= to - SPECIES.length(); i += SPECIES.length()) {
            results = results.max(LongVector.fromArray(SPECIES, values, i));
        }
        return results.reduceLanes(VectorOperators.MAX);
    }
}
