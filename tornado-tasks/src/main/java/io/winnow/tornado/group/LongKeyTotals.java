package io.winnow.tornado.group;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.formula.Interpreter;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import io.winnow.tornado.scan.LongFolds;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Reduces the values of a formula by group, without moving the rows. Each work-group adds its share of the rows to a table with a total
 * for each group, and {@code LongScan.reduceRows} then reduces the tables.
 *
 * <p>Two threads may not add to one total at once, and atomics would add floats in another order in each run. So a tile is cut into
 * rounds of 32 rows. First one thread for each round folds every row into the round's first of the same group. Then the rounds take
 * turns, with a thread for each row that is left.
 *
 * <pre>
 * groups         2 0 2 1 | 1 1 0 2      two rounds, here of 4 rows
 * values         5 1 3 4 | 2 2 7 1
 * folded         8 1 . 4 | 4 . 7 1
 * totals         1 4 8   | 8 8 9        of the groups 0, 1 and 2, after each round
 * </pre>
 *
 * <p>Cost: one read of each group and each value, whatever the sizes of the groups.
 */
@Twins({int.class, double.class})
public final class LongKeyTotals {
    /** A thread can keep one bit for each row of a round. */
    private static final int ROUND = 32;

    /** A group's number is two digits in base {@link #ROUND}. The kernel's arrays then just fit in 32 KB. */
    public static final int MOST_GROUPS = ROUND * ROUND;

    private static final int TILE = ROUND * ROUND;

    /** A gap after each round keeps the threads in different banks, whether they go along the rounds or across them. */
    private static final int PITCH = ROUND + 1;

    /** All of them load a tile, and then {@link #ROUND} of them work on it. */
    public static final int THREADS = TILE / Interpreter.BATCH;

    private static final int WARPS = THREADS / ROUND;

    /** The rows of a work-group. They are many more than the totals that it writes. */
    public static final int SHARE = 16 * TILE;

    private LongKeyTotals() {}

    /** The result has a row for each of {@code COUNT} groups, and a column for each work-group. */
    public static void addRows(
            KernelContext context,
            IntArray control,
            ShortArray groups,
            LongArray tables,
            int reduction,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3) {
        long[] totals = context.allocateLongLocalArray(MOST_GROUPS + ROUND);
        long[] values = context.allocateLongLocalArray(ROUND * PITCH);
        int[] numbers = context.allocateIntLocalArray(ROUND * PITCH);
        int[] seen = context.allocateIntLocalArray(2 * ROUND * ROUND);
        int[] options = new int[Interpreter.OPTIONS];
        Interpreter.readOptions(control, options, Interpreter.BRIEF);
        long identity = LongFolds.identity(reduction, options[0]);
        int thread = context.localIdx;
        int end = Math.min((context.groupIdx + 1) * SHARE, control.get(Slots.LENGTH));
        for (int i = thread; i < MOST_GROUPS + ROUND; i += THREADS) {
            totals[i] = identity;
        }
        for (int tileStart = context.groupIdx * SHARE; tileStart < end; tileStart += TILE) {
            int[] loaded = new int[Interpreter.BATCH];
            for (int k : Unroll.below(Interpreter.BATCH)) {
                loaded[k] = groups.get(Math.min(tileStart + k * THREADS + thread, end - 1));
            }
            for (int k = 0; k < Interpreter.BATCH; k++) {
                long[] value = new long[1];
                int i = k * THREADS + thread;
                Interpreter.evaluateLong(
                        options,
                        Math.min(tileStart + i, end - 1),
                        first,
                        second,
                        third,
                        layout,
                        code1,
                        code2,
                        code3,
                        value);
                values[i + (i >> 5)] = tileStart + i < end ? value[0] : identity;
            }
            for (int k : Unroll.below(Interpreter.BATCH)) {
                numbers[k * (THREADS / ROUND) * PITCH + thread + (thread >> 5)] = loaded[k];
            }
            for (int k : Unroll.below(2 * ROUND * ROUND / THREADS)) {
                seen[k * THREADS + thread] = 0;
            }
            context.localBarrier(); // The tile is loaded.
            // Only the warp whose turn is 0 works. Warps of the same number in different work-groups may share a
            // scheduler, so the turn moves on with each tile, and not all work-groups start with the same warp.
            int turn = (thread / ROUND + tileStart / TILE + context.groupIdx / WARPS) & (WARPS - 1);
            if (turn == 0) {
                foldRound(thread & (ROUND - 1), numbers, values, seen, reduction);
            }
            context.localBarrier(); // No round has a group twice.
            for (int batch = options[0]; batch < ROUND * PITCH; batch += Interpreter.BATCH * PITCH) {
                addRounds(context, batch + (thread & (ROUND - 1)), turn, numbers, values, totals, reduction);
            }
        }
        int columns = (control.get(Slots.LENGTH) + SHARE - 1) / SHARE;
        for (int i = thread; i < control.get(Slots.COUNT); i += THREADS) {
            tables.set(i * columns + context.groupIdx, totals[i]);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /**
     * For each value of the low digit and of the high one, {@code seen} has a bit for each row so far that had it. The rows in both sets
     * are of the same group. A row that is folded gets a group of its own, past the real ones.
     */
    @Expanded
    private static void foldRound(int round, int[] numbers, long[] values, int[] seen, int reduction) {
        int start = round * PITCH;
        int repeats = 0;
        for (int batch = 0; batch < ROUND; batch += Interpreter.BATCH) {
            int[] own = new int[Interpreter.BATCH];
            for (int k : Unroll.below(Interpreter.BATCH)) {
                own[k] = numbers[start + batch + k];
            }
            for (int k : Unroll.below(Interpreter.BATCH)) {
                int low = (own[k] & (ROUND - 1)) * ROUND + round;
                int high = (ROUND + (own[k] >> 5)) * ROUND + round;
                int withLow = seen[low];
                int withHigh = seen[high];
                seen[low] = withLow | (1 << (batch + k));
                seen[high] = withHigh | (1 << (batch + k));
                // Bit 0 is for the second row, since the first repeats none. That keeps the bits from being negative.
                repeats |= Math.min(withLow & withHigh, 1) << Math.max(batch + k - 1, 0);
            }
        }
        for (; repeats > 0; repeats &= repeats - 1) {
            int row = Integer.bitCount(repeats ^ (repeats - 1));
            int number = numbers[start + row];
            int same = seen[(number & (ROUND - 1)) * ROUND + round] & seen[(ROUND + (number >> 5)) * ROUND + round];
            int earliest = start + Integer.bitCount(~same & (same - 1));
            values[earliest] = LongFolds.combine(reduction, values[earliest], values[start + row]);
            numbers[start + row] = MOST_GROUPS + row;
        }
    }

    /** Adds a few rounds to the totals, one after another. Their rows are loaded first, so that each waits only for its totals. */
    @Expanded
    private static void addRounds(
            KernelContext context, int first, int turn, int[] numbers, long[] values, long[] totals, int reduction) {
        int[] groups = new int[Interpreter.BATCH];
        long[] added = new long[Interpreter.BATCH];
        if (turn == 0) {
            for (int k : Unroll.below(Interpreter.BATCH)) {
                groups[k] = numbers[first + k * PITCH];
                added[k] = values[first + k * PITCH];
            }
        }
        for (int k : Unroll.below(Interpreter.BATCH)) {
            if (turn == 0) {
                totals[groups[k]] = LongFolds.combine(reduction, totals[groups[k]], added[k]);
            }
            context.localBarrier(); // The round is added.
        }
    }
}
