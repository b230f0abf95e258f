package io.winnow.internal.cpu.sort;

import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.keys.Twins;
import java.util.Optional;

/**
 * The range that some keys span, and a numbering of it that gives each key a counter. Two keys that were packed into one, or a key and
 * the flag that says whether it is null, leave wide gaps between the values of the high half. The numbering skips those:
 *
 * <pre>
 * high half   0 0 0   1 1 1
 * low half    4 5 6   4 5 6
 * counter     0 1 2   3 4 5
 * </pre>
 */
@Twins(int.class)
final class LongKeyRange {
    private static final int HALF = Long.SIZE / 2;
    private static final long LOW_HALF = Long.MAX_VALUE >>> (HALF - 1);

    private final LongLanes lanes = LongLanes.fastest();
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private long leastLow = Long.MAX_VALUE;
    private long greatestLow = Long.MIN_VALUE;

    /** Widens it to hold the first keys of a block, and overwrites those. */
    void include(long[] keys, int count) {
        least = Math.min(least, lanes.least(keys, 0, count));
        greatest = Math.max(greatest, lanes.greatest(keys, 0, count));
        for (int i = 0; i < count; i++) {
            keys[i] &= LOW_HALF;
        }
        leastLow = Math.min(leastLow, lanes.least(keys, 0, count));
        greatestLow = Math.max(greatestLow, lanes.greatest(keys, 0, count));
    }

    void include(LongKeyRange other) {
        least = Math.min(least, other.least);
        greatest = Math.max(greatest, other.greatest);
        leastLow = Math.min(leastLow, other.leastLow);
        greatestLow = Math.max(greatestLow, other.greatestLow);
    }

    /** A numbering with at most this many counters, if there is one. */
    Optional<Numbering> numbering(int most) {
        if (Long.compareUnsigned(greatest - least, most) < 0) {
            int size = (int) (greatest - least) + 1;
            return Optional.of(new Numbering(least, size, 0, size));
        }
        long highs = (greatest >> HALF) - (least >> HALF) + 1;
        long lows = greatestLow - leastLow + 1;
        return lows <= most / highs
                ? Optional.of(new Numbering(
                        (least & ~LOW_HALF) + leastLow, (int) lows, LOW_HALF + 1 - lows, (int) (highs * lows)))
                : Optional.empty();
    }

    /** Counters from the key {@code first} on. After each {@code row} of them, it skips {@code gap} keys. */
    record Numbering(long first, int row, long gap, int size) {
        void countersOf(long[] keys, int count, int[] counters) {
            for (int i = 0; i < count; i++) {
                long distance = keys[i] - first;
                counters[i] = (int) distance - (int) (distance >>> HALF) * (int) gap;
            }
        }

        long keyOf(int counter) {
            return first + counter + (gap == 0 ? 0 : counter / row * gap);
        }
    }
}
