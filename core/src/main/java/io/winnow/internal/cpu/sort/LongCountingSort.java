package io.winnow.internal.cpu.sort;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.winnow.internal.cpu.move.IntMoves;
import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Sorts a long column of integers that span a small range, by counting how often each occurs. The sorted keys follow from the counts
 * alone. Each position, or each value that goes with a key, is written straight to its place.
 *
 * <p>Source: Seward's distribution counting, in Knuth, "The Art of Computer Programming", section 5.2. Cost: two reads of each key,
 * and a third to move something with it.
 */
@Twins(int.class)
final class LongCountingSort implements CountingSort {
    private static final int SAMPLES = 64;

    /** A wider range has more counters than the caches hold. */
    private static final int MOST_COUNTED = 1 << 21;

    /** With a wider range, the places that are being written no longer fit the caches. */
    private static final int MOST_DEALT = 1 << 12;

    /** Each counter must stand for so many keys on average, or clearing and summing them would cost too much. */
    private static final int KEYS_PER_COUNTER = 2;

    private final LongLanes lanes = LongLanes.fastest();

    private final Step.Sort sort;
    private final SortColumns columns;
    private final Workers workers;
    private final PerWorker<Part> parts = new PerWorker<>(Part::new);

    private LongKeyRange.Numbering numbering = new LongKeyRange.Numbering(0, 1, 0, 1);

    private int[] starts = {};

    LongCountingSort(Step.Sort sort, SortColumns columns, Workers workers) {
        this.sort = sort;
        this.columns = columns;
        this.workers = workers;
    }

    @Override
    public boolean sortIfDense(int length, boolean keysOnly) {
        boolean deals = sort.indexed() && !keysOnly;
        int widest = Math.min(deals ? MOST_DEALT : MOST_COUNTED, length / KEYS_PER_COUNTER);
        if (length <= workers.tuning().cpu().blockLength()
                || sampledRange(length).numbering(widest).isEmpty()) {
            return false;
        }
        List<Part> all = share(length, workers.parts(length));
        workers.run(all.size(), (_, p) -> all.get(p).findRange());
        LongKeyRange range = new LongKeyRange();
        all.forEach(part -> range.include(part.range));
        Optional<LongKeyRange.Numbering> found = range.numbering(widest);
        if (found.isPresent()) {
            numbering = found.get();
            sort(length, numbering.size(), deals);
        }
        return found.isPresent();
    }

    @Override
    public int[] starts() {
        return starts;
    }

    @Override
    public int[] countersOf(int worker, int from, int count) {
        return parts.get(worker).countersOf(from, count);
    }

    private LongKeyRange sampledRange(int length) {
        long[] sample = new long[SAMPLES];
        Arrays.setAll(
                sample,
                s -> LongKeys.encode(
                        columns.keys().getAtIndex(JAVA_LONG_UNALIGNED, Workers.cut(length, SAMPLES, s)), sort.order()));
        LongKeyRange range = new LongKeyRange();
        range.include(sample, SAMPLES);
        return range;
    }

    private void sort(int length, int range, boolean deals) {
        List<Part> all = share(length, Math.clamp(length / KEYS_PER_COUNTER / range, 1, workers.parts(length)));
        workers.run(all.size(), (_, p) -> all.get(p).count(range));
        int[][] counts = all.stream().map(part -> part.counts).toArray(int[][]::new);
        starts = starts.length == range + 1 ? starts : new int[range + 1];
        for (int key = 0, place = 0; key < range; key++) {
            for (int[] ofPart : counts) {
                int count = ofPart[key];
                ofPart[key] = place;
                place += count;
            }
            starts[key + 1] = place;
        }
        // This is the last point at which a column that is sorted in place is still whole.
        workers.monitor().check();
        if (deals) {
            workers.run(all.size(), (_, p) -> all.get(p).deal());
        }
        MemorySegment sorted = columns.keysOut();
        if (sorted != null) {
            workers.run(all.size(), (_, p) -> all.get(p).repeatKeys(sorted));
        }
        workers.monitor().advance(length);
    }

    private List<Part> share(int length, int count) {
        List<Part> all = IntStream.range(0, count).mapToObj(parts::get).toList();
        for (int p = 0; p < count; p++) {
            all.get(p).from = Workers.cut(length, count, p);
            all.get(p).to = Workers.cut(length, count, p + 1);
        }
        return all;
    }

    /** The work of one thread, on its own stretch of the column. */
    private final class Part {
        private final long[] block = new long[workers.tuning().cpu().formulaLength()];
        private final int[] counters = new int[block.length];
        private final int[] carried = new int[block.length];
        int from;
        int to;
        LongKeyRange range = new LongKeyRange();

        /** For each key how often it occurs, and later the next place for it. */
        int[] counts = {};

        void findRange() {
            range = new LongKeyRange();
            for (int start = from; start < to; ) {
                int length = Math.min(block.length, to - start);
                lanes.load(columns.keys(), start, block, 0, length, sort.order());
                range.include(block, length);
                start += length;
            }
        }

        int[] countersOf(int start, int length) {
            lanes.load(columns.keys(), start, block, 0, length, sort.order());
            numbering.countersOf(block, length, counters);
            return counters;
        }

        void count(int size) {
            counts = counts.length < size ? new int[size] : counts;
            Arrays.fill(counts, 0, size, 0);
            for (int start = from; start < to; ) {
                int length = Math.min(block.length, to - start);
                countBlock(countersOf(start, length), length, counts);
                start += length;
            }
        }

        private static void countBlock(int[] counters, int length, int[] counts) {
            for (int i = 0; i < length; i++) {
                counts[counters[i]]++;
            }
        }

        void deal() {
            for (int start = from; start < to; ) {
                int length = Math.min(block.length, to - start);
                int[] places = countersOf(start, length);
                takePlaces(places, length, counts);
                columns.loadCarried(start, carried, 0, length);
                IntMoves.put(carried, places, columns.out(), length);
                start += length;
            }
        }

        /** Replaces each counter's number with the next place for its key. */
        private static void takePlaces(int[] counters, int length, int[] next) {
            for (int i = 0; i < length; i++) {
                counters[i] = next[counters[i]]++;
            }
        }

        /** Writes this stretch of the sorted keys. */
        void repeatKeys(MemorySegment sorted) {
            int key = 0;
            for (int start = from; start < to; ) {
                int length = Math.min(block.length, to - start);
                for (int i = 0; i < length; ) {
                    while (starts[key + 1] <= start + i) {
                        key++;
                    }
                    int end = Math.min(starts[key + 1] - start, length);
                    Arrays.fill(block, i, end, numbering.keyOf(key));
                    i = end;
                }
                lanes.store(block, 0, sorted, start, length, sort.order());
                start += length;
            }
        }
    }
}
