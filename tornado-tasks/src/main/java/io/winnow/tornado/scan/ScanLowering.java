package io.winnow.tornado.scan;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.segment.SegmentLowering;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes of a scan or reduce: an inclusive scan, and then whatever is taken from it. */
public final class ScanLowering {
    private final Step.Scan scan;
    private final SegmentLowering segments;
    private final Pass lowestUp;
    private final Pass higherUp;
    private final Pass down;
    private final @Nullable Pass take;

    public ScanLowering(LoweringContext context, Step.Scan scan) {
        this.scan = scan;
        Buffer values = scan.values();
        SweepLauncher sweeps = SweepLauncher.of(values.type());
        TornadoNativeArray out = context.of(scan.out());
        TornadoNativeArray scanned = scan.form() == Step.Scan.Form.INCLUSIVE
                ? out
                : context.scratch(values.capacity().length(), values.width());
        segments = new SegmentLowering(context, scan.partition(), values);
        lowestUp = context.pass(sweeps.sweepUp(segments.starts(), context.of(values), scanned));
        higherUp = context.pass(sweeps.sweepUp(segments.starts(), scanned, scanned));
        down = context.pass(sweeps.sweepDown(segments.starts(), scanned));
        ScanResultLauncher results = ScanResultLauncher.ofWidth(values.width());
        take = switch (scan.form()) {
            case INCLUSIVE -> null;
            case EXCLUSIVE -> context.pass(results.shiftRight(segments.starts(), scanned, out));
            case TOTAL -> context.pass(results.takeTotals(segments.offsets(), scanned, out));
        };
    }

    public CompiledStep compile() {
        return new CompiledStep(scan.reduction() + " as a tree of work-group scans", sizes -> {
            segments.prepare(sizes);
            scanLevel(sizes, 1);
            if (take != null) {
                int count = sizes.length(scan.out());
                segments.describe(take, sizes)
                        .set(Slots.COUNT, count)
                        .setWide(ScanSlots.EMPTY, scan.empty())
                        .run(count);
            }
        });
    }

    private void scanLevel(Sizes sizes, int stride) {
        int count = sizes.length(scan.values()) / stride;
        sweep(stride == 1 ? lowestUp : higherUp, sizes, stride, count);
        if (count > Control.THREADS) {
            scanLevel(sizes, stride * Control.THREADS);
            sweep(down, sizes, stride, count);
        }
    }

    private void sweep(Pass pass, Sizes sizes, int stride, int count) {
        int operation = switch (scan.reduction()) {
            case SUM -> LongScan.SUM;
            case PRODUCT -> LongScan.PRODUCT;
            case MIN -> LongScan.MIN;
            case MAX -> LongScan.MAX;
        };
        segments.describe(pass, sizes)
                .set(Slots.COUNT, count)
                .set(ScanSlots.STRIDE, stride)
                .set(ScanSlots.OPERATION, operation)
                .run(count);
    }
}
