package io.winnow.internal.cpu.select;

import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The loops of the superclass on the Vector API. */
@Twins(int.class)
final class VectorLongFilters extends LongFilters {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    /** Processors with shorter vectors have no instruction to compress one, and the JDK's stand-in is slower than a plain loop. */
    private static final boolean COMPRESSES = SPECIES.vectorBitSize() >= 256;

    /** Declared as the superclass, so that verifying the caller does not load this class. */
    static LongFilters create() {
        return new VectorLongFilters();
    }

    @Override
    int countBelow(long[] keys, int from, int to, long bound) {
        int end = from + SPECIES.loopBound(to - from);
        int count = 0;
        for (int i = from; i < end; i += SPECIES.length()) {
            count += LongVector.fromArray(SPECIES, keys, i).lt(bound).trueCount();
        }
        return count + super.countBelow(keys, end, to, bound);
    }

    @Override
    int keep(long[] keys, int from, int to, long low, long high, long[] kept, int at) {
        int end = COMPRESSES ? from + SPECIES.loopBound(to - from) : from;
        // With this shift, the keys of the range are the least integers, and one comparison finds them.
        long shift = Long.MIN_VALUE - low;
        int next = at;
        for (int i = from; i < end; i += SPECIES.length()) {
            LongVector some = LongVector.fromArray(SPECIES, keys, i);
            VectorMask<Long> within = some.add(shift).compare(VectorOperators.LE, high + shift);
            some.compress(within).intoArray(kept, next);
            next += within.trueCount();
        }
        return super.keep(keys, end, to, low, high, kept, next);
    }

    @Override
    int findBelow(long[] keys, int from, int to, long bound) {
        int end = from + SPECIES.loopBound(to - from);
        int i = from;
        while (i < end && !LongVector.fromArray(SPECIES, keys, i).lt(bound).anyTrue()) {
            i += SPECIES.length();
        }
        return super.findBelow(keys, i, to, bound);
    }
}
