package io.winnow.internal.cpu.select;

import io.winnow.internal.keys.Twins;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds the key at a place in the sorted order, and the one after it. Each round counts the keys below a pivot, and copies only the
 * side that holds the place to a second array. The pivots are drawn at random, so no input is slow.
 *
 * <p>Source: Hoare, "Algorithm 65: Find" (1961). Cost: each key is compared about five times, in vectors.
 */
@Twins(int.class)
final class LongQuickselect {
    /** So few keys are sorted faster than they are divided further. */
    private static final int FEW = 8;

    private final LongFilters filters = LongFilters.fastest();
    private long[] keys = new long[LongFilters.SLACK];
    private long[] spare = new long[LongFilters.SLACK];
    private long following;

    /** The array into which to put so many keys before {@link #select}, which spoils them. */
    long[] roomFor(int count) {
        if (keys.length - LongFilters.SLACK < count) {
            keys = new long[Math.max(count, 2 * Math.min(keys.length, Character.MAX_VALUE)) + LongFilters.SLACK];
            spare = new long[keys.length];
        }
        return keys;
    }

    /** Returns the key at a place among the first {@code count}. */
    long select(int count, int place) {
        long[] from = keys;
        long[] to = spare;
        int left = count;
        int wanted = place;
        following = Long.MAX_VALUE;
        while (left > FEW) {
            long pivot = pivot(from, left);
            int below = filters.countBelow(from, 0, left, pivot);
            if (wanted < below) {
                left = filters.keep(from, 0, left, Long.MIN_VALUE, pivot - 1, to, 0);
                following = pivot;
            } else {
                int above = pivot == Long.MAX_VALUE ? 0 : filters.keep(from, 0, left, pivot + 1, Long.MAX_VALUE, to, 0);
                wanted -= left - above;
                if (wanted < 0) {
                    following = wanted < -1 ? pivot : least(to, above, following);
                    return pivot;
                }
                left = above;
            }
            long[] emptied = from;
            from = to;
            to = emptied;
        }
        Arrays.sort(from, 0, left);
        following = wanted + 1 < left ? from[wanted + 1] : following;
        return from[wanted];
    }

    /** The key at the place after the one last selected, if there is such a place. */
    long following() {
        return following;
    }

    /** The median of three. */
    private static long pivot(long[] keys, int count) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long a = keys[random.nextInt(count)];
        long b = keys[random.nextInt(count)];
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), keys[random.nextInt(count)]));
    }

    private static long least(long[] keys, int count, long ceiling) {
        long least = ceiling;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, keys[i]);
        }
        return least;
    }
}
