package io.winnow.tornado.scan;

import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.segment.Offsets;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the pass of a scan or reduce. */
public record ScanLowering(LoweringContext context, Step.Scan scan) {
    /** A reduce holds no tile in local memory, so its tiles can be longer, which leaves fewer tails to scan. */
    private static final int REDUCED_TILE = 1 << 13;

    /** A team is as large as leaves each thread about so many values of an average segment. */
    private static final int VALUES_PER_THREAD = 8;

    public CompiledStep compile() {
        boolean reduces = scan.form() == Step.Scan.Form.TOTAL;
        int tile = reduces ? REDUCED_TILE : LongScan.TILE;
        int mostTails = tails(scan.values().capacity().length(), tile);
        Formula formula = Formula.giving(scan.values(), context.fusion());
        Offsets offsets = Offsets.of(context, scan.partition(), scan.values());
        ScanLauncher launcher = ScanLauncher.of(
                scan.values().type(),
                new ScanLauncher.Work(
                        formula.arguments(context, scan.out().width()),
                        reduction(),
                        offsets.array(),
                        mostTails == 0 ? context.unused(Long.BYTES) : context.scratch(mostTails, Long.BYTES)));
        List<Task> tasks = new ArrayList<>();
        if (mostTails > 0) {
            TornadoNativeArray starts = context.scratch(mostTails, Integer.BYTES);
            tasks.add(launcher.reduceTails(starts));
            tasks.add(launcher.scanTails(starts));
        }
        tasks.add(
                reduces ? launcher.reduceSegments(context.of(scan.out())) : launcher.scanTiles(context.of(scan.out())));
        return context.batched(scan.reduction() + ", tile by tile", tasks, (pass, sizes) -> {
            int length = sizes.length(scan.values());
            int segments = offsets.count(sizes);
            int team = Math.clamp(
                    Integer.highestOneBit(length / Math.max(segments, 1) / VALUES_PER_THREAD), 1, Control.THREADS);
            int tails = tails(length, tile);
            int items = reduces ? segments * team : length;
            formula.describe(offsets.describe(pass, sizes))
                    .set(Slots.COUNT, tails)
                    .set(ScanSlots.TILE, tile)
                    .set(ScanSlots.TEAM, team)
                    .set(ScanSlots.EXCLUSIVE, scan.form() == Step.Scan.Form.EXCLUSIVE ? 1 : 0)
                    .setWide(
                            ScanSlots.EMPTY,
                            scan.values().type().isFloating()
                                    ? (long) Double.longBitsToDouble(scan.empty())
                                    : scan.empty())
                    .run(mostTails > 0 ? new int[] {tails, 1, items} : new int[] {items});
        });
    }

    private static int tails(int length, int tile) {
        return Math.max(length - 1, 0) / tile;
    }

    private int reduction() {
        return switch (scan.reduction()) {
            case SUM -> Folds.SUM;
            case PRODUCT -> Folds.PRODUCT;
            case MIN -> Folds.MIN;
            case MAX -> Folds.MAX;
        };
    }
}
