package io.winnow.tornado.kernels;

import io.winnow.spi.KeyOrder;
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

    /** While items are counted, each notes above these bits how many of its thread's items shared its counter first. */
    private static final int ITEM_BITS = PLACE_BITS + 8;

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
        int last = Math.max(length - 1, 0);

        Unroll.times(COUNTED_ITEMS, k -> mine[k] = keys.get(Math.min(first + k * COUNTING_THREADS, last)));
        for (int word = 0; word < DIGITS / 4; word++) {
            counters[word * COUNTING_THREADS + thread] = 0;
        }
        context.localBarrier(); // Protects nothing, but keeps all the reads in flight at once.

        Unroll.times(COUNTED_ITEMS, k -> {
            int digit = digit(LongKeys.encode(mine[k], order), shift, sign);
            int present = k * COUNTING_THREADS < length - first ? 1 : 0;
            counters[(digit >> 2) * COUNTING_THREADS + thread] += present << ((digit & 3) * 8);
        });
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
        long[] loaded = new long[ITEMS];
        int[] mine = new int[ITEMS];
        int[] carried = new int[ITEMS];
        int thread = context.localIdx;
        int first = context.groupIdx * TILE;
        int length = control.get(Control.LENGTH);
        int last = Math.max(length - 1, 0);
        int order = control.get(Control.ORDER);
        int shift = control.get(SHIFT);
        int sign = control.get(SIGN);

        Unroll.times(ITEMS, k -> loaded[k] = keys.get(Math.min(across(first + thread, k), last)));
        bases[thread] = base(context, counts, control.get(Control.COUNT));
        Unroll.times(ITEMS, k -> tile[across(thread, k)] = loaded[k]);
        context.localBarrier(); // The tile is loaded.

        // For ordering, a thread holds neighbouring items, so that the order of threads is the order of items.
        int own = thread * ITEMS;
        if (order != KeyOrder.PLAIN) {
            Unroll.times(ITEMS, k -> tile[own + k] = LongKeys.encode(tile[own + k], order));
        }
        Unroll.times(ITEMS, k -> {
            int digit = digit(tile[own + k], shift, sign) | (k < length - first - own ? 0 : DIGITS - 1);
            mine[k] = (digit << PLACE_BITS) + own + k;
        });
        int outOrder = control.get(OUT_ORDER);
        if (outOrder != KeyOrder.PLAIN) {
            Unroll.times(ITEMS, k -> tile[own + k] = LongKeys.decode(tile[own + k], outOrder));
        }

        // Two stable counting sorts of the items, each on four bits of the digit.
        int column = thread + (thread >> 5);
        int stretch = (thread >> 5) * ROW + (thread & 31) * WORDS + ((thread & 31) >> 2);
        Unroll.times(2, round -> {
            int bit = PLACE_BITS + 4 * round;
            Unroll.times(WORDS, word -> counters[word * ROW + column] = 0);
            Unroll.times(ITEMS, k -> {
                int slot = wordOf(mine[k], bit) * ROW + column;
                int counted = counters[slot];
                counters[slot] = counted + (1 << halfOf(mine[k], bit));
                mine[k] += ((counted >> halfOf(mine[k], bit)) & 15) << ITEM_BITS;
            });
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

            Unroll.times(ITEMS, k -> {
                int start = (counters[wordOf(mine[k], bit) * ROW + column] >> halfOf(mine[k], bit)) & 0xFFFF;
                items[start + (mine[k] >> ITEM_BITS)] = mine[k] & ((1 << ITEM_BITS) - 1);
            });
            context.localBarrier(); // Every item has moved.

            // The first round is followed by another, and the second by writes, which go across the threads.
            Unroll.times(ITEMS, k -> mine[k] = items[round == 0 ? own + k : across(thread, k)]);
        });

        // Equal to thread, but not visibly, or every index of the first reads would be held in a register until now.
        int lane = thread + control.get(Control.LENGTH) - length;
        int positionsToRead = control.get(POSITIONS_TO_READ);
        int lastToRead = Math.max(positionsToRead - 1, 0);
        Unroll.times(ITEMS, k -> carried[k] = positions.get(Math.min(across(first + lane, k), lastToRead)));

        int keysToWrite = control.get(KEYS_TO_WRITE) - first - lane;
        Unroll.times(ITEMS, k -> {
            if (across(0, k) < keysToWrite) {
                keysOut.set(across(bases[mine[k] >> PLACE_BITS] + lane, k), tile[mine[k] & PLACE_MASK]);
            }
        });

        Unroll.times(ITEMS, k -> items[across(lane, k)] = positionsToRead > 0 ? carried[k] : across(first + lane, k));
        context.localBarrier(); // The positions have replaced the items, each where its own thread last read.

        int positionsToWrite = control.get(POSITIONS_TO_WRITE) - first - lane;
        Unroll.times(ITEMS, k -> {
            if (across(0, k) < positionsToWrite) {
                positionsOut.set(across(bases[mine[k] >> PLACE_BITS] + lane, k), items[mine[k] & PLACE_MASK]);
            }
        });
        Control.checkIn(control, context.globalIdx);
    }

    /** The place of a thread's item when neighbouring threads hold neighbouring items, as global memory prefers. */
    private static int across(int thread, int k) {
        return k * Control.THREADS + thread;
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
