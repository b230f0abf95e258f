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
import io.winnow.tornado.segment.TileIndex;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the pass of a scan or reduce. */
public final class ScanLowering {
    /** A reduce holds no tile in local memory, so its tiles can be longer, which leaves fewer tails to scan. */
    private static final int REDUCED_TILE = 1 << 13;

    /** A team leaves each thread at least so many values of a segment, which makes up for its barriers and its last, partly filled batch. */
    private static final int VALUES_PER_THREAD = 32;

    /** So many neighbouring threads read one sector of memory. A team is that large if each still has half a batch of values. */
    private static final int SECTOR_TEAM = 8;

    /** A work-group loads so many values at once. */
    private static final int ROUND = Interpreter.BATCH * Control.THREADS;

    /** A whole column is reduced in up to so many parts, whose results a work-group then loads at once. */
    private static final int MOST_PARTS = ROUND;

    private final LoweringContext context;
    private final Step.Scan scan;
    private final Formula formula;
    private final Offsets offsets;
    private final ScanLauncher launcher;
    private final int capacity;

    public ScanLowering(LoweringContext context, Step.Scan scan) {
        this.context = context;
        this.scan = scan;
        formula = Formula.giving(scan.values(), context.fusion());
        offsets = Offsets.of(context, scan.partition(), scan.values());
        launcher = ScanLauncher.of(scan.values().type());
        capacity = scan.values().capacity().length();
    }

    public CompiledStep compile() {
        if (scan.form() != Step.Scan.Form.TOTAL || scan.partition().isUneven()) {
            return byTiles(Ending.SCAN_OF_TILES);
        } else if (scan.partition() instanceof Partition.Slots
                || scan.partition().longest(capacity) <= REDUCED_TILE) {
            return byTeams();
        }
        return scan.partition() instanceof Partition.Whole ? inParts() : byTiles(Ending.TEAM_PER_SEGMENT);
    }

    /** The kernel that follows the scan of the tails. */
    private enum Ending {
        SCAN_OF_TILES,
        TEAM_PER_SEGMENT
    }

    private CompiledStep byTiles(Ending ending) {
        boolean endsWithTeams = ending == Ending.TEAM_PER_SEGMENT;
        int tile = endsWithTeams ? REDUCED_TILE : LongScan.TILE;
        int mostTails = tails(capacity, tile);
        ScanLauncher.Work work = work(
                scan.out().width(),
                mostTails == 0 ? context.unused(Long.BYTES) : context.scratch(mostTails, Long.BYTES));
        TileIndex index = new TileIndex(context, offsets, tile);
        List<Task> tasks = new ArrayList<>();
        if (mostTails > 0) {
            TornadoNativeArray starts = context.scratch(mostTails, Integer.BYTES);
            tasks.add(launcher.reduceTails(work, index.array(), starts));
            tasks.add(launcher.scanTails(work, starts));
        }
        TornadoNativeArray out = context.of(scan.out());
        tasks.add(endsWithTeams ? launcher.reduceSegments(work, out) : launcher.scanTiles(work, index.array(), out));
        return context.batched(scan.reduction() + ", tile by tile", index.before(tasks), (pass, sizes) -> {
            int length = sizes.length(scan.values());
            int tails = tails(length, tile);
            int items = endsWithTeams ? offsets.count(sizes) * team(sizes) : length;
            describeSegments(pass, sizes)
                    .set(Slots.COUNT, tails)
                    .set(ScanSlots.EXCLUSIVE, scan.form() == Step.Scan.Form.EXCLUSIVE ? 1 : 0)
                    .set(ScanSlots.REDUCES, scan.form() == Step.Scan.Form.TOTAL ? 1 : 0);
            index.run(pass, sizes, mostTails > 0 ? new int[] {tails, 1, items} : new int[] {items});
        });
    }

    /** The kernel is told that one tile holds all the segments, so that it needs no tails. */
    private CompiledStep byTeams() {
        Task reduce =
                launcher.reduceSegments(work(scan.out().width(), context.unused(Long.BYTES)), context.of(scan.out()));
        return context.batched(
                scan.reduction() + ", by a team for each segment",
                List.of(reduce),
                (pass, sizes) -> describeSegments(pass, sizes)
                        .set(SegmentSlots.TILE, Integer.MAX_VALUE)
                        .run(offsets.count(sizes) * team(sizes)));
    }

    private int team(Sizes sizes) {
        int length = sizes.length(scan.values()) / Math.max(offsets.count(sizes), 1);
        int threads = Math.max(length / VALUES_PER_THREAD, Math.min(length / (Interpreter.BATCH / 2), SECTOR_TEAM));
        return Math.clamp(Integer.highestOneBit(threads), 1, Control.THREADS);
    }

    private Pass describeSegments(Pass pass, Sizes sizes) {
        return describe(offsets.describe(pass, sizes), sizes)
                .set(ScanSlots.TEAM, team(sizes))
                .set(ScanSlots.RESULT_ORDER, scan.order());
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
                    .set(SegmentSlots.TILE, Integer.MAX_VALUE)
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
