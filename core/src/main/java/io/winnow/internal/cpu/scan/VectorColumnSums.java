package io.winnow.internal.cpu.scan;

import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Sums a column of ints without widening each. */
final class VectorColumnSums {
    private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;

    /** So many high halves can be added without an overflow, and so many low halves stay below 2^31. */
    private static final int STRETCH = 1 << 15;

    private VectorColumnSums() {}

    /** The sum of the high halves is exact. The sum that wraps has the right low 32 bits, and the two together give that of the low halves. */
    static long ofInts(MemorySegment column, int from, int to) {
        long sum = 0;
        int start = from;
        while (to - start >= SPECIES.length()) {
            int end = start + SPECIES.loopBound(Math.min(STRETCH, to - start));
            IntVector wrapped = IntVector.zero(SPECIES);
            IntVector highs = IntVector.zero(SPECIES);
            for (int i = start; i < end; i += SPECIES.length()) {
                IntVector some = IntVector.fromMemorySegment(
                        SPECIES, column, Elements.offset(i, Integer.BYTES), ByteOrder.nativeOrder());
                wrapped = wrapped.add(some);
                highs = highs.add(some.lanewise(VectorOperators.ASHR, Short.SIZE));
            }
            long high = (long) highs.reduceLanes(VectorOperators.ADD) << Short.SIZE;
            int low = wrapped.reduceLanes(VectorOperators.ADD) - (int) high;
            sum += high + low;
            start = end;
        }
        for (int i = start; i < to; i++) {
            sum += Elements.getInt(column, i);
        }
        return sum;
    }
}
