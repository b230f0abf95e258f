package io.winnow.internal.cpu.window;

import java.util.Arrays;

/**
 * A set of ordinals in which a rank changes by little from one question to the next. A cursor steps from member to member. Each ordinal has a bit, and so has each
 * word of those that is not empty, so a step takes no longer in a set of five than in a full one. {@link OrdinalSet} is faster where many members change at once.
 */
final class SparseOrdinalSet {
    private static final int WORD_SHIFT = 6;

    private final long[] words;
    private final long[] occupied;

    /** An ordinal, and how many members come before it. */
    private int cursor;

    private int below;

    SparseOrdinalSet(int capacity) {
        words = new long[(capacity >> WORD_SHIFT) + 1];
        occupied = new long[(words.length >> WORD_SHIFT) + 1];
    }

    void clear() {
        Arrays.fill(words, 0);
        Arrays.fill(occupied, 0);
        cursor = 0;
        below = 0;
    }

    void add(int ordinal) {
        int word = ordinal >> WORD_SHIFT;
        words[word] |= 1L << ordinal;
        occupied[word >> WORD_SHIFT] |= 1L << word;
        below += isBelowCursor(ordinal);
    }

    void remove(int ordinal) {
        int word = ordinal >> WORD_SHIFT;
        words[word] ^= 1L << ordinal;
        long isEmpty = Long.numberOfTrailingZeros(words[word]) >> WORD_SHIFT;
        occupied[word >> WORD_SHIFT] ^= isEmpty << word;
        below -= isBelowCursor(ordinal);
    }

    /** The sign bit counts without a branch, which could not be predicted. */
    private int isBelowCursor(int ordinal) {
        return (ordinal - cursor) >>> (Integer.SIZE - 1);
    }

    /** The member with so many others before it. */
    int select(int rank) {
        for (; below > rank; below--) {
            cursor = lastUpTo(cursor - 1);
        }
        for (; below < rank; below++) {
            cursor = firstFrom(cursor) + 1;
        }
        return firstFrom(cursor);
    }

    /** The least member that is at least an ordinal. There must be one. */
    int firstFrom(int ordinal) {
        int word = ordinal >> WORD_SHIFT;
        long rest = words[word] & (-1L << ordinal);
        if (rest == 0) {
            int group = word >> WORD_SHIFT;
            long later = occupied[group] & (-2L << word);
            while (later == 0) {
                later = occupied[++group];
            }
            word = (group << WORD_SHIFT) + Long.numberOfTrailingZeros(later);
            rest = words[word];
        }
        return (word << WORD_SHIFT) + Long.numberOfTrailingZeros(rest);
    }

    private int lastUpTo(int ordinal) {
        int word = ordinal >> WORD_SHIFT;
        long rest = words[word] & (-1L >>> ~ordinal);
        if (rest == 0) {
            int group = word >> WORD_SHIFT;
            long earlier = occupied[group] & (Long.MAX_VALUE >>> ~word);
            while (earlier == 0) {
                earlier = occupied[--group];
            }
            word = (group << WORD_SHIFT) + highestBit(earlier);
            rest = words[word];
        }
        return (word << WORD_SHIFT) + highestBit(rest);
    }

    private static int highestBit(long bits) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }
}
