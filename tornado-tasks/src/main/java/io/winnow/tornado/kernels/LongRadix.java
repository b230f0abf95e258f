package io.winnow.tornado.kernels;

import io.winnow.spi.LongKeys;
import io.winnow.spi.Tuning;
import io.winnow.spi.Twins;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * One pass of a stable LSD radix sort, on one byte of the keys: {@link #countDigits}, {@link GroupScan#scanRows}, {@link
 * #scatterTile}. The table of counts has a row for each digit, and a column for each of {@code COUNT} tiles.
 *
 * <p>TornadoVM has no ballot, and no local atomic that works, so every thread counts in columns of its own.
 */
@Twins(int.class)
public final class LongRadix {
    /** Keys for each thread of {@link #scatterTile}. */
    private static final int ITEMS = Tuning.GPU_RADIX_LONG_ITEMS;

    public static final int TILE = ITEMS * Control.THREADS;
    public static final int DIGITS = 256;

    /** So many threads' byte counters for every digit fill 32 KB. */
    public static final int COUNTING_THREADS = 128;

    /** Where the digit lies in a key, and 128 if its top bit is a sign. */
    public static final int SHIFT = Control.OWN;

    public static final int SIGN = Control.OWN + 1;

    /** The order to decode written keys with. */
    public static final int OUT_ORDER = Control.OWN + 2;

    /** Each is the length or 0. Positions that are not read are each key's own. */
    public static final int KEYS_TO_WRITE = Control.OWN + 3;

    public static final int POSITIONS_TO_READ = Control.OWN + 4;
    public static final int POSITIONS_TO_WRITE = Control.OWN + 5;

    private static final int COUNTED_ITEMS = TILE / COUNTING_THREADS;

    /** An item is a digit above this many bits of its key's place in the tile. */
    private static final int PLACE_BITS = 12;

    private static final int PLACE_MASK = (1 << PLACE_BITS) - 1;

    /** A thread's 16 counters of 16 bits lie in a column of 8 words: counter {@code c} in word {@code c % 8}. */
    private static final int WORDS = 8;

    /** With a gap after every 32 threads, neither a column nor 8 words of a row meet another thread's bank. */
    private static final int ROW = Control.THREADS + 32;

    private LongRadix() {}

    public static void countDigits(KernelContext context, IntArray control, LongArray keys, IntArray counts) {
        int[] counters = context.allocateIntLocalArray(DIGITS / 4 * COUNTING_THREADS);
        long[] mine = new long[COUNTED_ITEMS];
        int thread = context.localIdx;
        int length = control.get(Control.LENGTH);
        int order = control.get(Control.ORDER);
        int shift = control.get(SHIFT);
        int sign = control.get(SIGN);
        int first = context.groupIdx * TILE + thread;

        for (int k = 0; k < COUNTED_ITEMS; k++) {
            mine[k] = keys.get(Math.min(first + k * COUNTING_THREADS, Math.max(length - 1, 0)));
        }
        for (int word = 0; word < DIGITS / 4; word++) {
            counters[word * COUNTING_THREADS + thread] = 0;
        }
        for (int k = 0; k < COUNTED_ITEMS; k++) {
            int digit = digit(LongKeys.encode(mine[k], order), shift, sign);
            int present = first + k * COUNTING_THREADS < length ? 1 : 0;
            counters[(digit >> 2) * COUNTING_THREADS + thread] += present << ((digit & 3) * 8);
        }
        context.localBarrier(); // Every key is counted.

        // Two threads share a row of words, and each sums two of the four bytes, starting in its own bank.
        int row = thread >> 1;
        int odd = thread & 1;
        int sums = 0;
        for (int i = 0; i < COUNTING_THREADS; i++) {
            sums += (counters[row * COUNTING_THREADS + ((row + i) & (COUNTING_THREADS - 1))] >> (odd * 8)) & 0xFF00FF;
        }
        int pitch = control.get(Control.COUNT) + 1;
        counts.set((row * 4 + odd) * pitch + context.groupIdx, sums & 0xFFFF);
        counts.set((row * 4 + odd + 2) * pitch + context.groupIdx, sums >> 16);
        Control.checkIn(control, context.globalIdx);
    }

    /** Orders a tile by digit in local memory, so that it is written in runs of neighbouring elements. */
    public static void scatterTile(
            KernelContext context,
            IntArray control,
            IntArray counts,
            LongArray keys,
            IntArray positions,
            LongArray keysOut,
            IntArray positionsOut) {
        long[] tile = context.allocateLongLocalArray(TILE);
        int[] items = context.allocateIntLocalArray(TILE);
        int[] counters = context.allocateIntLocalArray(WORDS * ROW);
        int[] bases = context.allocateIntLocalArray(DIGITS);
        int[] mine = new int[ITEMS];
        int thread = context.localIdx;
        int first = context.groupIdx * TILE;
        int length = control.get(Control.LENGTH);
        int order = control.get(Control.ORDER);
        int shift = control.get(SHIFT);
        int sign = control.get(SIGN);

        for (int k = 0; k < ITEMS; k++) {
            int place = k * Control.THREADS + thread;
            tile[place] = keys.get(Math.min(first + place, Math.max(length - 1, 0)));
        }
        bases[thread] = base(context, counts, control.get(Control.COUNT));
        context.localBarrier(); // The tile is loaded.

        // From here a thread holds neighbouring items, so that the order of threads is the order of items.
        for (int k = 0; k < ITEMS; k++) {
            int place = thread * ITEMS + k;
            long key = LongKeys.encode(tile[place], order);
            int digit = digit(key, shift, sign);
            tile[place] = key;
            mine[k] = ((first + place < length ? digit : DIGITS - 1) << PLACE_BITS) | place;
        }

        // Two stable counting sorts of the items, each on four bits of the digit.
        int column = thread + (thread >> 5);
        int stretch = (thread >> 5) * ROW + (thread & 31) * WORDS + ((thread & 31) >> 2);
        for (int bit = PLACE_BITS; bit < PLACE_BITS + 8; bit += 4) {
            for (int word = 0; word < WORDS; word++) {
                counters[word * ROW + column] = 0;
            }
            for (int k = 0; k < ITEMS; k++) {
                counters[wordOf(mine[k], bit) * ROW + column] += 1 << halfOf(mine[k], bit);
            }
            context.localBarrier(); // Every item is counted.

            int sum = 0;
            for (int i = 0; i < WORDS; i++) {
                sum += counters[stretch + i];
            }
            int before = GroupScan.before(context, sum, 1 << 16);
            for (int i = 0; i < WORDS; i++) {
                int count = counters[stretch + i];
                counters[stretch + i] = before;
                before += count;
            }
            context.localBarrier(); // Each counter is now where its first item goes.

            for (int k = 0; k < ITEMS; k++) {
                int slot = wordOf(mine[k], bit) * ROW + column;
                int next = counters[slot];
                counters[slot] = next + (1 << halfOf(mine[k], bit));
                items[(next >> halfOf(mine[k], bit)) & 0xFFFF] = mine[k];
            }
            context.localBarrier(); // Every item has moved.

            // The first round is followed by another, and the second by writes, which go across the threads.
            int from = bit == PLACE_BITS ? thread * ITEMS : thread;
            int stride = bit == PLACE_BITS ? 1 : Control.THREADS;
            for (int k = 0; k < ITEMS; k++) {
                mine[k] = items[from + k * stride];
            }
        }

        int keysToWrite = control.get(KEYS_TO_WRITE) - first;
        int outOrder = control.get(OUT_ORDER);
        for (int k = 0; k < ITEMS; k++) {
            int rank = k * Control.THREADS + thread;
            if (rank < keysToWrite) {
                keysOut.set(bases[mine[k] >> PLACE_BITS] + rank, LongKeys.decode(tile[mine[k] & PLACE_MASK], outOrder));
            }
        }

        int positionsToRead = control.get(POSITIONS_TO_READ);
        for (int k = 0; k < ITEMS; k++) {
            int place = k * Control.THREADS + thread;
            int carried = positions.get(Math.min(first + place, Math.max(positionsToRead - 1, 0)));
            items[place] = positionsToRead > 0 ? carried : first + place;
        }
        context.localBarrier(); // The positions have replaced the items, each where its own thread last read.

        int positionsToWrite = control.get(POSITIONS_TO_WRITE) - first;
        for (int k = 0; k < ITEMS; k++) {
            int rank = k * Control.THREADS + thread;
            if (rank < positionsToWrite) {
                positionsOut.set(bases[mine[k] >> PLACE_BITS] + rank, items[mine[k] & PLACE_MASK]);
            }
        }
        Control.checkIn(control, context.globalIdx);
    }

    /** For this thread's digit, what turns a rank in the ordered tile into a position in the column. */
    private static int base(KernelContext context, IntArray counts, int tiles) {
        int row = context.localIdx * (tiles + 1);
        int inEarlierTiles = counts.get(row + context.groupIdx);
        int inThisTile = counts.get(row + context.groupIdx + 1) - inEarlierTiles;
        return inEarlierTiles + GroupScan.before(context, counts.get(row + tiles) - inThisTile);
    }

    private static int digit(long key, int shift, int sign) {
        return (int) ((key >> shift) & (DIGITS - 1)) ^ sign;
    }

    private static int wordOf(int item, int bit) {
        return (item >> bit) & (WORDS - 1);
    }

    /** The shift of an item's counter within its word: 0 or 16. */
    private static int halfOf(int item, int bit) {
        return ((item >> bit) & WORDS) * 2;
    }
}
