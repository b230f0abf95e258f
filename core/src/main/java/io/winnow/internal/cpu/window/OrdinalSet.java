package io.winnow.internal.cpu.window;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The elements in a window, as a set of their ordinals, which are their places in the sorted order of a tile. It is a byte for each ordinal, and a cursor
 * that stays near the last answer, so the next is mostly found within a few words. Bits would be smaller, but changing one waits for a read.
 */
final class OrdinalSet {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** The cursor leaps over blocks of so many ordinals, since in a long tile a median can lie far from the one before. */
    private static final int BLOCK_SHIFT = 10;

    private static final int BLOCK = 1 << BLOCK_SHIFT;

    /** Counting the members of each block repays only in a tile that is so many times the square of the changes in a move. */
    private static final int LONG_TILE = 4096;

    private final byte[] members;
    private final int[] blocks;

    /** The first ordinal of a word, and how many members come before it. */
    private int cursor;

    private int below;

    OrdinalSet(int capacity, int changesPerMove) {
        members = new byte[Math.ceilDiv(capacity, Long.BYTES) * Long.BYTES];
        blocks = new int
                [capacity > (double) LONG_TILE * changesPerMove * changesPerMove ? Math.ceilDiv(capacity, BLOCK) : 0];
    }

    void clear() {
        Arrays.fill(members, (byte) 0);
        Arrays.fill(blocks, 0);
        below = 0;
    }

    void add(int ordinal) {
        members[ordinal] = 1;
        // The sign bit counts without a branch, which could not be predicted.
        below += (ordinal - cursor) >>> 31;
        if (blocks.length > 0) {
            blocks[ordinal >> BLOCK_SHIFT]++;
        }
    }

    /** Removes the ordinals at some offsets from one corner, and adds those at as many from another. */
    void move(int[] ordinals, int from, int[] leaving, int to, int[] entering) {
        byte[] flags = members;
        int bound = cursor;
        int gained = 0;
        for (int k = 0; k < leaving.length; k++) {
            int old = ordinals[from + leaving[k]];
            int fresh = ordinals[to + entering[k]];
            flags[old] = 0;
            flags[fresh] = 1;
            gained += ((old - bound) >> 31) - ((fresh - bound) >> 31);
        }
        below += gained;
        for (int k = 0; blocks.length > 0 && k < leaving.length; k++) {
            blocks[ordinals[from + leaving[k]] >> BLOCK_SHIFT]--;
            blocks[ordinals[to + entering[k]] >> BLOCK_SHIFT]++;
        }
    }

    /** The member with so many others before it. */
    int select(int rank) {
        int at = cursor;
        int before = below;
        while (before > rank) {
            if (startsBlock(at) && before - blocks[at / BLOCK - 1] > rank) {
                at -= BLOCK;
                before -= blocks[at / BLOCK];
            } else {
                at -= Long.BYTES;
                before -= Long.bitCount(word(at));
            }
        }
        while (before + Long.bitCount(word(at)) <= rank) {
            if (startsBlock(at) && before + blocks[at / BLOCK] <= rank) {
                before += blocks[at / BLOCK];
                at += BLOCK;
            } else {
                before += Long.bitCount(word(at));
                at += Long.BYTES;
            }
        }
        cursor = at;
        below = before;
        return at + Long.numberOfTrailingZeros(Long.expand(1L << (rank - before), word(at))) / Byte.SIZE;
    }

    private long word(int at) {
        return (long) WORDS.get(members, at);
    }

    private boolean startsBlock(int at) {
        return blocks.length > 0 && (at & (BLOCK - 1)) == 0;
    }
}
