package io.winnow.tornado.scan;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.formula.Interpreter;
import io.winnow.tornado.formula.Layout;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import io.winnow.tornado.segment.SegmentSlots;
import io.winnow.tornado.segment.Segmentation;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Scans or reduces the values of a formula, in segments of any lengths. The column is cut into tiles. A tile's tail is its part of
 * the segment that goes on into the next tile. The tails are reduced and then scanned, which gives what each tile must carry into
 * its first segment. The order of operations depends only on the segments, so floating results repeat exactly.
 *
 * <pre>
 * values         1 2 3 | 4  5  6 |  7 ; 8  9      tiles of 3, and a second segment that starts at 8
 * reduceTails        6 |      15 |
 * scanTails          6 |      21 |
 * scanTiles      1 3 6 | 10 15 21 | 28 ; 8 17
 * reduceSegments                   21+7 ; 8+9
 * </pre>
 *
 * <p>Ragged segments would load the teams of {@code reduceSegments} unevenly, so they are reduced by {@code scanTiles}, which then stores only
 * the last result of each.
 *
 * <p>A reduce of short segments of one length needs no tails, and nor does one of a whole column. The column's parts are reduced as if they were segments, and {@link #reduceRows} joins them.
 *
 * <p>Source: the reduce-then-scan of Merrill and Grimshaw, "Parallel scan for stream architectures" (2009). Cost: {@code reduceSegments} reads each
 * value once, and {@code scanTiles} reads those of the tails a second time.
 */
@Twins({int.class, double.class})
public final class LongScan {
    /** Values for each thread of {@link #scanTiles}. The number is odd to avoid bank conflicts, and the tile fits in 32 KB. */
    private static final int ITEMS = 13;

    public static final int TILE = ITEMS * Control.THREADS;

    private LongScan() {}

