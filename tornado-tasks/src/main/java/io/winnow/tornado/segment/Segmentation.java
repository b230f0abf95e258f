package io.winnow.tornado.segment;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Finds where segments lie. Some kernels search the offsets themselves. The sorts that exchange in place use {@code starts},
 * which holds for each element the position of its segment's first.
 *
 * <pre>
 * offsets        0     3   5 6
 * starts         0 0 0 3 3 5
 * </pre>
 *
 * <p>{@link Locating} writes those. Cost: a binary search of the offsets for each question.
 */
public final class Segmentation {

    private Segmentation() {}

    public static int startOf(IntArray starts, int segmentLength, int position) {
        return segmentLength > 0 ? position - position % segmentLength : starts.get(position);
    }

    /** An offset, whether the segments are ragged or not. Without any offsets, the first is 0. */
    public static int offset(IntArray control, IntArray offsets, int index) {
        int segmentLength = control.get(Slots.SEGMENT_LENGTH);
        int stored = offsets.get(segmentLength > 0 ? 0 : index);
        int ragged = control.get(SegmentSlots.OFFSETS) > 0 ? stored : 0;
        return Math.min(segmentLength > 0 ? index * segmentLength : ragged, control.get(Slots.LENGTH));
    }

    /** How many offsets are at or before a position, which is at most the column's length. */
    public static int offsetsUpTo(IntArray control, IntArray offsets, int position) {
        int segmentLength = control.get(Slots.SEGMENT_LENGTH);
        int count = control.get(SegmentSlots.OFFSETS);
        int passed = 0;
        for (int step = control.get(SegmentSlots.FIRST_STEP); step > 0; step >>= 1) {
            int probe = Math.min(passed + step, count);
            passed = offsets.get(probe - 1) <= position ? probe : passed;
        }
        return segmentLength > 0 ? position / Math.max(segmentLength, 1) + 1 : passed;
    }

    /** The same, where the answer is known to be from {@code least} to {@code most}. */
    public static int offsetsUpTo(IntArray control, IntArray offsets, int position, int least, int most) {
        int segmentLength = control.get(Slots.SEGMENT_LENGTH);
        int passed = least;
        // Segments of one length have no offsets to search.
        for (int rest = (most - least) * (1 - Math.min(segmentLength, 1)); rest > 0; rest >>= 1) {
            int half = rest - (rest >> 1);
            passed += offsets.get(passed + half - 1) <= position ? half : 0;
        }
        return segmentLength > 0 ? position / Math.max(segmentLength, 1) + 1 : passed;
    }

    /** Where a segment ends, which for a slot is where its unused elements start. */
    public static int end(IntArray control, IntArray offsets, int segment, int start) {
        int last = control.get(SegmentSlots.OFFSETS) - 1;
        int hasCounts = control.get(SegmentSlots.HAS_COUNTS) * Math.min(Math.max(last - segment, 0), 1);
        int used = offsets.get(segment * hasCounts);
        return hasCounts > 0 ? start + used : offset(control, offsets, Math.max(Math.min(segment + 1, last), 0));
    }

    /** Writes how many offsets are at or before the column's start, and the end of each tile. */
    public static void indexTiles(IntArray control, IntArray offsets, IntArray index) {
        int count = control.get(SegmentSlots.TILE_ENDS);
        for (@Parallel int i = 0; i < count; i++) {
            index.set(
                    i,
                    offsetsUpTo(
                            control, offsets, Math.min(i * control.get(SegmentSlots.TILE), control.get(Slots.LENGTH))));
            Control.checkIn(control, i);
        }
    }

    /** How many offsets are at or before the start of a tile. The run that compiles has written no index, so the answer is kept within the offsets. */
    public static int offsetsUpToTile(IntArray control, IntArray index, int tile) {
        int segmentLength = control.get(Slots.SEGMENT_LENGTH);
        int start = Math.min(tile * control.get(SegmentSlots.TILE), control.get(Slots.LENGTH));
        int stored = index.get(tile * (1 - Math.min(segmentLength, 1)));
        int passed = segmentLength > 0 ? start / Math.max(segmentLength, 1) + 1 : stored;
        return Math.min(Math.max(passed, 0), control.get(SegmentSlots.OFFSETS));
    }

    /** Where the segment of a position starts, given {@link #offsetsUpTo} it. An element outside them all is a segment of its own. */
    public static int startOf(IntArray control, IntArray offsets, int position, int passed) {
        int offset = offset(control, offsets, Math.max(passed - 1, 0));
        return Math.min(passed, control.get(SegmentSlots.OFFSETS) - passed) > 0 ? offset : position;
    }

    /** Has bit {@code k} set if the element {@code k} after a position starts a segment, for {@code k} from 1 up to a count. {@code passed} offsets are at or before the first of those elements, and {@code end} the last. */
    public static int heads(IntArray control, IntArray offsets, int position, int count, int passed, int end) {
        int first = offset(control, offsets, 0);
        int last = offset(control, offsets, Math.max(control.get(SegmentSlots.OFFSETS) - 1, 0));
        // Each element before the first offset, or from the last one on, is a segment of its own.
        int outside = (1 << Math.min(Math.max(first - position, 0), count)) - 1;
        int heads = outside | ((1 << count) - (1 << Math.min(Math.max(last - position, 0), count)));
        for (int s = passed; s < end; s++) {
            heads |= 1 << (offset(control, offsets, s) - position);
        }
        return heads;
    }

    /** Writes {@code COUNT} offsets, or the lengths of that many segments. */
    public static void writeBoundaries(IntArray control, IntArray offsets, IntArray out) {
        int count = control.get(Slots.COUNT);
        int lengths = control.get(SegmentSlots.LENGTHS);
        for (@Parallel int i = 0; i < count; i++) {
            out.set(i, offset(control, offsets, i + lengths) - offset(control, offsets, i) * lengths);
            Control.checkIn(control, i);
        }
    }

    /** Reports the size classes that occur. Threads race only to write the same value. */
    public static void findClasses(IntArray control, IntArray offsets) {
        int count = control.get(SegmentSlots.OFFSETS);
        for (@Parallel int i = 0; i < count; i++) {
            int sizeClass = 0;
            for (int rest = offsets.get(i) - offsets.get(Math.max(i - 1, 0)) - 1; rest > 0; rest >>= 1) {
                sizeClass++;
            }
            if (control.get(SegmentSlots.CLASSES + sizeClass) == 0) {
                control.set(SegmentSlots.CLASSES + sizeClass, 1);
            }
            Control.checkIn(control, i);
        }
    }

    /** For each position, the start of its segment. */
    public static void startsAt(IntArray control, IntArray starts, IntArray positions, IntArray out) {
        int length = control.get(Slots.LENGTH);
        int segmentLength = control.get(Slots.SEGMENT_LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, startOf(starts, segmentLength, positions.get(i)));
            Control.checkIn(control, i);
        }
    }
}
