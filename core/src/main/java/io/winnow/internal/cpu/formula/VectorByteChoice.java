package io.winnow.internal.cpu.formula;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Chooses among bytes without widening them, so that a vector holds four times as many. Most such bytes are the masks of nulls. */
final class VectorByteChoice {
    private static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;

    private VectorByteChoice() {}

    /** Any flag but 0 is true. */
    static byte[] choose(Blocks blocks, byte[] flags, byte[] ifTrue, byte[] ifFalse) {
        return blocks.add(
                byte[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += SPECIES.length()) {
                        ByteVector.fromArray(SPECIES, ifTrue, i)
                                .blend(
                                        ByteVector.fromArray(SPECIES, ifFalse, i),
                                        ByteVector.fromArray(SPECIES, flags, i).eq((byte) 0))
                                .intoArray(out, i);
                    }
                },
                flags,
                ifTrue,
                ifFalse);
    }

    /** Gives 1 for each true flag. */
    static byte[] canonical(Blocks blocks, byte[] flags) {
        return blocks.add(
                byte[].class,
                (out, count) -> {
                    for (int i = 0; i < count; i += SPECIES.length()) {
                        ByteVector some = ByteVector.fromArray(SPECIES, flags, i);
                        some.blend((byte) 1, some.compare(VectorOperators.NE, (byte) 0))
                                .intoArray(out, i);
                    }
                },
                flags);
    }
}
