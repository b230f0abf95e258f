package io.winnow.internal.cpu.scan;

import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Finds the least or greatest key of a column without encoding each element. */
@Twins(int.class)
final class VectorLongExtremes {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    private VectorLongExtremes() {}

    /** A descending key is the ascending one inverted, and NaNs tie by having their keys capped. */
    static long key(MemorySegment column, int order, boolean least, int from, int to) {
        boolean descends = (order & KeyOrder.DESCENDING) != 0;
        long ascending = Math.min(
                ascendingKey(column, order & (KeyOrder.UNSIGNED | KeyOrder.FLOATING), least != descends, from, to),
                LongKeys.ceiling(order));
        return descends ? ~ascending : ascending;
    }

    /**
     * Among floats of one sign, the keys rise or fall with the bits, except that they leap at the negative NaNs. So the greatest key
     * belongs to one of the extremes of the bits, taken as signed or as unsigned, and so does the least unless there is such a NaN.
     */
    private static long ascendingKey(MemorySegment column, int order, boolean least, int from, int to) {
        int end = from + SPECIES.loopBound(to - from);
        long flip = least ? 0 : -1;
        long best = Long.MAX_VALUE;
        int next = from;
        if (end > from) {
            LongVector low = LongVector.broadcast(SPECIES, Long.MAX_VALUE);
            LongVector high = LongVector.broadcast(SPECIES, Long.MIN_VALUE);
            LongVector unsignedHigh = high;
            long sign = LongKeys.flip(order & KeyOrder.UNSIGNED);
            // Memory serves two streams faster than one. The halves may share a vector, which changes no extreme.
            int half = SPECIES.loopBound((end - from) / 2);
            for (int i = from; i < end - half; i += SPECIES.length()) {
                LongVector some = LongVector.fromMemorySegment(
                                SPECIES, column, Elements.offset(i, Long.BYTES), ByteOrder.nativeOrder())
                        .lanewise(VectorOperators.XOR, sign);
                LongVector more = LongVector.fromMemorySegment(
                                SPECIES,
                                column,
                                Elements.offset(i, Long.BYTES) + Elements.offset(half, Long.BYTES),
                                ByteOrder.nativeOrder())
                        .lanewise(VectorOperators.XOR, sign);
                low = low.min(some.min(more));
                high = high.max(some.max(more));
                unsignedHigh = unsignedHigh.max(some.lanewise(VectorOperators.XOR, Long.MIN_VALUE)
                        .max(more.lanewise(VectorOperators.XOR, Long.MIN_VALUE)));
            }
            long lastNegative =
                    LongKeys.encode(unsignedHigh.reduceLanes(VectorOperators.MAX) ^ Long.MIN_VALUE ^ sign, order);
            best = Math.min(
                    lastNegative ^ flip,
                    Math.min(
                            LongKeys.encode(low.reduceLanes(VectorOperators.MIN) ^ sign, order) ^ flip,
                            LongKeys.encode(high.reduceLanes(VectorOperators.MAX) ^ sign, order) ^ flip));
            boolean hidesLeast = least && (order & KeyOrder.FLOATING) != 0 && lastNegative >= LongKeys.FIRST_NAN;
            next = hidesLeast ? from : end;
        }
        for (int i = next; i < to; i++) {
            best = Math.min(best, LongKeys.encode(column.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, i), order) ^ flip);
        }
        return best ^ flip;
    }
}
