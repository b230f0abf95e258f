package io.winnow.cpu;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.winnow.spi.Elements;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Sizes;
import io.winnow.spi.Step;
import io.winnow.spi.Tuning;
import io.winnow.spi.Twins;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sorts segments of any lengths. Threads share out those that fit a block, and then work together on each longer one.
 * A range is read before it is written, so the keys may be sorted in place.
 */
@Twins(int.class)
final class LongSegmentSort {
    private static final int BLOCK = Tuning.DEFAULT.cpuBlockLength();

    private final LongLanes lanes = LongLanes.fastest();
    private final Step.Sort sort;
    private final MemorySegment keys;
    private final MemorySegment out;

    private LongSegmentSort(Step.Sort sort, MemorySegment keys, MemorySegment out) {
        this.sort = sort;
        this.keys = keys;
        this.out = out;
    }

    static Stage stage(
            Step.Sort sort,
            int capacity,
            Function<Sizes, Bounds> bounds,
            MemorySegment keys,
            MemorySegment out,
            Workers workers) {
        LongSegmentSort sorter = new LongSegmentSort(sort, keys, out);

        PerWorker<Bench> blocks = new PerWorker<>(() -> sorter.new Bench(Math.min(capacity, 2 * BLOCK), Workers.ONE));
        PerWorker<Bench> shared =
                new PerWorker<>(() -> sorter.new Bench(sort.partition().longest(capacity), workers));
        String method = switch (sort.algorithm()) {
            case ODD_EVEN -> "odd-even transposition";
            case BITONIC -> "bitonic network";
            case RADIX -> "LSD radix";
            case AUTO ->
                sort.indexed()
                        ? "insertion in short segments, LSD radix in others"
                        : "Arrays.sort, or LSD radix where threads share a segment";
        };
        return new Stage(method, sizes -> run(bounds.apply(sizes), workers, blocks, shared));
    }

    private static void run(Bounds bounds, Workers workers, PerWorker<Bench> blocks, PerWorker<Bench> shared) {
        Queue<Integer> pastBlock = new ConcurrentLinkedQueue<>();
        bounds.forBatches(workers, BLOCK, (worker, first, end) -> {
            // All start within one block, so only the last can be longer than that.
            boolean lastFits = bounds.start(end) - bounds.start(end - 1) <= BLOCK;
            if (!lastFits) {
                pastBlock.add(end - 1);
            }
            if (lastFits || end - first > 1) {
                blocks.get(worker).sortSegments(bounds, first, lastFits ? end : end - 1);
            }
        });
        for (int segment : pastBlock) {
            shared.get(0).sortSegments(bounds, segment, segment + 1);
        }
        bounds.forOutsiders(
                workers, BLOCK, (worker, from, to) -> blocks.get(worker).keep(from, to));
    }

    /** The scratch in which some threads sort a range of the column. */
    private final class Bench {
        private final Workers workers;
        private final LongPairs pairs;
        private final LongRadixSort radix;
        private @Nullable LongPairs spare;

        Bench(int capacity, Workers workers) {
            this.workers = workers;
            this.pairs = new LongPairs(capacity, sort.indexed());
            this.radix = new LongRadixSort(workers);
        }

        void keep(int from, int to) {
            load(from, to - from);
            store(pairs, from, to - from);
        }

        void sortSegments(Bounds bounds, int first, int end) {
            int base = bounds.start(first);
            int length = bounds.start(end) - base;
            load(base, length);
            if (end - first == 1) {
                store(sortRange(0, length), base, length);
                return;
            }
            for (int segment = first, from = 0; segment < end; segment++) {
                int to = bounds.start(segment + 1) - base;
                LongPairs sorted = to - from < 2 ? pairs : sortRange(from, to);
                if (!sorted.equals(pairs)) {
                    sorted.copyTo(pairs, from, to);
                }
                from = to;
            }
            store(pairs, base, length);
        }

        /** Returns the pairs that hold the sorted range. */
        private LongPairs sortRange(int from, int to) {
            switch (sort.algorithm()) {
                case ODD_EVEN -> pairs.oddEvenSort(from, to);
                case BITONIC -> pairs.bitonicSort(from, to);
                case RADIX -> {
                    return radixSort(from, to);
                }
                case AUTO -> {
                    if (sort.indexed() && to - from <= Tuning.DEFAULT.cpuInsertionLength()) {
                        pairs.insertionSort(from, to);
                    } else if (sort.indexed() || workers.parts(to - from) > 1) {
                        return radixSort(from, to);
                    } else {
                        Arrays.sort(pairs.keys, from, to);
                    }
                }
            }
            return pairs;
        }

        private LongPairs radixSort(int from, int to) {
            if (spare == null) {
                spare = new LongPairs(pairs.keys.length, sort.indexed());
            }
            return radix.sort(pairs, spare, from, to);
        }

        private void load(int base, int length) {
            workers.split(length, (_, from, to) -> {
                Elements.read(keys, JAVA_LONG_UNALIGNED, base + from, pairs.keys, from, to - from);
                lanes.encode(pairs.keys, from, to, sort.order());
                if (sort.indexed()) {
                    for (int i = from; i < to; i++) {
                        pairs.positions[i] = base + i;
                    }
                }
            });
        }

        private void store(LongPairs sorted, int base, int length) {
            workers.split(length, (_, from, to) -> {
                if (sort.indexed()) {
                    Elements.write(sorted.positions, from, out, JAVA_INT_UNALIGNED, base + from, to - from);
                } else {
                    lanes.decode(sorted.keys, from, to, sort.order());
                    Elements.write(sorted.keys, from, out, JAVA_LONG_UNALIGNED, base + from, to - from);
                }
            });
        }
    }
}
