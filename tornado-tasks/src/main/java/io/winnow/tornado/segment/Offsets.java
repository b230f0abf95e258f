package io.winnow.tornado.segment;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.runtime.LoweringContext;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Tells the kernels that use {@link Segmentation#offset} how a column divides.
 *
 * @param array the offsets of ragged segments, the counts of slots, or else a stand-in
 */
public record Offsets(Partition partition, Buffer column, TornadoNativeArray array) {
    public static Offsets of(LoweringContext context, Partition partition, Buffer column) {
        return new Offsets(
                partition,
                column,
                switch (partition) {
                    case Partition.Ragged ragged -> context.of(ragged.offsets());
                    case Partition.Slots slots -> context.of(slots.counts());
                    case Partition.Whole _, Partition.Fixed _ -> context.unused(Integer.BYTES);
                });
    }

    /** How many segments there are. */
    public int count(Sizes sizes) {
        return partition.count(sizes, sizes.length(column));
    }

    public Pass describe(Pass pass, Sizes sizes) {
        int length = sizes.length(column);
        pass.set(Slots.LENGTH, length);
        if (partition instanceof Partition.Ragged ragged) {
            int count = sizes.length(ragged.offsets());
            return pass.set(SegmentSlots.OFFSETS, count).set(SegmentSlots.FIRST_STEP, Integer.highestOneBit(count));
        }
        return pass.set(Slots.SEGMENT_LENGTH, Math.max(1, partition.longest(length)))
                .set(SegmentSlots.HAS_COUNTS, partition instanceof Partition.Slots ? 1 : 0)
                .set(SegmentSlots.OFFSETS, count(sizes) + 1);
    }
}
