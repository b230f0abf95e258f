package io.winnow.internal.cpu.formula;

import io.winnow.Operator;
import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** Compares and chooses elements in their own type, with a byte for each flag. Floats then need no copy as integers, and flags and narrow integers no widening. */
@Twins({byte.class, short.class, int.class, float.class, double.class})
final class VectorLongFlags {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;

    /** The shortest vector has 8 bytes, which may be more flags than one step takes. */
    private static final VectorSpecies<Byte> FLAGS =
            VectorSpecies.of(byte.class, VectorShape.forBitSize(Byte.SIZE * Math.max(SPECIES.length(), 8)));

    /** The element whose bits are 1, and whose low byte is therefore a true flag. */
    private static final long TRUE =
            ((LongVector) SPECIES.zero().viewAsIntegralLanes().broadcast(1).reinterpretShape(SPECIES, 0)).lane(0);

    private static final long FALSE = 0;

    private VectorLongFlags() {}

    /** It compares as Java does, or takes integers as {@code unsigned}. Once the greater operand is on the right, one loop serves every operator. */
    static byte[] compare(Blocks blocks, long[] a, Operator operator, long[] b, boolean unsigned) {
        if (operator == Operator.GREATER || operator == Operator.AT_LEAST) {
            return compare(blocks, b, operator == Operator.GREATER ? Operator.LESS : Operator.AT_MOST, a, unsigned);
        }
        // Adding this turns the order of unsigned integers into that of signed ones.
        long bias = unsigned ? Long.MIN_VALUE : 0;
        long ifBelow = operator != Operator.EQUAL ? TRUE : FALSE;
        long ifSame = operator == Operator.EQUAL || operator == Operator.AT_MOST ? TRUE : FALSE;
        long otherwise = operator == Operator.NOT_EQUAL ? TRUE : FALSE;
        return blocks.add(
                byte[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += SPECIES.length()) {
                        LongVector left = LongVector.fromArray(SPECIES, a, i).add(bias);
                        LongVector right = LongVector.fromArray(SPECIES, b, i).add(bias);
                        ((ByteVector) LongVector.broadcast(SPECIES, otherwise)
                                        .blend(ifSame, left.eq(right))
                                        .blend(ifBelow, left.lt(right))
                                        .viewAsIntegralLanes()
                                        .castShape(FLAGS, 0))
                                .intoArray(out, i);
                    }
                },
                a,
                b);
    }

    /** Any flag but 0 is true. */
    static long[] choose(Blocks blocks, byte[] flags, long[] ifTrue, long[] ifFalse) {
        return blocks.add(
                long[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += SPECIES.length()) {
                        LongVector wide = (LongVector)
                                ByteVector.fromArray(FLAGS, flags, i).castShape(SPECIES, 0);
                        LongVector.fromArray(SPECIES, ifTrue, i)
                                .blend(LongVector.fromArray(SPECIES, ifFalse, i), wide.eq(FALSE))
                                .intoArray(out, i);
                    }
                },
                flags,
                ifTrue,
                ifFalse);
    }
}
