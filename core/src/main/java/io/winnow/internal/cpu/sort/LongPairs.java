package io.winnow.internal.cpu.sort;

import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.Tuning;
import java.util.function.IntConsumer;

/** Keys, and in an argsort the position that each came from, with the comparison sorts on a range of them. */
@Twins(int.class)
public final class LongPairs {
    public final long[] keys;

    /** Empty if only keys are sorted. A stable sort may carry other values in their place. */
    public final int[] positions;

    final boolean indexed;

    public LongPairs(int capacity, boolean indexed) {
        this.keys = new long[capacity];
        this.positions = new int[indexed ? capacity : 0];
        this.indexed = indexed;
    }

    /** These pairs if they have room for so many, or else new ones. Short ones double, so that growing is rare. */
    public LongPairs atLeast(int capacity, Tuning tuning) {
        int doubled = 2 * Math.min(keys.length, tuning.cpu().blockLength());
        return keys.length >= capacity ? this : new LongPairs(Math.max(capacity, doubled), indexed);
    }

    void copyTo(int from, LongPairs target, int to, int length) {
        System.arraycopy(keys, from, target.keys, to, length);
        if (indexed) {
            System.arraycopy(positions, from, target.positions, to, length);
        }
    }

    /** Odd-even transposition: as many rounds as elements, comparing even and odd neighbours by turns. */
    void oddEvenSort(int from, int to) {
        for (int round = 0; round < to - from; round++) {
            for (int low = from + round % 2; low + 1 < to; low += 2) {
                order(low, low + 1);
            }
        }
    }

    /**
     * Bitonic sort, in the form whose merges start by comparing mirror images. Every comparator then points the same
     * way, so those that reach past the end can be left out, and any length works without padding.
     *
     * @param afterPass is told each pass's share of the elements, and may throw to stop the sort
     */
    void bitonicSort(int from, int to, IntConsumer afterPass) {
        int length = to - from;
        int merges = Integer.SIZE - Integer.numberOfLeadingZeros(length - 1);
        for (int half = 1; half > 0 && half < length; half *= 2) {
            for (int stride = half; stride > 0; stride /= 2) {
                int mask = stride == half ? 2 * half - 1 : stride;
                for (int low = 0; low < length; low++) {
                    int high = low ^ mask;
                    if (low < high && high < length) {
                        order(from + low, from + high);
                    }
                }
                afterPass.accept(length / (merges * (merges + 1) / 2));
            }
        }
    }

    /** Insertion sort, which is stable. */
    public void insertionSort(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            insert(from, next);
        }
    }

    /** Moves a pair back past all greater keys, but not to before {@code from}. */
    void insert(int from, int next) {
        long key = keys[next];
        int position = indexed ? positions[next] : 0;
        int i = next;
        for (; i > from && keys[i - 1] > key; i--) {
            keys[i] = keys[i - 1];
            if (indexed) {
                positions[i] = positions[i - 1];
            }
        }
        keys[i] = key;
        if (indexed) {
            positions[i] = position;
        }
    }

    /** A comparator. Positions break ties, which makes any network stable. */
    private void order(int low, int high) {
        long a = keys[low];
        long b = keys[high];
        keys[low] = Math.min(a, b);
        keys[high] = Math.max(a, b);
        if (indexed && (a > b || (a == b && positions[low] > positions[high]))) {
            int position = positions[low];
            positions[low] = positions[high];
            positions[high] = position;
        }
    }
}
