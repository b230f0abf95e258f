package io.winnow.internal.cpu.window;

import java.util.Arrays;

/**
 * The elements in a window, as a set of their ordinals, which are their places in the sorted order of a tile. It is a bit for each ordinal, and a cursor
 * that stays near the last answer, so the next is mostly found within a few words.
 */
final class OrdinalSet {
    /** The cursor leaps over blocks of so many words, since in a long tile a median can lie far from the one before. */
    private static final int BLOCK_WORDS = 64;

    private static final int BLOCK_SHIFT = 12;

    /** With fewer blocks than this, counting their members would cost more than leaping saves. */
    private static final int FEWEST_BLOCKS = 8;

    private final long[] bits;
    private final int[] blocks;

    /** A word of the bits, and how many are set before it. */
    private int cursor;

    private int below;

    OrdinalSet(int capacity) {
        bits = new long[Math.ceilDiv(capacity, Long.SIZE)];
        int count = Math.ceilDiv(bits.length, BLOCK_WORDS);
        blocks = new int[count < FEWEST_BLOCKS ? 0 : count];
    }

    void clear() {
        Arrays.fill(bits, 0);
        Arrays.fill(blocks, 0);
        below = 0;
    }

    /** Adds an ordinal if {@code sign} is 1, and removes it if that is -1. */
    void change(int ordinal, int sign) {
        bits[ordinal >> 6] ^= 1L << ordinal;
        // The sign bit counts without a branch, which could not be predicted.
        below += sign & ((ordinal - cursor * Long.SIZE) >> 31);
        if (blocks.length > 0) {
            blocks[ordinal >> BLOCK_SHIFT] += sign;
        }
    }

    /** The same for the ordinals at some offsets from a corner. */
    void changeAll(int[] ordinals, int corner, int[] offsets, int sign) {
        int bound = cursor * Long.SIZE;
        int lower = 0;
        for (int offset : offsets) {
            int ordinal = ordinals[corner + offset];
            bits[ordinal >> 6] ^= 1L << ordinal;
            lower += (ordinal - bound) >>> 31;
            if (blocks.length > 0) {
                blocks[ordinal >> BLOCK_SHIFT] += sign;
            }
        }
        below += sign * lower;
    }

    /** The member with so many others before it. */
    int select(int rank) {
        int word = cursor;
        int before = below;
        while (before > rank) {
            if (startsBlock(word) && before - blocks[word / BLOCK_WORDS - 1] > rank) {
                word -= BLOCK_WORDS;
                before -= blocks[word / BLOCK_WORDS];
            } else {
                before -= Long.bitCount(bits[--word]);
            }
        }
        while (before + Long.bitCount(bits[word]) <= rank) {
            if (startsBlock(word) && before + blocks[word / BLOCK_WORDS] <= rank) {
                before += blocks[word / BLOCK_WORDS];
                word += BLOCK_WORDS;
            } else {
                before += Long.bitCount(bits[word++]);
            }
        }
        cursor = word;
        below = before;
        return word * Long.SIZE + Long.numberOfTrailingZeros(Long.expand(1L << (rank - before), bits[word]));
    }

    private boolean startsBlock(int word) {
        return blocks.length > 0 && word % BLOCK_WORDS == 0;
    }
}
