package io.winnow.internal.keys;

/**
 * How many keys a GPU's threads and work-groups take at a time. Kernels size their local arrays with these numbers, so
 * they must be constants, unlike the thresholds in {@code Tuning}.
 */
public final class TileSizes {
    /** A work-group sorts blocks of this length in local memory, which must hold two of them. */
    public static final int BITONIC_BLOCK = 1024;

    /**
     * Keys per thread in a radix tile. The number is odd to avoid bank conflicts, and as large as 48 KB of local memory
     * allows, since the keys of one digit then leave a tile in longer runs.
     */
    public static final int RADIX_INT_ITEMS = 15;

    public static final int RADIX_LONG_ITEMS = 11;

    /**
     * The most keys per thread in a merge. The number is odd to avoid bank conflicts, and above 16 so that a segment
     * whose length is a power of two just fits a team.
     */
    public static final int MERGE_ITEMS = 17;

    /** Keys per thread in a top-k without a sort. A thread marks those that pass in the bits of one int. */
    public static final int TOP_STRIPE = Integer.SIZE;

    /** The most threads that share a tile of such a top-k, which is a whole work-group. */
    public static final int TOP_TEAM = 256;

    private TileSizes() {}

    /** The most keys per thread in a merge. Local memory holds fewer when they are 64 bits wide and have positions. */
    public static int mergeItems(int width, boolean indexed) {
        return width == Long.BYTES && indexed ? MERGE_ITEMS - 2 : MERGE_ITEMS;
    }

    /** How many threads find the top k of a tile. With at least twice k threads, few keys beat the k-th best of theirs. */
    public static int topTeam(int tile, int k) {
        return Integer.highestOneBit(2 * Math.max(2 * k, Math.ceilDiv(tile, TOP_STRIPE)) - 1);
    }
}
