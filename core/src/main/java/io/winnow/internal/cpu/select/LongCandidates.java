package io.winnow.internal.cpu.select;

import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.cpu.sort.LongPairs;
import io.winnow.internal.cpu.sort.LongRadixSort;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.Tuning;
import java.lang.foreign.MemorySegment;

/**
 * The keys that may be among the least k of those offered so far, with their positions, in the order in which they came. Whenever
 * there are too many, all but the least k are dropped. A later key must then beat the k-th, and few do.
 */
@Twins(int.class)
final class LongCandidates {
    /** Even for a small k, so many more are taken before any are dropped. */
    private static final int LEAST_SURPLUS = 64;

    private final LongLanes lanes = LongLanes.fastest();
    private final LongFilters filters = LongFilters.fastest();
    private final LongQuickselect quickselect = new LongQuickselect();
    private final LongRadixSort radix;
    private final Tuning tuning;
    private final long[] block;
    private LongPairs pairs = new LongPairs(0, true);
    private LongPairs spare = pairs;
    private int k;
    private int room;
    private int count;
    private boolean isBounded;
    private long bound;

    LongCandidates(Workers alone) {
        radix = new LongRadixSort(alone, false);
        tuning = alone.tuning();
        block = new long[tuning.cpu().formulaLength()];
    }

    /** Starts afresh, for the least of up to {@code length} keys. */
    void start(int k, int length) {
        this.k = k;
        room = k + Math.min(Math.max(k, LEAST_SURPLUS), Math.max(length - k, 0) + 1);
        pairs = pairs.atLeast(room, tuning);
        count = 0;
        isBounded = false;
    }

    /** Offers a range of a column. */
    void offer(MemorySegment column, int order, int from, int to) {
        for (int start = from; start < to; ) {
            int length = Math.min(block.length, to - start);
            lanes.load(column, start, block, 0, length, order);
            for (int i = next(0, length); i < length; i = next(i + 1, length)) {
                add(block[i], start + i);
            }
            start += length;
        }
    }

    /** Offers the candidates of a later range. */
    void offer(LongCandidates later) {
        for (int i = 0; i < later.count; i++) {
            add(later.pairs.keys[i], later.pairs.positions[i]);
        }
    }

    /** The positions of the least k keys, in their stable order, at the start of an array. */
    int[] finish() {
        if (count > k) {
            keepLeast();
        }
        if (count <= tuning.cpu().insertionLength()) {
            pairs.insertionSort(0, count);
            return pairs.positions;
        }
        spare = spare.atLeast(count, tuning);
        return radix.sort(pairs, spare, 0, count, _ -> {}).positions;
    }

    /** A key that equals the bound came later, and so loses the tie. */
    private int next(int from, int to) {
        return !isBounded || (from < to && block[from] < bound) ? from : filters.findBelow(block, from, to, bound);
    }

    private void add(long key, int position) {
        pairs.keys[count] = key;
        pairs.positions[count++] = position;
        if (count == room) {
            keepLeast();
        }
    }

    private void keepLeast() {
        long[] keys = pairs.keys;
        int[] positions = pairs.positions;
        System.arraycopy(keys, 0, quickselect.roomFor(count), 0, count);
        bound = quickselect.select(count, k - 1);
        isBounded = true;
        int ties = k - filters.countBelow(keys, 0, count, bound);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long key = keys[i];
            keys[kept] = key;
            positions[kept] = positions[i];
            kept += key < bound ? 1 : 0;
            if (key == bound && ties-- > 0) {
                kept++;
            }
        }
        count = kept;
    }
}
