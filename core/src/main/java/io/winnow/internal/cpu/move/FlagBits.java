package io.winnow.internal.cpu.move;

import io.winnow.internal.cpu.parallel.Simd;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Works on a block of flags that are packed 32 to an int, from the lowest bit up. The bits past the last flag are 0. */
public final class FlagBits {
    /** If under one flag in so many is true, taking those one by one costs less than passing all through vectors. */
    private static final int SPARSE = 16;

    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final VarHandle EIGHT_FLAGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private FlagBits() {}

    /** Any flag but 0 is true. Their array must have room for a word's flags past the last. */
    static void pack(byte[] flags, int count, int[] words) {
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

    /** The reverse of {@link #pack}, which gives 1 for true. It writes a whole word's flags for each. */
    public static void unpack(int[] words, byte[] flags) {
        for (int i = 0; i < words.length * Integer.SIZE; i += Byte.SIZE) {
            // Each of eight bytes gets a copy of the bits, and keeps its own.
            // Adding 127 then moves that to the top of the byte.
            long own = (((words[i >> 5] >>> i) & 0xFF) * ONES) & 0x8040_2010_0804_0201L;
            EIGHT_FLAGS.set(flags, i, ((own + 0x7F * ONES) >>> 7) & ONES);
        }
    }

    /** Lists the positions of the true flags, given that of the first flag. */
    static void positions(int[] words, int first, int[] positions) {
        for (int w = 0, next = 0; w < words.length; w++) {
            for (int rest = words[w]; rest != 0; rest &= rest - 1) {
                positions[next++] = first + w * Integer.SIZE + Integer.numberOfTrailingZeros(rest);
            }
        }
    }

    static boolean vectorsPayOff(int kept, int count) {
        return Simd.isUsed() && kept >= count / SPARSE;
    }
}
