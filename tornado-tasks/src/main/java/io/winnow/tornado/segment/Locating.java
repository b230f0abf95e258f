package io.winnow.tornado.segment;

import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Tells each element about its segment. The column is cut into chunks, each of which a team of threads takes. A {@link TileIndex} tells which offsets lie in each
 * chunk, so an element is searched for only among those.
 *
 * <pre>
 * offsets        0     3   5 6          the last element is in no segment
 * START          0 0 0 3 3 5 6
 * IS_HEAD        1 0 0 1 0 1 1
 * NUMBER         0 0 0 1 1 2 -1
 * LAST           2 2 2 4 4 5 0
 * TWICE_MIDDLE   2 2 2 7 7 10 0
 * </pre>
 *
 * <p>Cost: one write of each element, and a binary search among the segments of its chunk.
 */
public final class Locating {
    // The answers that the kernel can write.
    static final int START = 0;
    static final int IS_HEAD = 1;
    static final int NUMBER = 2;

    /** The given value of the element's segment, or 0. */
    static final int VALUE = 3;

    /** A given position, less the start. */
    static final int PLACE = 4;

    static final int LAST = 5;
    static final int TWICE_MIDDLE = 6;

    /** So many neighbouring threads write one line of the cache together. */
    private static final int TEAM = 32;

    static final int CHUNK = 16 * TEAM;

    private Locating() {}

    /** What {@code COUNT} must be for a column of that length. */
    static int threads(int length) {
        return Math.ceilDiv(length, CHUNK) * TEAM;
    }

    /** What is given has the width of the result. */
    public static void locate(
            IntArray control,
            IntArray offsets,
            IntArray index,
            TornadoMemorySegment given,
            TornadoMemorySegment out,
            int answer,
            int width) {
        int threads = control.get(Slots.COUNT);
        int length = control.get(Slots.LENGTH);
        int segmentLength = control.get(Slots.SEGMENT_LENGTH);
        int count = control.get(SegmentSlots.OFFSETS);
        int distinct = control.get(SegmentSlots.DISTINCT);
        int zero = Control.opaqueZero(control);
        for (@Parallel int i = 0; i < threads; i++) {
            int first = i / TEAM * CHUNK;
            int end = Math.min(first + CHUNK, length);
            // Only the sorts ask for starts. They have no index, which would take one of the few tasks that a caller's
            // graph has room for.
            int least = answer == START
                    ? Segmentation.offsetsUpTo(control, offsets, first)
                    : Segmentation.offsetsUpToTile(control, index, i / TEAM);
            int most = answer == START
                    ? Segmentation.offsetsUpTo(control, offsets, end - 1)
                    : Segmentation.offsetsUpToTile(control, index, i / TEAM + 1);
            for (int position = first + (i & (TEAM - 1)); position < end; position += TEAM) {
                // Distinct offsets are at most one for each element, which narrows the search.
                // Otherwise the products leave the bounds at least and most.
                int low = Math.max(least, (most - (end - position)) * distinct);
                int high = Math.min(most, least + position - first + (most - least) * (1 - distinct));
                int passed = Segmentation.offsetsUpTo(control, offsets, position, low, high);
                int stored = offsets.get(segmentLength > 0 ? 0 : Math.max(passed - 1, 0));
                int offset = segmentLength > 0 ? (passed - 1) * segmentLength : stored;
                int isInside = Math.min(Math.min(passed, count - passed), 1);
                int start = isInside > 0 ? offset : position;
                int result = answer == IS_HEAD ? Math.max(start - position + 1, 0) : start;
                result = answer == NUMBER ? passed * isInside - 1 : result;
                if (answer == PLACE) {
                    result = AnyArray.getInt(given, width, position) - start;
                }
                if (answer == LAST || answer == TWICE_MIDDLE) {
                    int last = Segmentation.offset(control, offsets, passed * isInside) - 1;
                    result = (answer == LAST ? last : start + last) * isInside;
                }
                long bits = result;
                if (answer == VALUE) {
                    int segment = (passed - 1) * isInside;
                    long value = width == Long.BYTES
                            ? AnyArray.getLong(given, segment)
                            : AnyArray.getInt(given, width, segment);
                    bits = isInside > 0 ? value : zero;
                }
                AnyArray.set(out, width, position, bits, zero);
            }
            Control.checkIn(control, i);
        }
    }
}
