package io.winnow.tornado.window;

import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.GroupScan;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * Does a {@link io.winnow.internal.step.Step.RangeSelect} in sorted tiles that a work-group holds whole. The ordinals of a range are a set of 256 bits, in which the element of
 * any rank is found by counting. That set is the difference of two prefixes, so the group makes the set of every prefix once.
 *
 * <pre>
 * ordinals       2    0    3    1
 * prefixes  0000 0100 0101 1101 1111      the range [1, 3) has 1101 - 0100 = 1001, so its rank 1 has the ordinal 3
 * </pre>
 *
 * <p>Cost: eight words of local memory are written for each element, and sixteen are read for each range.
 */
@Twins(int.class)
public final class LongRangeSets {
    private static final int WORDS = Control.THREADS / 32;

    /** A thread makes one word of so many neighbouring prefixes. */
    private static final int CHUNK = WORDS;

    /** Each chunk is followed by the prefix that includes all of it, which also keeps the chunks in different banks. */
    private static final int PITCH = Control.THREADS + Control.THREADS / CHUNK;

    private LongRangeSets() {}

    /** One thread for each element of the tiles. Each takes the output with its own place in its tile, if there is one. */
    public static void selectInSets(
            KernelContext context,
            IntArray control,
            LongArray tiles,
            IntArray order,
            IntArray firsts,
            IntArray lasts,
            IntArray places,
            LongArray out) {
        int[] ordinals = context.allocateIntLocalArray(PITCH);
        int[] prefixes = context.allocateIntLocalArray(WORDS * PITCH);
        int thread = context.localIdx;
        int element = context.globalIdx;
        int groupStart = element - thread;
        int length = control.get(Slots.LENGTH);
        int position = order.get(Math.max(Math.min(element, length - 1), 0));
        ordinals[padded(element < length ? position - groupStart : thread)] = thread;
        context.localBarrier(); // Every element has its ordinal in the group.

        int word = thread >> 5;
        int chunk = (thread & 31) * (CHUNK + 1);
        int[] bits = new int[CHUNK];
        int ofChunk = 0;
        for (int k : Unroll.below(CHUNK)) {
            bits[k] = bitIn(word, ordinals[chunk + k]);
            ofChunk |= bits[k];
        }
        // This also sums the earlier words, which adds the same to every prefix of this one, and so to no difference.
        int prefix = GroupScan.before(context, ofChunk);
        for (int k : Unroll.below(CHUNK)) {
            prefixes[word * PITCH + chunk + k] = prefix;
            prefix += bits[k];
        }
        prefixes[word * PITCH + chunk + CHUNK] = prefix;
        context.localBarrier(); // Every prefix is in place.

        int tileLength = Math.max(control.get(WindowSlots.PADDED + 2), 1);
        int place = element & (tileLength - 1);
        int row = (element / tileLength + control.get(WindowSlots.FIRST_TILE)) * control.get(WindowSlots.OUTPUTS + 2)
                + place;
        int room = Math.min(control.get(WindowSlots.OUTPUTS + 2) - place, control.get(WindowSlots.SIZE + 2) - row);
        if (Math.min(room, length - element) > 0) {
            int shift = thread + control.get(WindowSlots.BEFORE + 2) - row;
            int from = firsts.get(row) + shift;
            int last = lasts.get(row) + shift;
            int[] set = new int[WORDS];
            for (int k : Unroll.below(WORDS)) {
                set[k] = prefixes[k * PITCH + padded(last) + 1] - prefixes[k * PITCH + padded(from)];
            }
            int rank = places.get(row);
            for (int neighbour : Unroll.below(2)) {
                int[] ordinal = new int[1];
                select(set, Math.min(rank + neighbour, last - from), ordinal);
                out.set(
                        2 * row + neighbour,
                        LongKeys.decode(tiles.get(order.get(groupStart + ordinal[0])), control.get(Slots.ORDER)));
            }
        }
        Control.checkIn(control, element, context.localGroupSizeX);
    }

    private static int padded(int position) {
        return position + (position >> 3);
    }

    private static int bitIn(int word, int ordinal) {
        return (ordinal >> 5) == word ? 1 << (ordinal & 31) : 0;
    }

    /** Finds the last word with no more than {@code rank} members before it, and the rest of the way in that. */
    @Expanded
    private static void select(int[] set, int rank, int[] ordinal) {
        int before = 0;
        int first = 0;
        int members = 0;
        int rest = 0;
        for (int k : Unroll.below(WORDS)) {
            first = before <= rank ? 32 * k : first;
            members = before <= rank ? set[k] : members;
            rest = before <= rank ? rank - before : rest;
            before += Integer.bitCount(set[k]);
        }
        ordinal[0] = first + selectInWord(members, rest);
    }

    /** The highest bit with no more than {@code rank} members below it, by bisection. */
    private static int selectInWord(int members, int rank) {
        int bit = 0;
        for (int step = 16; step > 0; step >>= 1) {
            bit += Integer.bitCount(members & ~(-1 << (bit + step))) <= rank ? step : 0;
        }
        return bit;
    }
}
