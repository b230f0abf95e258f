package io.winnow.internal.cpu.move;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The loop of {@link FlagBits#pack} on the Vector API. */
final class VectorFlagBits {

    /** It holds no more flags than a word does. */
    private static final VectorSpecies<Byte> FLAGS = ByteVector.SPECIES_PREFERRED.length() < Integer.SIZE
            ? ByteVector.SPECIES_PREFERRED
            : ByteVector.SPECIES_256;

    private VectorFlagBits() {}

    static void pack(byte[] flags, int wordCount, int[] words) {
        for (int w = 0; w < wordCount; w++) {
            int word = 0;
            for (int bit = 0; bit < Integer.SIZE; bit += FLAGS.length()) {
                word |= (int) ByteVector.fromArray(FLAGS, flags, w * Integer.SIZE + bit)
                                .compare(VectorOperators.NE, (byte) 0)
                                .toLong()
                        << bit;
            }
            words[w] = word;
        }
    }
}
