package io.winnow.tornado.sort;

import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.internal.keys.SizeClasses;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.segment.SegmentSlots;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** The {@link Teams} for the segments of one column. Ragged ones are listed by size class on the device. */
final class TeamSchedule {

    private record Listing(Pass bin, RadixPasses sort, Pass find) {}

    private final Partition partition;
    private final Buffer column;
    private final int items;
    private final TornadoNativeArray offsets;
    private final TornadoNativeArray list;
    private final @Nullable Listing listing;

    /** For each bin up to the idle one, how many segments come before it. */
    private final int[] firstPlaces = new int[Teams.IDLE + 1];

    private int segmentLength;

    TeamSchedule(LoweringContext context, Partition partition, Buffer column, int items) {
        this.partition = partition;
        this.column = column;
        this.items = items;
        if (partition instanceof Partition.Ragged ragged) {
            Buffer marks = ragged.offsets();
            int capacity = marks.capacity().length();
            TornadoNativeArray bins = context.scratch(capacity, Integer.BYTES);
            offsets = context.of(marks);
            list = context.scratch(capacity, Integer.BYTES);
            listing = new Listing(
                    context.pass(Task.of(
                            Grid.LOOP,
                            Teams::binSegments,
                            CONTROL,
                            asIntArray(offsets),
                            asIntArray(bins),
                            constant(items))),
                    RadixPasses.argsort(context, RadixPasses.Keys.positions(bins, capacity, Teams.IDLE), null, list),
                    context.pass(Task.of(Grid.LOOP, Teams::findBins, CONTROL, asIntArray(bins), asIntArray(list))));
        } else {
            offsets = context.unused(Integer.BYTES);
            list = offsets;
            listing = null;
        }
    }

    TornadoNativeArray offsets() {
        return offsets;
    }

    int items() {
        return items;
    }

    TornadoNativeArray list() {
        return list;
    }

    /** Finds this run's teams, and returns the largest class among them, or 0. */
    int prepare(Sizes sizes) {
        int length = sizes.length(column);
        int count = partition.count(sizes, length);
        if (listing == null) {
            segmentLength = partition.longest(length);
            int only = Teams.bin(SizeClasses.of(segmentLength, items));
            Arrays.setAll(firstPlaces, bin -> bin > only && length > 0 ? count : 0);
        } else {
            listing.bin.runOver(count);
            listing.sort.run(count);
            listing.find
                    .set(Slots.LENGTH, count)
                    .set(Slots.COUNT, firstPlaces.length)
                    .set(SegmentSlots.FIRST_STEP, Integer.highestOneBit(count))
                    .run(firstPlaces.length);
            Arrays.setAll(firstPlaces, bin -> listing.find.get(SortSlots.FIRST_PLACES + bin));
        }
        int largest = SizeClasses.COUNT - 1;
        while (largest > 0 && firstPlaces[Teams.bin(largest) + 1] == 0) {
            largest--;
        }
        return largest;
    }

    /** Tells a pass about the teams of some classes, and returns how many threads they have. */
    int describe(Pass pass, IntPredicate classes) {
        int threads = 0;
        for (int bin = 0; bin < Teams.IDLE; bin++) {
            int sizeClass = Teams.bin(bin);
            pass.set(SortSlots.FIRST_PLACES + bin, firstPlaces[bin]).set(SortSlots.FIRST_THREADS + bin, threads);
            threads += classes.test(sizeClass) ? (firstPlaces[bin + 1] - firstPlaces[bin]) << sizeClass : 0;
        }
        pass.set(SortSlots.FIRST_THREADS + Teams.IDLE, threads).set(Slots.SEGMENT_LENGTH, segmentLength);
        return threads;
    }
}
