package io.winnow.tornado.segment;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the pass that finds where the segment of each element starts, for the sorts that need that. */
public final class SegmentStarts {
    private final Offsets offsets;
    private final boolean live;
    private final TornadoNativeArray starts;
    private final @Nullable Pass search;

    public SegmentStarts(LoweringContext context, Partition partition, Buffer column) {
        offsets = Offsets.of(context, partition, column);
        live = context.isLive();
        if (partition instanceof Partition.Ragged) {
            starts = context.scratch(column.capacity().length(), Integer.BYTES);
            Task find = SegmentLauncher.locate(
                    Locating.START,
                    offsets.array(),
                    context.unused(Integer.BYTES, 2),
                    context.unused(Integer.BYTES, 1),
                    starts,
                    Integer.BYTES);
            search = live ? context.pass(find, SegmentLauncher.findClasses(offsets.array())) : context.pass(find);
        } else {
            starts = offsets.array();
            search = null;
        }
    }

    public TornadoNativeArray starts() {
        return starts;
    }

    /** Fills {@link #starts} if segments are ragged, and returns a bound on their length: if live, within a factor of two. */
    public int prepare(Sizes sizes) {
        int length = sizes.length(offsets.column());
        if (search == null || !(offsets.partition() instanceof Partition.Ragged ragged)) {
            return Math.min(offsets.partition().longest(length), length);
        }
        int threads = Locating.threads(length);
        describe(search, sizes)
                .set(Slots.COUNT, threads)
                .run(live ? new int[] {threads, sizes.length(ragged.offsets())} : new int[] {threads});
        int largest = Integer.SIZE - 1;
        while (live && largest > 0 && search.get(SegmentSlots.CLASSES + largest) == 0) {
            largest--;
        }
        return (int) Math.min(1L << largest, length);
    }

    /** Tells a pass the column's length and how it divides. */
    public Pass describe(Pass pass, Sizes sizes) {
        return offsets.describe(pass, sizes);
    }
}
