package io.winnow.internal.cpu.select;

import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.keys.Twins;

/** The loops of selection, in plain Java. Each compares many keys with a few, and all but the search do so without a branch. */
@Twins(int.class)
sealed class LongFilters permits VectorLongFilters {
    /** {@link #keep} may write this far past the keys that it keeps. */
    static final int SLACK = 64;

    static LongFilters fastest() {
        return Simd.isUsed() ? VectorLongFilters.create() : new LongFilters();
    }

    int countBelow(long[] keys, int from, int to, long bound) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += keys[i] < bound ? 1 : 0;
        }
        return count;
    }

    /** Appends the keys from {@code low} to {@code high}, both included, at an index of {@code kept}. Returns the next index. */
    int keep(long[] keys, int from, int to, long low, long high, long[] kept, int at) {
        int next = at;
        for (int i = from; i < to; i++) {
            kept[next] = keys[i];
            next += keys[i] - low + Long.MIN_VALUE <= high - low + Long.MIN_VALUE ? 1 : 0;
        }
        return next;
    }

    /** The index of the first key below a bound, or {@code to}. */
    int findBelow(long[] keys, int from, int to, long bound) {
        int i = from;
        while (i < to && keys[i] >= bound) {
            i++;
        }
        return i;
    }
}
