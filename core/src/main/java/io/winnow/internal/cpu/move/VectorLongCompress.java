package io.winnow.internal.cpu.move;

import io.winnow.internal.keys.Twins;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Moves the elements whose {@link FlagBits} are set to the start of a block. Few processors have an instruction for that in every width, so a table gives
 * the shuffle for each pattern of a vector's bits.
 */
@Twins({byte.class, short.class, int.class})
final class VectorLongCompress {
    /** With more, the table would outgrow the L1 cache. */
    private static final int LANES = Math.min(LongVector.SPECIES_PREFERRED.length(), 8);

    private static final int PATTERNS = 1 << LANES;
    private static final VectorSpecies<Long> SPECIES =
            VectorSpecies.of(long.class, VectorShape.forBitSize(LANES * Long.SIZE));

    /** For each pattern, the lanes whose bits are set. */
    private static final long[] SHUFFLES = new long[LANES * PATTERNS];

    static {
        for (int pattern = 0; pattern < PATTERNS; pattern++) {
            for (int rest = pattern, next = pattern * LANES; rest != 0; rest &= rest - 1) {
                SHUFFLES[next++] = (long) Integer.numberOfTrailingZeros(rest);
            }
        }
    }

    private VectorLongCompress() {}

    /** The two arrays may be the same one, and need room for a vector past {@code count}. */
    static void compress(long[] block, int count, int[] words, long[] kept) {
        int next = 0;
        for (int i = 0; i < count; i += LANES) {
            int pattern = (words[i >> 5] >>> i) & (PATTERNS - 1);
            LongVector.fromArray(SPECIES, SHUFFLES, pattern * LANES)
                    .selectFrom(LongVector.fromArray(SPECIES, block, i))
                    .intoArray(kept, next);
            next += Integer.bitCount(pattern);
        }
    }
}
