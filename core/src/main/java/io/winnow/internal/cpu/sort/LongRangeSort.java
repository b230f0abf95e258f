package io.winnow.internal.cpu.sort;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.winnow.Algorithm;
import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Network;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** Sorts a range of a column: it loads and encodes the keys, picks an algorithm by their number, and stores the result. Its scratch grows to the longest range that it has met. */
@Twins(int.class)
final class LongRangeSort {
    /** In vectors, the JDK's sort stays ahead of radix sort on ranges this many times as long. */
    private static final int VECTOR_GAIN = 4;

    private final LongLanes lanes = LongLanes.fastest();
    private final int shortestByRadix;
    private final BooleanSupplier prefersJdk;
    private final Step.Sort sort;
    private final SortColumns columns;
    private final Workers workers;
    private final LongRadixSort radix;
    private final LongRaggedNetworkSort shortSegments = new LongRaggedNetworkSort();
    private final IntConsumer afterPass;
    private LongPairs pairs;
    private LongPairs spare;

    /**
     * Makes a sorter with no scratch yet.
     *
     * @param prefersJdk whether the JDK's sort suits the keys of this run better than radix sort
     * @param afterPass may throw to stop a sort, which is safe since a range is stored only once it is in order
     */
    LongRangeSort(
            Step.Sort sort, SortColumns columns, Workers workers, BooleanSupplier prefersJdk, IntConsumer afterPass) {
        this.prefersJdk = prefersJdk;
        shortestByRadix = workers.tuning().cpu().radixLength() * (lanes.jdkSortUsesVectors() ? VECTOR_GAIN : 1);
        this.afterPass = afterPass;
        this.sort = sort;
        this.columns = columns;
        this.workers = workers;
        radix = new LongRadixSort(workers, columns.keysOut() != null);
        pairs = new LongPairs(0, sort.indexed());
        spare = pairs;
    }

    /** Copies elements that are in no segment. */
    void keep(int from, int to) {
        load(from, to - from);
        store(pairs, from, to - from);
    }

    void sortSegments(SegmentBounds bounds, int first, int end) {
        int base = bounds.start(first);
        int length = bounds.start(end) - base;
        load(base, length);
        if (end - first == 1) {
            store(sortRange(0, length), base, length);
            return;
        }
        int longestInLanes = sort.algorithm() == Algorithm.AUTO ? Network.REGISTERS : 1;
        for (int segment = first, from = 0; segment < end; segment++) {
            int to = bounds.start(segment + 1) - base;
            if (to - from > longestInLanes) {
                LongPairs sorted = sortRange(from, to);
                if (!sorted.equals(pairs)) {
                    sorted.copyTo(from, pairs, from, to - from);
                }
            } else if (to - from > 1) {
                shortSegments.add(pairs, from, to - from);
            }
            from = to;
        }
        shortSegments.finish(pairs);
        store(pairs, base, length);
    }

    void reserve(int length) {
        pairs = pairs.atLeast(length, workers.tuning());
        spare = spare.atLeast(pairs.keys.length, workers.tuning());
    }

    /** Makes room for {@link #sortTogether} on so many pairs. */
    void reserveSpare(int length) {
        spare = spare.atLeast(length, workers.tuning());
    }

    /** Gives the spare pairs back to the heap, from which the JDK's sort takes as much to merge runs. */
    void dropSpare() {
        spare = new LongPairs(0, sort.indexed());
    }

    /** Sorts pairs that were loaded elsewhere, in the room {@link #reserve reserved}, to the output at {@code base}. */
    void sortBucket(LongPairs source, int from, int length, int base) {
        source.copyTo(from, pairs, 0, length);
        store(sortRange(0, length), base, length);
    }

    void keepBucket(LongPairs source, int from, int length, int base) {
        source.copyTo(from, pairs, 0, length);
        store(pairs, base, length);
    }

    /** As {@link #sortBucket}, for the first pairs of {@code source}, which it sorts where they lie. */
    void sortTogether(LongPairs source, int length, int base) {
        pairs = source;
        store(sortRange(0, length), base, length);
    }

    /** Returns the pairs that hold the sorted range. */
    private LongPairs sortRange(int from, int to) {
        int length = to - from;
        switch (sort.algorithm()) {
            case ODD_EVEN -> pairs.oddEvenSort(from, to);
            case BITONIC -> pairs.bitonicSort(from, to, afterPass);
            case RADIX -> {
                return radixSort(from, to);
            }
            case AUTO -> {
                if (sort.indexed() && length <= workers.tuning().cpu().insertionLength()) {
                    pairs.insertionSort(from, to);
                } else if (sort.indexed()
                        || workers.parts(length) > 1
                        || (length >= shortestByRadix && !prefersJdk.getAsBoolean())) {
                    return radixSort(from, to);
                } else {
                    Arrays.sort(pairs.keys, from, to);
                }
            }
        }
        return pairs;
    }

    private LongPairs radixSort(int from, int to) {
        if (spare.keys.length < to) {
            spare = spare.atLeast(pairs.keys.length, workers.tuning());
        }
        return radix.sort(pairs, spare, from, to, afterPass);
    }

    private void load(int base, int length) {
        pairs = pairs.atLeast(length, workers.tuning());
        workers.split(length, (_, from, to) -> {
            lanes.load(columns.keys(), base + from, pairs.keys, from, to - from, sort.order());
            if (sort.indexed()) {
                columns.loadCarried(base + from, pairs.positions, from, to - from);
            }
        });
    }

    private void store(LongPairs sorted, int base, int length) {
        workers.split(length, (_, from, to) -> {
            if (sort.indexed()) {
                Elements.write(sorted.positions, from, columns.out(), JAVA_INT_UNALIGNED, base + from, to - from);
            }
            MemorySegment keysOut = columns.keysOut();
            if (keysOut != null) {
                lanes.store(sorted.keys, from, keysOut, base + from, to - from, sort.order());
            }
        });
    }
}
