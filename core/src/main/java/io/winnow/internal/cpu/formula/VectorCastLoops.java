package io.winnow.internal.cpu.formula;

import io.winnow.ColumnType;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The loops of the superclass that the JIT leaves scalar, on the Vector API. Each narrow vector has as many lanes as its wide one. */
final class VectorCastLoops extends CastLoops {
    /** A vector of bytes has at least 8 lanes, so those of ints need this size to match it. */
    private static final int LEAST_BITS = 256;

    private static final int BITS = Math.max(VectorShape.preferredShape().vectorBitSize(), LEAST_BITS);
    private static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, VectorShape.forBitSize(BITS));
    private static final VectorSpecies<Short> SHORTS = VectorSpecies.of(short.class, VectorShape.forBitSize(BITS / 2));
    private static final VectorSpecies<Byte> BYTES = VectorSpecies.of(byte.class, VectorShape.forBitSize(BITS / 4));

    private VectorCastLoops(Blocks blocks) {
        super(blocks);
    }

    static CastLoops create(Blocks blocks) {
        return VectorShape.preferredShape().vectorBitSize() >= LEAST_BITS
                ? new VectorCastLoops(blocks)
                : new CastLoops(blocks);
    }

    @Override
    boolean convertsVectors() {
        return true;
    }

    @Override
    int[] widen(Object block, ColumnType type) {
        int mask = type.isSigned() ? -1 : (1 << (Byte.SIZE * type.byteSize())) - 1;
        int ceiling = type == ColumnType.BOOLEAN ? 1 : Integer.MAX_VALUE;
        if (block instanceof byte[] bytes) {
            return blocks.add(
                    int[].class,
                    (out, count) -> {
                        for (int i = 0; i < count; i += INTS.length()) {
                            ((IntVector) ByteVector.fromArray(BYTES, bytes, i)
                                            .convertShape(VectorOperators.B2I, INTS, 0))
                                    .and(mask)
                                    .min(ceiling)
                                    .intoArray(out, i);
                        }
                    },
                    bytes);
        }
        short[] shorts = (short[]) block;
        return blocks.add(
                int[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += INTS.length()) {
                        ((IntVector) ShortVector.fromArray(SHORTS, shorts, i)
                                        .convertShape(VectorOperators.S2I, INTS, 0))
                                .and(mask)
                                .intoArray(out, i);
                    }
                },
                shorts);
    }

    @Override
    Object pack(int[] ints, ColumnType type) {
        return type.byteSize() == Byte.BYTES
                ? blocks.add(
                        byte[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i += INTS.length()) {
                                ((ByteVector) IntVector.fromArray(INTS, ints, i)
                                                .convertShape(VectorOperators.I2B, BYTES, 0))
                                        .intoArray(out, i);
                            }
                        },
                        ints)
                : blocks.add(
                        short[].class,
                        (out, count) -> {
                            for (int i = 0; i < count; i += INTS.length()) {
                                ((ShortVector) IntVector.fromArray(INTS, ints, i)
                                                .convertShape(VectorOperators.I2S, SHORTS, 0))
                                        .intoArray(out, i);
                            }
                        },
                        ints);
    }
}
