package io.winnow.internal.cpu.sort;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a long column of integers that span a small range, by counting how often each occurs. The sorted keys follow from the counts
 * alone. Each position, or each value that goes with a key, is written straight to its place.
 *
 * <p>Source: Seward's distribution counting, in Knuth, "The Art of Computer Programming", section 5.2. Cost: two reads of each key,
 * and a third to move something with it.
 */
@Twins(int.class)
final class LongCountingSort {
    private static final int SAMPLES = 64;

    /** A wider range has more counters than the caches hold. */
    private static final int MOST_COUNTED = 1 << 21;

    /** With a wider range, the places that are being written no longer fit the caches. */
    private static final int MOST_DEALT = 1 << 12;

    /** Each counter must stand for so many keys on average, or clearing and summing them would cost too much. */
    private static final int KEYS_PER_COUNTER = 2;

    private final LongLanes lanes = LongLanes.fastest();
    private final Step.Sort sort;
    private final MemorySegment keys;
    private final MemorySegment out;
    private final @Nullable MemorySegment keysOut;
    private final @Nullable MemorySegment values;
    private final Workers workers;
    private final PerWorker<Part> parts = new PerWorker<>(Part::new);

    LongCountingSort(Step.SortPairs step, Function<Buffer, MemorySegment> memory, Workers workers) {
        this.workers = workers;
        sort = step.sort();
        keys = memory.apply(sort.keys());
        out = memory.apply(sort.out());
        Step.Gather ofKeys = step.keys();
        Step.Gather ofValues = step.values();
        keysOut = !sort.indexed() ? out : ofKeys == null ? null : memory.apply(ofKeys.out());
        values = ofValues == null ? null : memory.apply(ofValues.source());
    }

    /** Returns false, and writes nothing, if the column is short or its keys are spread too widely. */
    boolean sortIfDense(int length) {
        int widest = Math.min(sort.indexed() ? MOST_DEALT : MOST_COUNTED, length / KEYS_PER_COUNTER);
        if (length <= workers.tuning().cpu().blockLength() || !sampleSpansLessThan(widest, length)) {
            return false;
        }
        List<Part> all = share(length, workers.parts(length));
        workers.run(all.size(), (_, p) -> all.get(p).findRange());
        long least = all.getFirst().least;
        long greatest = all.getFirst().greatest;
        for (Part part : all) {
            least = Math.min(least, part.least);
            greatest = Math.max(greatest, part.greatest);
        }
        if (Long.compareUnsigned(greatest - least, widest) >= 0) {
            return false;
        }
        sort(length, least, (int) (greatest - least) + 1);
        return true;
    }

    private boolean sampleSpansLessThan(int range, int length) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int s = 0; s < SAMPLES; s++) {
            long key = LongKeys.encode(
                    keys.getAtIndex(JAVA_LONG_UNALIGNED, Workers.cut(length, SAMPLES, s)), sort.order());
            least = Math.min(least, key);
            greatest = Math.max(greatest, key);
        }
        return Long.compareUnsigned(greatest - least, range) < 0;
    }

    private void sort(int length, long least, int range) {
        List<Part> all = share(length, Math.clamp(length / KEYS_PER_COUNTER / range, 1, workers.parts(length)));
        workers.run(all.size(), (_, p) -> all.get(p).count(least, range));
        int[][] counts = all.stream().map(part -> part.counts).toArray(int[][]::new);
        int[] starts = new int[range + 1];
        for (int key = 0, place = 0; key < range; key++) {
            for (int[] ofPart : counts) {
                int count = ofPart[key];
                ofPart[key] = place;
                place += count;
            }
            starts[key + 1] = place;
        }
        // Nothing has been written yet, so this is the last point at which a column that is sorted in place can be left
        // whole.
        workers.monitor().check();
        if (sort.indexed()) {
            workers.run(all.size(), (_, p) -> all.get(p).deal(least));
        }
        MemorySegment sorted = keysOut;
        if (sorted != null) {
            workers.run(all.size(), (_, p) -> all.get(p).repeatKeys(least, starts, sorted));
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
        private final int[] moved = new int[block.length];
        int from;
        int to;
        long least;
        long greatest;

        /** For each key how often it occurs, and later the next place for it. */
        int[] counts = {};

        void findRange() {
            long low = Long.MAX_VALUE;
            long high = Long.MIN_VALUE;
            for (int start = from; start < to; ) {
                int length = load(start);
                for (int i = 0; i < length; i++) {
                    low = Math.min(low, block[i]);
                    high = Math.max(high, block[i]);
                }
                start += length;
            }
            least = low;
            greatest = high;
        }

        void count(long first, int range) {
            counts = counts.length < range ? new int[range] : counts;
            Arrays.fill(counts, 0, range, 0);
            for (int start = from; start < to; ) {
                int length = load(start);
                for (int i = 0; i < length; i++) {
                    counts[(int) (block[i] - first)]++;
                }
                start += length;
            }
        }

        void deal(long first) {
            for (int start = from; start < to; ) {
                int length = load(start);
                if (values != null) {
                    Elements.read(values, JAVA_INT_UNALIGNED, start, moved, 0, length);
                } else {
                    for (int i = 0; i < length; i++) {
                        moved[i] = start + i;
                    }
                }
                dealBlock(first, length, counts, out);
                start += length;
            }
        }

        private void dealBlock(long first, int length, int[] next, MemorySegment target) {
            for (int i = 0; i < length; i++) {
                Elements.setInt(target, next[(int) (block[i] - first)]++, moved[i]);
            }
        }

        /** Writes this stretch of the sorted keys, given where each key starts. */
        void repeatKeys(long first, int[] starts, MemorySegment sorted) {
            int key = 0;
            for (int start = from; start < to; ) {
                int length = Math.min(block.length, to - start);
                for (int i = 0; i < length; ) {
                    while (starts[key + 1] <= start + i) {
                        key++;
                    }
                    int end = Math.min(starts[key + 1] - start, length);
                    Arrays.fill(block, i, end, first + key);
                    i = end;
                }
                lanes.store(block, 0, sorted, start, length, sort.order());
                start += length;
            }
        }

        private int load(int start) {
            int length = Math.min(block.length, to - start);
            lanes.load(keys, start, block, 0, length, sort.order());
            return length;
        }
    }
}
