package io.winnow.tornado.sort;

import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.TileSizes;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.GroupScan;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * One pass of a stable least-significant-digit (LSD) radix sort, on one byte of the keys. {@link #countDigits} makes a
 * histogram of each tile, {@link DigitCounts} turns the histograms into positions, and {@link #scatterTile} orders a
 * tile by digit in local memory and writes each digit's keys to their position.
 *
 * <pre>
 * digits         1 0 1 2 | 0 0 2 1         two tiles
 * counts         1 2 1   | 2 1 1           of the digits 0, 1 and 2
 * positions      0 3 6   | 1 5 7           all smaller digits, plus the same digit in earlier tiles
 * output         0 0 0 1 1 1 2 2
 * </pre>
 *
 * <p>TornadoVM has no warp ballot, and no local atomic that works, so every thread counts in columns of its own.
 *
 * <p>Source: Satish, Harris and Garland, "Designing efficient sorting algorithms for manycore GPUs" (2009). Cost: two
 * reads and one write of each key in each pass.
 */
@Twins(int.class)
public final class LongRadix {
    /** Keys for each thread of {@link #scatterTile}, whose arrays then take up to {@link #LOCAL_BYTES}. */
    private static final int ITEMS = TileSizes.RADIX_LONG_ITEMS;

    /** The same for {@link #scatterSmallTile}, whose arrays fit in 32 KB. */
    private static final int FEW_ITEMS = 5;

    public static final int LOCAL_BYTES = 48 << 10;
    public static final int TILE = ITEMS * Control.THREADS;
    public static final int SMALL_TILE = FEW_ITEMS * Control.THREADS;
    private static final int DIGITS = DigitCounts.DIGITS;

    /** So many threads' byte counters for every digit fill 32 KB. */
    public static final int COUNTING_THREADS = 128;

    /** So many threads' byte counters can be added without a carry. */
    private static final int BATCH = 8;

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
        count(context, control, keys, counts, TILE);
    }

    public static void countSmallTile(KernelContext context, IntArray control, LongArray keys, IntArray counts) {
        count(context, control, keys, counts, SMALL_TILE);
    }

    @Expanded
    private static void count(
            KernelContext context, IntArray control, LongArray keys, IntArray counts, int tileLength) {
        int[] counters = context.allocateIntLocalArray(DIGITS / 4 * COUNTING_THREADS);
        long[] mine = new long[tileLength / COUNTING_THREADS];
        int thread = context.localIdx;
        int length = control.get(Slots.LENGTH);
        int shift = control.get(RadixSlots.SHIFT);
        int sign = control.get(RadixSlots.SIGN);
        int first = context.groupIdx * tileLength + thread;
        int last = Math.max(length - 1, 0);
        for (int k : Unroll.below(tileLength / COUNTING_THREADS)) {
            mine[k] = keys.get(Math.min(first + k * COUNTING_THREADS, last));
        }
        for (int word = 0; word < DIGITS / 4; word++) {
            counters[word * COUNTING_THREADS + thread] = 0;
        }
        context.localBarrier(); // Protects nothing, but keeps all the reads in flight at once.

        if (control.get(RadixSlots.IS_FIRST) != 0) {
            encodeAndCompare(control, keys, mine, tileLength);
        }
        for (int k : Unroll.below(tileLength / COUNTING_THREADS)) {
            int digit = digit(mine[k], shift, sign);
            int present = k * COUNTING_THREADS < length - first ? 1 : 0;
            counters[(digit >> 2) * COUNTING_THREADS + thread] += present << ((digit & 3) * 8);
        }
        context.localBarrier(); // Every key is counted.

        // Two threads share a row of words, and each sums two of the four bytes, starting in its own bank.
        int row = thread >> 1;
        int odd = thread & 1;
        int sums = 0;
        for (int batch : Unroll.below(COUNTING_THREADS / BATCH)) {
            int bytes = 0;
            for (int k : Unroll.below(BATCH)) {
                bytes += counters[row * COUNTING_THREADS + wrapped(row & 15, batch * BATCH + k)];
            }
            sums += (bytes >> (odd * 8)) & 0xFF00FF;
        }
        counts.set(context.groupIdx * DIGITS + row * 4 + odd, sums & 0xFFFF);
        counts.set(context.groupIdx * DIGITS + row * 4 + odd + 2, sums >> 16);
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** The column so many after a start below 16. Most cannot wrap, and need no arithmetic once unrolled. */
    private static int wrapped(int start, int after) {
        return after < COUNTING_THREADS - 16 ? start + after : (start + after) & (COUNTING_THREADS - 1);
    }

    /** Reports the bytes in which keys differ from the column's first. Threads race only to write the same value. */
    @Expanded
    private static void encodeAndCompare(IntArray control, LongArray keys, long[] mine, int tileLength) {
        int order = control.get(Slots.ORDER);
        long first = LongKeys.encode(keys.get(0), order);
        long differing = 0;
        for (int k : Unroll.below(tileLength / COUNTING_THREADS)) {
            mine[k] = LongKeys.encode(mine[k], order);
            differing |= mine[k] ^ first;
        }
        for (int b : Unroll.below(Long.BYTES)) {
            if (digit(differing, b * 8, 0) > control.get(RadixSlots.VARYING + b)) {
                control.set(RadixSlots.VARYING + b, DIGITS);
            }
        }
    }

    public static void scatterTile(
            KernelContext context,
            IntArray control,
            IntArray counts,
            IntArray sums,
            LongArray keys,
            IntArray positions,
            LongArray keysOut,
            IntArray positionsOut) {
        scatter(context, control, counts, sums, keys, positions, keysOut, positionsOut, ITEMS);
    }

    public static void scatterSmallTile(
            KernelContext context,
            IntArray control,
            IntArray counts,
            IntArray sums,
            LongArray keys,
            IntArray positions,
            LongArray keysOut,
            IntArray positionsOut) {
        scatter(context, control, counts, sums, keys, positions, keysOut, positionsOut, FEW_ITEMS);
    }

    /** Orders a tile by digit in local memory, so that it is written in runs of neighbouring elements. */
    @Expanded
    private static void scatter(
            KernelContext context,
            IntArray control,
            IntArray counts,
            IntArray sums,
            LongArray keys,
            IntArray positions,
            LongArray keysOut,
            IntArray positionsOut,
            int perThread) {
        long[] tile = context.allocateLongLocalArray(perThread * Control.THREADS);
        int[] items = context.allocateIntLocalArray(perThread * Control.THREADS);
        int[] counters = context.allocateIntLocalArray(WORDS * ROW);
        int[] bases = context.allocateIntLocalArray(DIGITS);
        long[] loaded = new long[perThread];
        int[] mine = new int[perThread];
        int thread = context.localIdx;
        int first = context.groupIdx * (perThread * Control.THREADS);
        int last = Math.max(control.get(Slots.LENGTH) - 1, 0);
        for (int k : Unroll.below(perThread)) {
            loaded[k] = keys.get(Math.min(across(first + thread, k), last));
        }
        bases[thread] = DigitCounts.base(context, control, counts, sums);
        for (int k : Unroll.below(perThread)) {
            tile[across(thread, k)] = loaded[k];
        }
        context.localBarrier(); // The tile is loaded.

        // For ordering, a thread holds neighbouring items, so that the order of threads is the order of items.
        makeItems(context, control, tile, mine, perThread);
        sortOnFourBits(context, mine, counters, items, PLACE_BITS, perThread);
        for (int k : Unroll.below(perThread)) {
            mine[k] = items[thread * perThread + k];
        }
        sortOnFourBits(context, mine, counters, items, PLACE_BITS + 4, perThread);

        int lane = thread + Control.opaqueZero(control);
        int[] carried = new int[perThread];
        int positionsToRead = control.get(RadixSlots.POSITIONS_TO_READ);
        int lastToRead = Math.max(positionsToRead - 1, 0);
        for (int k : Unroll.below(perThread)) {
            mine[k] = items[across(lane, k)];
            carried[k] = positions.get(Math.min(across(first + lane, k), lastToRead));
        }
        int keysToWrite = control.get(RadixSlots.KEYS_TO_WRITE) - first - lane;
        for (int k : Unroll.below(perThread)) {
            if (across(0, k) < keysToWrite) {
                keysOut.set(across(bases[mine[k] >> PLACE_BITS] + lane, k), tile[mine[k] & PLACE_MASK]);
            }
        }
        for (int k : Unroll.below(perThread)) {
            items[across(lane, k)] = positionsToRead > 0 ? carried[k] : across(first + lane, k);
        }
        context.localBarrier(); // The positions have replaced the items, each where its own thread last read.

        int positionsToWrite = control.get(RadixSlots.POSITIONS_TO_WRITE) - first - lane;
        for (int k : Unroll.below(perThread)) {
            if (across(0, k) < positionsToWrite) {
                positionsOut.set(across(bases[mine[k] >> PLACE_BITS] + lane, k), items[mine[k] & PLACE_MASK]);
            }
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Leaves the tile's keys as they are to be written. Items past the column's end get the last digit. */
    @Expanded
    private static void makeItems(KernelContext context, IntArray control, long[] tile, int[] mine, int perThread) {
        int own = context.localIdx * perThread;
        int present = control.get(Slots.LENGTH) - context.groupIdx * (perThread * Control.THREADS) - own;
        int order = control.get(Slots.ORDER);
        int outOrder = control.get(RadixSlots.OUT_ORDER);
        int shift = control.get(RadixSlots.SHIFT);
        int sign = control.get(RadixSlots.SIGN);
        if (order != KeyOrder.PLAIN) {
            for (int k : Unroll.below(perThread)) {
                tile[own + k] = LongKeys.encode(tile[own + k], order);
            }
        }
        for (int k : Unroll.below(perThread)) {
            mine[k] = ((digit(tile[own + k], shift, sign) | (k < present ? 0 : DIGITS - 1)) << PLACE_BITS) + own + k;
        }
        if (outOrder != KeyOrder.PLAIN) {
            for (int k : Unroll.below(perThread)) {
                tile[own + k] = LongKeys.decode(tile[own + k], outOrder);
            }
        }
    }

    /** A stable counting sort of all threads' items into {@code items}. */
    @Expanded
    private static void sortOnFourBits(
            KernelContext context, int[] mine, int[] counters, int[] items, int bit, int perThread) {
        int thread = context.localIdx;
        int column = thread + (thread >> 5);
        for (int word : Unroll.below(WORDS)) {
            counters[word * ROW + column] = 0;
        }
        for (int k : Unroll.below(perThread)) {
            int slot = wordOf(mine[k], bit) * ROW + column;
            int counted = counters[slot];
            counters[slot] = counted + (1 << halfOf(mine[k], bit));
            mine[k] += ((counted >> halfOf(mine[k], bit)) & 15) << ITEM_BITS;
        }
        context.localBarrier(); // Every item is counted.

        int[] counts = new int[WORDS];
        int stretch = (thread >> 5) * ROW + (thread & 31) * WORDS + ((thread & 31) >> 2);
        int sum = 0;
        for (int k : Unroll.below(WORDS)) {
            counts[k] = counters[stretch + k];
            sum += counts[k];
        }
        int before = GroupScan.before(context, sum, 1 << 16);
        for (int k : Unroll.below(WORDS)) {
            counters[stretch + k] = before;
            before += counts[k];
        }
        context.localBarrier(); // Each counter is now where its first item goes.

        for (int k : Unroll.below(perThread)) {
            int start = (counters[wordOf(mine[k], bit) * ROW + column] >> halfOf(mine[k], bit)) & 0xFFFF;
            items[start + (mine[k] >> ITEM_BITS)] = mine[k] & ((1 << ITEM_BITS) - 1);
        }
        context.localBarrier(); // Every item has moved.
    }

    /** The place of a thread's item when neighbouring threads hold neighbouring items, as global memory prefers. */
    private static int across(int thread, int k) {
        return k * Control.THREADS + thread;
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
