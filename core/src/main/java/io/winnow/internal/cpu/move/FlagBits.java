package io.winnow.internal.cpu.move;

import io.winnow.internal.cpu.parallel.Simd;
import java.util.Arrays;

/** Works on a block of flags that are packed 32 to an int, from the lowest bit up. The bits past the last flag are 0. */
public final class FlagBits {
    /** If under one flag in so many is true, taking those one by one costs less than passing all through vectors. */
    private static final int SPARSE = 16;

    private FlagBits() {}

    /** Any flag but 0 is true. Their array must have room for a word's flags past the last. */
    public static void pack(byte[] flags, int count, int[] words) {
        int used = Math.ceilDiv(count, Integer.SIZE);
        if (Simd.isUsed()) {
            VectorFlagBits.pack(flags, used, words);
        } else {
            for (int w = 0; w < used; w++) {
                int word = 0;
                for (int bit = 0; bit < Integer.SIZE; bit++) {
                    word |= (-Byte.toUnsignedInt(flags[w * Integer.SIZE + bit]) >>> (Integer.SIZE - 1)) << bit;
                }
                words[w] = word;
            }
        }
        words[used - 1] &= -1 >>> (used * Integer.SIZE - count);
        Arrays.fill(words, used, words.length, 0);
    }

    public static int count(int[] words) {
        int count = 0;
        for (int word : words) {
            count += Integer.bitCount(word);
        }
        return count;
    }

    /** Lists the positions of the true flags, given that of the first flag . */
    static void positions(int[] words, int first, int[] positions) {
        for (int w = 0, next = 0; w < words.length; w++) {
            for (int rest = words[w]; rest != 0; rest &= rest - 1) {
                positions[next++] = first + w * Integer.SIZE + Integer.numberOfTrailingZeros(rest);
            }
        }
    }

    static boolean repayVectors(int kept, int count) {
        return Simd.isUsed() && kept >= count / SPARSE;
    }
}
