package io.winnow.internal.cpu.formula;

import io.winnow.Operator;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The commonest loops of the superclass on the Vector API, where one loop can do what takes several there. Simple
 * arithmetic is not among them, since the JIT's own vector loops are as fast. */
@Twins(int.class)
final class VectorLongBitLoops extends LongBitLoops {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    private VectorLongBitLoops(Blocks blocks) {
        super(blocks);
    }

    /** Declared as the superclass, so that verifying the caller does not load this class. */
    static LongBitLoops create(Blocks blocks) {
        return new VectorLongBitLoops(blocks);
    }

    /** One loop serves all three shifts. It moves by 0 in the other direction, and inverts a negative value to fill in its sign. */
    @Override
    long[] shift(long[] a, Operator operator, long[] b, int order) {
        long left = operator == Operator.SHIFT_LEFT ? -1 : 0;
        long signed = operator == Operator.SHIFT_RIGHT && order == KeyOrder.PLAIN ? -1 : 0;
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += SPECIES.length()) {
                        LongVector values = LongVector.fromArray(SPECIES, a, i);
                        LongVector distances = LongVector.fromArray(SPECIES, b, i);
                        LongVector sign = values.lanewise(VectorOperators.ASHR, Long.SIZE - 1)
                                .and(signed);
                        values.lanewise(VectorOperators.XOR, sign)
                                .lanewise(VectorOperators.LSHR, distances.and(~left))
                                .lanewise(VectorOperators.LSHL, distances.and(left))
                                .blend(0, distances.and(-Long.SIZE).compare(VectorOperators.NE, 0))
                                .lanewise(VectorOperators.XOR, sign)
                                .intoArray(out, i);
                    }
                },
                a,
                b);
    }

    @Override
    long[] encode(long[] bits, int order) {
        if ((order & KeyOrder.FLOATING) == 0) {
            return super.encode(bits, order);
        }
        long ceiling = LongKeys.ceiling(order);
        long flip = LongKeys.flip(order);
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += SPECIES.length()) {
                        LongVector some = LongVector.fromArray(SPECIES, bits, i);
                        LongVector ifNan = some.lanewise(VectorOperators.XOR, Long.MIN_VALUE);
                        LongVector ifNumber = some.blend(some.lanewise(VectorOperators.XOR, Long.MAX_VALUE), some.lt(0))
                                .sub(LongKeys.NANS);
                        ifNumber.blend(ifNan, ifNan.compare(VectorOperators.GT, LongKeys.INFINITY))
                                .min(ceiling)
                                .lanewise(VectorOperators.XOR, flip)
                                .intoArray(out, i);
                    }
                },
                bits);
    }
}
