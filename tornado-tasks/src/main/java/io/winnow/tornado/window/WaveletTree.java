package io.winnow.tornado.window;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.GroupScan;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Finds the element of any rank in any range of a tile, in a time that does not depend on the data. The tile's length is a power of two. The top level
 * holds the highest bit of each ordinal. Those with a 0 then move to the first half and those with a 1 to the second, in the order that they had, and each
 * half is a node of the next level. A range is followed down by counting the ones before its ends.
 *
 * <pre>
 * ordinals    2 0 3 1       bits   1 0 1 0       the range [0, 3) has one 0, so its rank 1 is rank 0 of the second half,
 *             0 1 | 2 3     bits   0 1 | 0 1     where it has become [2, 4)
 * </pre>
 *
 * <p>For each level, the table has two ints for every 32 elements: their bits, and how many ones come before them.
 *
 * <p>Source: Grossi, Gupta and Vitter, "High-order entropy-compressed text indexes" (2003). Cost: for each level, two reads and a write of each element to
 * build it, and four reads for each query.
 */
public final class WaveletTree {
    private WaveletTree() {}

    /** Each thread makes a word of one level. One more than the elements fill is made, for a range that ends with them. */
    public static void markLevel(
            KernelContext context,
            IntArray control,
            IntArray ordinals,
            IntArray table,
            IntArray inGroup,
            IntArray groups) {
        int word = context.globalIdx;
        int length = control.get(Slots.LENGTH);
        int first = control.get(WindowSlots.SOURCE) + Math.max(Math.min(word * Integer.SIZE, length - Integer.SIZE), 0);
        int bit = control.get(WindowSlots.BIT);
        int bits = 0;
        for (int k : Unroll.below(Integer.SIZE)) {
            bits |= ((ordinals.get(first + k) >> bit) & 1) << k;
        }
        int ones = word * Integer.SIZE < length ? Integer.bitCount(bits) : 0;
        int before = GroupScan.before(context, ones);
        if (word * Integer.SIZE <= length) {
            table.set(entry(control, control.get(WindowSlots.LEVEL), word * Integer.SIZE), bits);
            inGroup.set(word, before);
        }
        if (context.localIdx == Control.THREADS - 1) {
            groups.set(context.groupIdx, before + ones);
        }
        Control.checkIn(control, word, context.localGroupSizeX);
    }

    /** Once the groups' counts are scanned, it finishes the level's table, and moves each ordinal to its node of the next level. */
    public static void splitLevel(
            IntArray control, IntArray ordinals, IntArray table, IntArray inGroup, IntArray groups) {
        int length = control.get(Slots.LENGTH);
        int count = length + Math.min(length, 1);
        for (@Parallel int i = 0; i < count; i++) {
            int entry = entry(control, control.get(WindowSlots.LEVEL), i);
            int beforeWord = groups.get(i >> 13) + inGroup.get(i >> 5);
            int bit = control.get(WindowSlots.BIT);
            int node = i - (i & ((2 << bit) - 1));
            int ones = beforeWord + onesInWord(table.get(entry), i) - (node >> 1);
            int ordinal = ordinals.get(control.get(WindowSlots.SOURCE) + Math.min(i, length - 1));
            int place = ((ordinal >> bit) & 1) != 0 ? node + (1 << bit) + ones : i - ones;
            // The marks of NaNs have a level for counting them, but split nothing.
            if (Math.min(length - i, Tiles.NAN_BIT - bit) > 0) {
                ordinals.set(control.get(WindowSlots.TARGET) + place, ordinal);
            }
            if ((i & (Integer.SIZE - 1)) == 0) {
                table.set(entry + 1, beforeWord);
            }
            Control.checkIn(control, i);
        }
    }

    /** The place in the order of all tiles of the element with a rank in a range of one. {@code LEVEL} is the number of levels. */
    public static int select(IntArray control, IntArray table, int tileStart, int from, int to, int rank) {
        int node = tileStart;
        int low = from;
        int high = to;
        int rest = rank;
        for (int level = control.get(WindowSlots.LEVEL) - 1; level >= 0; level--) {
            // Half of all the elements in the nodes before this one are ones.
            int onesLow = onesBefore(control, table, level, low) - (node >> 1);
            int onesHigh = onesBefore(control, table, level, high) - (node >> 1);
            int zeros = high - low - (onesHigh - onesLow);
            boolean isOne = rest >= zeros;
            node += isOne ? 1 << level : 0;
            low = isOne ? node + onesLow : low - onesLow;
            high = isOne ? node + onesHigh : high - onesHigh;
            rest -= isOne ? zeros : 0;
        }
        return node;
    }

    public static int onesBefore(IntArray control, IntArray table, int level, int position) {
        int entry = entry(control, level, position);
        return table.get(entry + 1) + onesInWord(table.get(entry), position);
    }

    private static int onesInWord(int bits, int position) {
        return Integer.bitCount(bits & ~(-1 << (position & (Integer.SIZE - 1))));
    }

    private static int entry(IntArray control, int level, int position) {
        return 2 * (level * ((control.get(Slots.LENGTH) >> 5) + 1) + (position >> 5));
    }
}
