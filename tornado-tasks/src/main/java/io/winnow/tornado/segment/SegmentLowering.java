package io.winnow.tornado.segment;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.runtime.LoweringContext;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Makes the passes that find where the segment of each element starts, and tells other passes about a {@link Partition}.
 */
public final class SegmentLowering {

    private final Partition partition;
    private final Buffer column;
    private final boolean live;
    private final TornadoNativeArray offsets;
    private final TornadoNativeArray starts;
    private final @Nullable Pass search;

    public SegmentLowering(LoweringContext context, Partition partition, Buffer column) {
        this.partition = partition;
        this.column = column;
        live = context.isLive();
        if (partition instanceof Partition.Ragged ragged) {
            Buffer marks = ragged.offsets();
            offsets = context.of(marks);
            starts = context.scratch(column.capacity().length(), Integer.BYTES);
            search = live
                    ? context.pass(SegmentLauncher.findStarts(offsets, starts), SegmentLauncher.findClasses(offsets))
                    : context.pass(SegmentLauncher.findStarts(offsets, starts));
        } else {
            offsets = context.unused(Integer.BYTES);
            starts = offsets;
            search = null;
        }
    }

    public static CompiledStep localize(LoweringContext context, Step.Localize step) {
        SegmentLowering segments = new SegmentLowering(context, step.partition(), step.positions());
        Pass pass = context.pass(
                SegmentLauncher.localize(segments.starts, context.of(step.positions()), context.of(step.out())));
        return new CompiledStep("subtract segment starts", sizes -> {
            segments.prepare(sizes);
            segments.describe(pass, sizes).run(sizes.length(step.out()));
        });
    }

    public TornadoNativeArray offsets() {
        return offsets;
    }

    public TornadoNativeArray starts() {
        return starts;
    }

    /** Fills {@link #starts} if segments are ragged, and returns a bound on their length: if live, within a factor of two. */
    public int prepare(Sizes sizes) {
        int length = sizes.length(column);
        if (search == null || !(partition instanceof Partition.Ragged ragged)) {
            return Math.min(partition.longest(length), length);
        }
        int count = sizes.length(ragged.offsets());
        search.set(Slots.LENGTH, length)
                .set(Slots.COUNT, count)
                .set(SegmentSlots.FIRST_STEP, Integer.highestOneBit(count))
                .run(live ? new int[] {length, count} : new int[] {length});
        int largest = Integer.SIZE - 1;
        while (live && largest > 0 && search.get(SegmentSlots.CLASSES + largest) == 0) {
            largest--;
        }
        return (int) Math.min(1L << largest, length);
    }

    /** Tells a pass the column's length and how it divides. */
    public Pass describe(Pass pass, Sizes sizes) {
        int length = sizes.length(column);
        return pass.set(Slots.LENGTH, length)
                .set(Slots.SEGMENT_LENGTH, search != null ? 0 : Math.max(1, partition.longest(length)));
    }
}
