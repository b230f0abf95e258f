package io.winnow.tornado.kernels;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The counts of a radix pass, and their sums. {@code counts} has a row of {@link #DIGITS} for each tile, and {@code sums}
 * has one for each chunk of tiles, {@code COUNT} in all, and a last row of totals.
 */
public final class DigitCounts {
    public static final int DIGITS = 256;
    public static final int CHUNK = 32;

    /** How many tiles there are. */
    public static final int TILES = Control.OWN;

    /** A tile has fewer keys than so many bits can count. */
    private static final int COUNT_BITS = 12;

    private DigitCounts() {}

    /** One group for each chunk. Above each count it puts the sum of those before it in the chunk. */
    public static void sumChunks(KernelContext context, IntArray control, IntArray counts, IntArray sums) {
        int[] mine = new int[CHUNK];
        int first = context.groupIdx * CHUNK * DIGITS + context.localIdx;
        int tiles = control.get(TILES) - context.groupIdx * CHUNK;
        for (int k : Unroll.below(CHUNK)) {
            mine[k] = counts.get(first + k * DIGITS);
        }
        int sum = 0;
        for (int k : Unroll.below(CHUNK)) {
            counts.set(first + k * DIGITS, (sum << COUNT_BITS) + mine[k]);
            sum += k < tiles ? mine[k] : 0;
        }
        sums.set(context.globalIdx, sum);
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** For this thread's digit, what turns a rank in the group's ordered tile into a position in the column. */
    static int base(KernelContext context, IntArray control, IntArray counts, IntArray sums) {
        int count = counts.get(context.globalIdx);
        int inEarlierTiles = sums.get(context.groupIdx / CHUNK * DIGITS + context.localIdx) + (count >> COUNT_BITS);
        int inAll = sums.get(control.get(Control.COUNT) * DIGITS + context.localIdx);
        return inEarlierTiles + GroupScan.before(context, inAll - (count & ((1 << COUNT_BITS) - 1)));
    }
}
