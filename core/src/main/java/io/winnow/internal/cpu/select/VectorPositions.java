package io.winnow.internal.cpu.select;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The loop of a {@link Compaction} on the Vector API. */
final class VectorPositions {
    private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Byte> FLAGS =
            VectorSpecies.of(byte.class, VectorShape.forBitSize(Byte.SIZE * Math.max(SPECIES.length(), 8)));

    private VectorPositions() {}

    /** How many of so many flags {@link #ofTrue} can take. */
    static int reach(int count) {
        return VectorIntFilters.COMPRESSES ? SPECIES.loopBound(count) : 0;
    }

    /** Lists the positions at which the flags are not 0, given that of the first flag. Returns how many there are. */
    static int ofTrue(byte[] flags, int first, int count, int[] positions) {
        IntVector lanes = IntVector.zero(SPECIES).addIndex(1);
        int kept = 0;
        for (int i = 0; i < count; i += SPECIES.length()) {
            VectorMask<Integer> set =
                    ByteVector.fromArray(FLAGS, flags, i).castShape(SPECIES, 0).compare(VectorOperators.NE, 0);
            lanes.add(first + i).compress(set).intoArray(positions, kept);
            kept += set.trueCount();
        }
        return kept;
    }
}
