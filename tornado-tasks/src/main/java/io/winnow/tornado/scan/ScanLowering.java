package io.winnow.tornado.scan;

import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.formula.Interpreter;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.segment.Offsets;
import io.winnow.tornado.segment.SegmentSlots;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the pass of a scan or reduce. */
public final class ScanLowering {
    /** A reduce holds no tile in local memory, so its tiles can be longer, which leaves fewer tails to scan. */
    private static final int REDUCED_TILE = 1 << 13;

    /** One ragged segment may be far longer than the rest. Tiles are kept so short that it gives no thread more values than this. */
    private static final int MOST_PER_THREAD = 1 << 10;

    /** A team is as large as leaves each thread about so many values of an average segment. */
    private static final int VALUES_PER_THREAD = 8;

    /** A work-group loads so many values at once. */
    private static final int ROUND = Interpreter.BATCH * Control.THREADS;

    /** A whole column is reduced in up to so many parts, whose results a work-group then loads at once. */
    private static final int MOST_PARTS = ROUND;

    private final LoweringContext context;
    private final Step.Scan scan;
    private final Formula formula;
    private final Offsets offsets;
    private final ScanLauncher launcher;

    public ScanLowering(LoweringContext context, Step.Scan scan) {
        this.context = context;
        this.scan = scan;
        formula = Formula.giving(scan.values(), context.fusion());
        offsets = Offsets.of(context, scan.partition(), scan.values());
        launcher = ScanLauncher.of(scan.values().type());
    }

    public CompiledStep compile() {
        boolean reduces = scan.form() == Step.Scan.Form.TOTAL;
        return reduces
                        && scan.partition() instanceof Partition.Whole
                        && scan.values().capacity().length() > REDUCED_TILE
                ? inParts()
                : byTiles(reduces);
    }

    private CompiledStep byTiles(boolean reduces) {
        int mostTails = tails(scan.values().capacity().length(), tile(1));
        ScanLauncher.Work work = work(
                scan.out().width(),
                mostTails == 0 ? context.unused(Long.BYTES) : context.scratch(mostTails, Long.BYTES));
        List<Task> tasks = new ArrayList<>();
        if (mostTails > 0) {
            TornadoNativeArray starts = context.scratch(mostTails, Integer.BYTES);
            tasks.add(launcher.reduceTails(work, starts));
            tasks.add(launcher.scanTails(work, starts));
        }
        TornadoNativeArray out = context.of(scan.out());
        tasks.add(reduces ? launcher.reduceSegments(work, out) : launcher.scanTiles(work, out));
        return context.batched(scan.reduction() + ", tile by tile", tasks, (pass, sizes) -> {
            int length = sizes.length(scan.values());
            int segments = offsets.count(sizes);
            int team = Math.clamp(
                    Integer.highestOneBit(length / Math.max(segments, 1) / VALUES_PER_THREAD), 1, Control.THREADS);
            int tile = tile(team);
            int tails = tails(length, tile);
            int items = reduces ? segments * team : length;
            describe(offsets.describe(pass, sizes), sizes)
                    .set(Slots.COUNT, tails)
                    .set(ScanSlots.TILE, tile)
                    .set(ScanSlots.TEAM, team)
                    .set(ScanSlots.RESULT_ORDER, scan.order())
                    .set(ScanSlots.EXCLUSIVE, scan.form() == Step.Scan.Form.EXCLUSIVE ? 1 : 0)
                    .run(mostTails > 0 ? new int[] {tails, 1, items} : new int[] {items});
        });
    }

    private int tile(int team) {
        if (scan.form() != Step.Scan.Form.TOTAL) {
            return LongScan.TILE;
        }
        return scan.partition() instanceof Partition.Ragged
                ? Math.clamp((long) team * MOST_PER_THREAD, ROUND, REDUCED_TILE)
                : REDUCED_TILE;
    }

    /** The first kernel is told that the parts are segments of a fixed length, and that one tile holds them all. */
    private CompiledStep inParts() {
        TornadoNativeArray results = context.scratch(MOST_PARTS, Long.BYTES);
        List<Task> tasks = List.of(
                launcher.reduceSegments(work(scan.values().width(), context.unused(Long.BYTES)), results),
                launcher.reduceRows(
                        results,
                        context.of(scan.out()),
                        Folds.of(scan.reduction()),
                        scan.out().width()));
        return context.batched(scan.reduction() + ", part by part", tasks, (pass, sizes) -> {
            int length = sizes.length(scan.values());
            int partLength = (length / (MOST_PARTS * ROUND) + 1) * ROUND;
            int parts = Math.ceilDiv(length, partLength);
            describe(pass, sizes)
                    .set(Slots.LENGTH, length)
                    .set(Slots.SEGMENT_LENGTH, partLength)
                    .set(SegmentSlots.OFFSETS, parts + 1)
                    .set(ScanSlots.TILE, Integer.MAX_VALUE)
                    .set(ScanSlots.TEAM, Control.THREADS)
                    .set(Slots.COUNT, 1)
                    .set(ScanSlots.COLUMNS, parts)
                    .set(ScanSlots.TABLE_ORDER, scan.order())
                    .run(parts * Control.THREADS, 1);
        });
    }

    private ScanLauncher.Work work(int storedWidth, TornadoNativeArray tails) {
        return new ScanLauncher.Work(
                formula.arguments(context, storedWidth), Folds.of(scan.reduction()), offsets.array(), tails);
    }

    private Pass describe(Pass pass, Sizes sizes) {
        return formula.describe(pass, sizes)
                .setWide(
                        ScanSlots.EMPTY,
                        scan.values().type().isFloating()
                                ? (long) Double.longBitsToDouble(scan.empty())
                                : scan.empty());
    }

    private static int tails(int length, int tile) {
        return Math.max(length - 1, 0) / tile;
    }
}