    /** One work-group for each tile but the last. It also notes where the tail's segment starts. */
    public static void reduceTails(
            KernelContext context,
            IntArray control,
            IntArray offsets,
            IntArray index,
            LongArray tails,
            IntArray starts,
            int reduction,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3) {
        long[] partial = context.allocateLongLocalArray(Control.THREADS);
        int[] options = new int[Interpreter.OPTIONS];
        Interpreter.readOptions(control, options, Interpreter.BRIEF);
        int thread = context.localIdx;
        int tile = control.get(SegmentSlots.TILE);
        int end = Math.min((context.groupIdx + 1) * tile, control.get(Slots.LENGTH));
        int start = Segmentation.startOf(
                control, offsets, end, Segmentation.offsetsUpToTile(control, index, context.groupIdx + 1));
        long[] running = new long[1];
        running[0] = LongFolds.identity(reduction, options[0]);
        int from = Math.max(start, context.groupIdx * tile) + thread;
        reduceRange(
                options,
                from,
                end,
                Control.THREADS,
                reduction,
                first,
                second,
                third,
                layout,
                code1,
                code2,
                code3,
                running);
        scanThreads(context, partial, Control.THREADS, running[0], thread, reduction);
        if (thread == Control.THREADS - 1) {
            tails.set(context.groupIdx, partial[thread + options[0]]);
            starts.set(context.groupIdx, start);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** One work-group, which adds to each of {@code COUNT} tails the earlier ones of its segment. */
    public static void scanTails(
            KernelContext context, IntArray control, LongArray tails, IntArray starts, int reduction) {
        long[] partial = context.allocateLongLocalArray(Control.THREADS);
        long identity = LongFolds.identity(reduction, Control.opaqueZero(control));
        int thread = context.localIdx;
        int tile = Math.max(control.get(SegmentSlots.TILE), 1);
        int count = control.get(Slots.COUNT);
        int share = Math.max((count + Control.THREADS - 1) >> 8, 1);
        int from = Math.min(count, thread * share);
        int to = Math.min(count, from + share);
        long[] running = new long[1];
        running[0] = identity;
        walkTails(tails, starts, from, to, tile, reduction, identity, running, false);
        // A thread reaches back to the one that has the tile in which its last segment starts.
        scanThreads(
                context,
                partial,
                Control.THREADS,
                running[0],
                thread - starts.get(Math.max(to - 1, 0)) / tile / share,
                reduction);
        long before = partial[Math.max(thread - 1, 0)];
        running[0] = thread > 0 ? before : identity;
        walkTails(tails, starts, from, to, tile, reduction, identity, running, true);
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Carries {@code running[0]} through a range of tails, and starts again with each segment. It loads several before it uses any. */
    @Expanded
    private static void walkTails(
            LongArray tails,
            IntArray starts,
            int from,
            int to,
            int tile,
            int reduction,
            long identity,
            long[] running,
            boolean stores) {
        for (int batch = from; batch < to; batch += Interpreter.BATCH) {
            long[] values = new long[Interpreter.BATCH];
            int[] segmentStarts = new int[Interpreter.BATCH];
            for (int k : Unroll.below(Interpreter.BATCH)) {
                values[k] = tails.get(Math.min(batch + k, to - 1));
                segmentStarts[k] = starts.get(Math.min(batch + k, to - 1));
            }
            for (int k : Unroll.below(Interpreter.BATCH)) {
                long next = LongFolds.combine(
                        reduction, segmentStarts[k] < (batch + k) * tile ? running[0] : identity, values[k]);
                running[0] = batch + k < to ? next : running[0];
                if (stores) {
                    if (batch + k < to) {
                        tails.set(batch + k, next);
                    }
                }
            }
        }
    }

    /** A team of threads for each segment. It reduces what lies in the segment's last tile, and adds the rest. */
    public static void reduceSegments(
            KernelContext context,
            IntArray control,
            IntArray offsets,
            LongArray tails,
            TornadoMemorySegment out,
            int reduction,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3) {
        long[] partial = context.allocateLongLocalArray(Control.THREADS);
        int[] options = new int[Interpreter.OPTIONS];
        Interpreter.readOptions(control, options, Interpreter.BRIEF);
        long identity = LongFolds.identity(reduction, options[0]);
        int tile = Math.max(control.get(SegmentSlots.TILE), 1);
        int team = Math.max(control.get(ScanSlots.TEAM), 1);
        int count = control.get(SegmentSlots.OFFSETS) - 1;
        int lane = context.localIdx & (team - 1);
        int segment = context.globalIdx / team;
        int start = Segmentation.offset(control, offsets, Math.max(Math.min(segment, count), 0));
        int end = Segmentation.end(control, offsets, segment, start);
        int lastTile = Math.max(end - 1, 0) / tile;
        long carried = tails.get(Math.max(lastTile - 1, 0));
        long ofFirstLane = start < lastTile * tile ? carried : identity;
        long[] running = new long[1];
        running[0] = lane == 0 ? ofFirstLane : identity;
        int from = Math.max(start, lastTile * tile) + lane;
        reduceRange(options, from, end, team, reduction, first, second, third, layout, code1, code2, code3, running);
        scanThreads(context, partial, team, running[0], lane, reduction);
        long total = partial[context.localIdx];
        long empty = LongFolds.empty(control);
        if (Math.max(team - 1 - lane, segment - count + 1) <= 0) {
            LongFolds.store(
                    reduction,
                    out,
                    Layout.storedWidth(layout),
                    segment,
                    end > start ? total : empty,
                    control.get(ScanSlots.RESULT_ORDER),
                    options[0]);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** One work-group for each of the {@code COUNT} rows of a table of results. */
    public static void reduceRows(
            KernelContext context,
            IntArray control,
            LongArray table,
            TornadoMemorySegment out,
            int reduction,
            int width) {
        long[] partial = context.allocateLongLocalArray(Control.THREADS);
        int zero = Control.opaqueZero(control);
        long identity = LongFolds.identity(reduction, zero);
        int columns = control.get(ScanSlots.COLUMNS);
        long running = identity;
        for (int batch = context.localIdx; batch < columns; batch += Interpreter.BATCH * Control.THREADS) {
            for (int k : Unroll.below(Interpreter.BATCH)) {
                long value = table.get(context.groupIdx * columns + Math.min(batch + k * Control.THREADS, columns - 1));
                running =
                        LongFolds.combine(reduction, running, batch + k * Control.THREADS < columns ? value : identity);
            }
        }
        scanThreads(context, partial, Control.THREADS, running, context.localIdx, reduction);
        long total = partial[context.localIdx];
        long empty = LongFolds.empty(control);
        if (Math.max(Control.THREADS - 1 - context.localIdx, context.groupIdx - control.get(Slots.COUNT) + 1) <= 0) {
            LongFolds.store(
                    reduction,
                    out,
                    width,
                    context.groupIdx,
                    columns > 0 ? total : empty,
                    control.get(ScanSlots.TABLE_ORDER),
                    zero);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** One work-group for each tile. Each thread takes neighbouring values, so that it can scan them alone. */
    public static void scanTiles(
            KernelContext context,
            IntArray control,
            IntArray offsets,
            IntArray index,
            LongArray tails,
            TornadoMemorySegment out,
            int reduction,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3) {
        long[] tile = context.allocateLongLocalArray(TILE);
        long[] partial = context.allocateLongLocalArray(Control.THREADS);
        int[] options = new int[Interpreter.OPTIONS];
        Interpreter.readOptions(control, options, Interpreter.BRIEF);
        long identity = LongFolds.identity(reduction, options[0]);
        int thread = context.localIdx;
        int length = control.get(Slots.LENGTH);
        int tileStart = context.groupIdx * TILE;
        int least = Segmentation.offsetsUpToTile(control, index, context.groupIdx);
        int most = Segmentation.offsetsUpToTile(control, index, context.groupIdx + 1);
        int reduces = control.get(ScanSlots.REDUCES);
        // A reduce stores nothing from a tile in which no segment ends, so such a tile only meets the barriers.
        int resultsOfTile = most - least + 1 - reduces;
        if (resultsOfTile > 0) {
            for (int k = 0; k < ITEMS; k++) {
                long[] value = new long[1];
                int position = Math.max(Math.min(tileStart + k * Control.THREADS + thread, length - 1), 0);
                Interpreter.evaluateLong(options, position, first, second, third, layout, code1, code2, code3, value);
                tile[k * Control.THREADS + thread] = value[0];
            }
        }
        int own = Math.min(tileStart + thread * ITEMS, length);
        int passed = Segmentation.offsetsUpTo(control, offsets, own, least, most);
        int passedAtEnd = Segmentation.offsetsUpTo(control, offsets, Math.min(own + ITEMS - 1, length), passed, most);
        int start = Segmentation.startOf(control, offsets, own, passed);
        int heads =
                Segmentation.heads(control, offsets, own, ITEMS, passed, passedAtEnd) | Math.max(start - own + 1, 0);
        long carried = tails.get(Math.max(context.groupIdx - 1, 0));
        context.localBarrier(); // The tile is loaded.

        long running = thread == 0 ? carried : identity;
        if (resultsOfTile > 0) {
            for (int k : Unroll.below(ITEMS)) {
                running = LongFolds.combine(
                        reduction, (heads & (1 << k)) != 0 ? identity : running, tile[thread * ITEMS + k]);
            }
        }
        scanThreads(
                context,
                partial,
                Control.THREADS * Math.min(resultsOfTile, 1),
                running,
                heads != 0 ? 0 : thread - Math.max(start - tileStart, 0) / ITEMS,
                reduction);
        long before = partial[Math.max(thread - 1, 0)];
        long empty = LongFolds.empty(control);
        int exclusive = control.get(ScanSlots.EXCLUSIVE);
        running = thread == 0 ? carried : before;
        if (resultsOfTile > 0) {
            for (int k : Unroll.below(ITEMS)) {
                long without = (heads & (1 << k)) != 0 ? empty : running;
                running = LongFolds.combine(
                        reduction, (heads & (1 << k)) != 0 ? identity : running, tile[thread * ITEMS + k]);
                tile[thread * ITEMS + k] = exclusive != 0 ? without : running;
            }
        }
        context.localBarrier(); // The tile is scanned.
        int order = control.get(ScanSlots.RESULT_ORDER);

        for (int i = thread; i < Math.min(length - tileStart, TILE) * (1 - reduces); i += Control.THREADS) {
            LongFolds.store(reduction, out, Layout.storedWidth(layout), tileStart + i, tile[i], order, options[0]);
        }
        // The first tile also has the empty segments at the column's start.
        int firstEnding = Math.max(least * Math.min(context.groupIdx, 1) - 1, 0);
        for (int segment = firstEnding + thread; segment < (most - 1) * reduces; segment += Control.THREADS) {
            int end = offsets.get(segment + 1);
            long total = tile[Math.max(end - 1 - tileStart, 0)];
            LongFolds.store(
                    reduction,
                    out,
                    Layout.storedWidth(layout),
                    segment,
                    end > offsets.get(segment) ? total : empty,
                    order,
                    options[0]);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Adds every so many values of a range to {@code running[0]}. */
    @Expanded
    private static void reduceRange(
            int[] options,
            int from,
            int to,
            int stride,
            int reduction,
            TornadoMemorySegment first,
            TornadoMemorySegment second,
            TornadoMemorySegment third,
            int layout,
            int code1,
            int code2,
            int code3,
            long[] running) {
        long identity = LongFolds.identity(reduction, options[0]);
        for (int batch = from; batch < to; batch += Interpreter.BATCH * stride) {
            for (int k = 0; k < Interpreter.BATCH; k++) {
                long[] value = new long[1];
                int position = Math.min(batch + k * stride, to - 1);
                Interpreter.evaluateLong(options, position, first, second, third, layout, code1, code2, code3, value);
                // Past the end the last value is read again, which changes no minimum or maximum.
                long inRange = batch + k * stride < to ? value[0] : identity;
                running[0] = LongFolds.combine(reduction, running[0], reduction < Folds.MIN ? inRange : value[0]);
            }
        }
    }

    /** Leaves in {@code partial} each thread's value, combined with those of up to {@code reach} threads before it in its team. */
    @Expanded
    private static void scanThreads(
            KernelContext context, long[] partial, int team, long value, int reach, int reduction) {
        int thread = context.localIdx;
        partial[thread] = value;
        for (int distance = 1; distance < team; distance *= 2) {
            context.localBarrier(); // The last round is written.
            long combined = LongFolds.combine(reduction, partial[Math.max(thread - distance, 0)], partial[thread]);
            context.localBarrier(); // This round is read.
            if (distance <= reach) {
                partial[thread] = combined;
            }
        }
        context.localBarrier(); // The last round is written.
    }
}
