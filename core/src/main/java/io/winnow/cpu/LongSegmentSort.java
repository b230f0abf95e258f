package io.winnow.cpu;

import io.winnow.Algorithm;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Sizes;
import io.winnow.spi.Step;
import io.winnow.spi.Tuning;
import io.winnow.spi.Twins;
import io.winnow.spi.Watch;
import java.lang.foreign.MemorySegment;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Sorts segments of any lengths. Threads share out the shorter ones, and then work together on each of the others. A range
 * is read before it is written, so the keys may be sorted in place.
 */
@Twins(int.class)
final class LongSegmentSort {
    private static final int BLOCK = Tuning.DEFAULT.cpuBlockLength();

    /** However many threads there are, one may take a bucket that is this share of a segment. */
    private static final int FEWEST_SHARES = 16;

    private final Step.Sort sort;
    private final Workers workers;
    private final PerWorker<LongBench> benches;
    private final LongBench shared;
    private final LongBuckets buckets;

    private LongSegmentSort(Step.Sort sort, MemorySegment keys, MemorySegment out, Workers workers) {
        this.sort = sort;
        this.workers = workers;
        benches = new PerWorker<>(() -> new LongBench(sort, keys, out, Workers.ONE));
        shared = new LongBench(sort, keys, out, workers);
        buckets = new LongBuckets(sort, keys, workers);
    }

    static Stage stage(
            Step.Sort sort, Function<Sizes, Bounds> bounds, MemorySegment keys, MemorySegment out, Workers workers) {
        LongSegmentSort sorter = new LongSegmentSort(sort, keys, out, workers);
        String method = switch (sort.algorithm()) {
            case ODD_EVEN -> "odd-even transposition";
            case BITONIC -> "bitonic network";
            case RADIX -> "LSD radix";
            case AUTO ->
                "by length and machine: networks, %sLSD radix, or buckets first"
                        .formatted(sort.indexed() ? "" : "Arrays.sort, ");
        };
        return new Stage(method, sizes -> sorter.run(bounds.apply(sizes)));
    }

    private void run(Bounds bounds) {
        int longestAlone = longestAlone(bounds.length());
        Queue<Integer> together = new ConcurrentLinkedQueue<>();
        bounds.forBatches(workers, BLOCK, (worker, first, end) -> {
            // All start within one block, so only the last can be longer than that.
            boolean lastFits = bounds.start(end) - bounds.start(end - 1) <= longestAlone;
            if (!lastFits) {
                together.add(end - 1);
            }
            if (lastFits || end - first > 1) {
                int sorted = lastFits ? end : end - 1;
                benches.get(worker).sortSegments(bounds, first, sorted);
                workers.watch().advance(bounds.start(sorted) - bounds.start(first));
            }
        });
        for (int segment : together) {
            workers.watch().check();
            if (sort.algorithm() == Algorithm.AUTO) {
                sortInBuckets(bounds.start(segment), bounds.start(segment + 1));
            } else {
                shared.sortSegments(bounds, segment, segment + 1);
            }
        }
        bounds.forOutsiders(
                workers, BLOCK, (worker, from, to) -> benches.get(worker).keep(from, to));
    }

    /** Radix must stay within the cache, but the JDK's sort may take any segment that leaves the other threads as much. */
    private int longestAlone(int columnLength) {
        boolean byJdk = sort.algorithm() == Algorithm.AUTO
                && !sort.indexed()
                && LongLanes.fastest().jdkSortIsFastest();
        return byJdk ? Math.max(BLOCK, columnLength / (2 * workers.threads() - 1)) : BLOCK;
    }

    /** All scratch is there before the first key is written, so running out of memory loses none. */
    private void sortInBuckets(int from, int to) {
        int[] starts = buckets.fill(from, to - from);
        int count = starts.length - 1;
        int longest = IntStream.range(0, count)
                .map(b -> starts[b + 1] - starts[b])
                .max()
                .orElseThrow();
        if (longest > Math.max(BLOCK, (to - from) / Math.min(2 * workers.threads(), FEWEST_SHARES))) {
            shared.sortTogether(buckets.pairs(), to - from, from);
            return;
        }
        for (int worker = 0; worker < Math.min(workers.threads(), count); worker++) {
            benches.get(worker).reserve(longest);
        }
        // A bucket's place may be overwritten already, so in a run that is stopping it is stored unsorted.
        Watch watch = workers.watch();

        workers.run(count, (worker, b) -> {
            int length = starts[b + 1] - starts[b];
            if (watch.isStopping()) {

                benches.get(worker).keepBucket(buckets.pairs(), starts[b], length, from + starts[b]);
            } else {
                benches.get(worker).sortBucket(buckets.pairs(), starts[b], length, from + starts[b]);
                watch.advance(length);
            }
        });
        watch.check();
    }
}
