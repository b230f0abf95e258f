package io.winnow.internal.cpu.sort;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.winnow.Algorithm;
import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.RunMonitor;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Sorts segments of any lengths. Threads work together on each long one, and then share out the others. A range
 * is read before it is written, so the keys may be sorted in place. All scratch is then taken before the first key is
 * written, so that running out of memory changes none.
 */
@Twins(int.class)
public final class LongSegmentSort {

    /** However many threads there are, one may take a bucket that is this share of a segment. */
    private static final int FEWEST_SHARES = 16;

    /** Keys that are spread well fill some 256 buckets, so this share of a segment leaves room for uneven ones. */
    private static final int RESERVED_SHARE = 64;

    private static final int SAMPLES = 32;

    private final Step.Sort sort;
    private final MemorySegment keys;
    private final Workers workers;
    private final int blockLength;
    private final boolean inPlace;
    private final PerWorker<LongRangeSort> sorters;
    private final LongRangeSort shared;
    private final LongBuckets buckets;

    /** How many keys each worker's sorter was given room for in an earlier run. */
    private int reserved;

    /** Whether the spare pairs of that room were then given back, for the JDK's sort. */
    private boolean reservedForJdk;

    /** Whether the JDK's sort takes the place of radix sort in this run. */
    private boolean prefersJdk;

    private LongSegmentSort(Step.Sort sort, SortColumns columns, Workers workers) {
        this.sort = sort;
        keys = columns.keys();
        this.workers = workers;
        blockLength = workers.tuning().cpu().blockLength();
        sorters = new PerWorker<>(() -> new LongRangeSort(sort, columns, workers.alone(), () -> prefersJdk, _ -> {}));
        shared = new LongRangeSort(sort, columns, workers, () -> prefersJdk, done -> {
            workers.monitor().advance(done);
            workers.monitor().check();
        });
        inPlace = columns.keys().equals(columns.out());
        buckets = new LongBuckets(sort, columns, workers);
    }

    static CompiledStep compile(
            Step.Sort sort, Function<Sizes, SegmentBounds> bounds, SortColumns columns, Workers workers) {
        LongSegmentSort sorter = new LongSegmentSort(sort, columns, workers);
        String method = switch (sort.algorithm()) {
            case ODD_EVEN -> "odd-even transposition";
            case BITONIC -> "bitonic network";
            case RADIX -> "LSD radix";
            case AUTO ->
                "by length and machine: networks, %sLSD radix, or buckets first"
                        .formatted(sort.indexed() ? "" : "Arrays.sort, ");
        };
        return new CompiledStep(method, sizes -> sorter.run(bounds.apply(sizes)));
    }

    private void run(SegmentBounds bounds) {
        prefersJdk = sort.algorithm() == Algorithm.AUTO
                && !sort.indexed()
                && (isOneShortSegment(bounds) || seemsOrdered(bounds.length()));
        int longestAlone = longestAlone(bounds.length());
        List<Integer> together = bounds.longerThan(longestAlone);
        if (inPlace && bounds.count() > 1) {
            reserve(bounds, longestAlone, together);
        }
        for (int i = 0; i < together.size(); i++) {
            int segment = together.get(i);
            workers.monitor().check();
            if (sort.algorithm() == Algorithm.AUTO) {
                // Once keys have been written in place, a bucket must fit the room that was reserved.
                int room = inPlace && i > 0 ? bucketRoom(bounds.lengthOf(together.get(1))) : Integer.MAX_VALUE;
                sortInBuckets(bounds.start(segment), bounds.start(segment + 1), room);
            } else {
                shared.sortSegments(bounds, segment, segment + 1);
            }
        }
        bounds.forBatches(workers, blockLength, (worker, first, end) -> {
            int sorted = endAlone(bounds, end, longestAlone);
            if (sorted > first) {
                sorters.get(worker).sortSegments(bounds, first, sorted);
                workers.monitor().advance(bounds.start(sorted) - bounds.start(first));
            }
        });
        if (!inPlace) {
            bounds.forOutsiders(
                    workers,
                    blockLength,
                    (worker, from, to) -> sorters.get(worker).keep(from, to));
        }
    }

    /** Where one thread's share of a batch ends. All its segments start within one block, so only the last can be longer. */
    private static int endAlone(SegmentBounds bounds, int end, int longestAlone) {
        return bounds.lengthOf(end - 1) <= longestAlone ? end : end - 1;
    }

    /** Takes the scratch for all segments but the longest of those sorted together, which goes first and takes its own. */
    private void reserve(SegmentBounds bounds, int longestAlone, List<Integer> together) {
        IntSummaryStatistics batches = new IntSummaryStatistics();
        bounds.forBatches(
                workers.alone(),
                blockLength,
                (_, first, end) ->
                        batches.accept(bounds.start(endAlone(bounds, end, longestAlone)) - bounds.start(first)));
        int room = batches.getMax();
        if (together.size() > 1 && sort.algorithm() == Algorithm.AUTO) {
            int second = bounds.lengthOf(together.get(1));
            shared.reserveSpare(second);
            room = Math.max(room, bucketRoom(second));
        }
        if (room > reserved || prefersJdk != reservedForJdk) {
            int length = room;
            int busy = together.isEmpty()
                    ? Math.min(workers.threads(), bounds.length() / blockLength + 1)
                    : workers.threads();
            workers.run(busy, (_, worker) -> sorters.get(worker).reserve(length));
            if (prefersJdk) {
                IntStream.range(0, busy).forEach(worker -> sorters.get(worker).dropSpare());
            }
            reserved = room;
            reservedForJdk = prefersJdk;
        }
    }

    private int bucketRoom(int segmentLength) {
        return Math.max(blockLength, segmentLength / RESERVED_SHARE);
    }

    /** With vectors, the JDK sorts such a column faster than radix sort does on some processors, and slower on others. */
    private boolean isOneShortSegment(SegmentBounds bounds) {
        return bounds.count() == 1
                && bounds.length() <= blockLength
                && LongLanes.fastest().jdkSortUsesVectors();
    }

    /** Whether nearly all of a sample of neighbours ascend, or nearly all descend. The JDK's sort merges such runs in a pass or two. */
    private boolean seemsOrdered(int length) {
        int rises = 0;
        int falls = 0;
        for (int s = 0; length > 1 && s < SAMPLES; s++) {
            int index = Workers.cut(length - 1, SAMPLES, s);
            long key = LongKeys.encode(keys.getAtIndex(JAVA_LONG_UNALIGNED, index), sort.order());
            long next = LongKeys.encode(keys.getAtIndex(JAVA_LONG_UNALIGNED, index + 1), sort.order());
            rises += key < next ? 1 : 0;
            falls += key > next ? 1 : 0;
        }
        return Math.min(rises, falls) <= 1;
    }

    /** Radix must stay within the cache, but the JDK's sort may take any segment that leaves the other threads as much. */
    private int longestAlone(int columnLength) {
        return prefersJdk ? Math.max(blockLength, columnLength / (2 * workers.threads() - 1)) : blockLength;
    }

    /** All scratch is there before the first key is written, so running out of memory loses none. */
    private void sortInBuckets(int from, int to, int room) {
        int[] starts = buckets.fill(from, to - from);
        int count = starts.length - 1;
        int longest = IntStream.range(0, count)
                .map(b -> starts[b + 1] - starts[b])
                .max()
                .orElseThrow();
        int fairShare = Math.max(blockLength, (to - from) / Math.min(2 * workers.threads(), FEWEST_SHARES));
        if (longest > Math.min(room, fairShare)) {
            shared.sortTogether(buckets.pairs(), to - from, from);
            return;
        }
        for (int worker = 0; worker < Math.min(workers.threads(), count); worker++) {
            sorters.get(worker).reserve(longest);
        }
        // A bucket's place may be overwritten already, so in a run that is stopping it is stored unsorted.
        RunMonitor monitor = workers.monitor();

        workers.run(count, (worker, b) -> {
            int length = starts[b + 1] - starts[b];
            if (monitor.isStopping()) {

                sorters.get(worker).keepBucket(buckets.pairs(), starts[b], length, from + starts[b]);
            } else {
                sorters.get(worker).sortBucket(buckets.pairs(), starts[b], length, from + starts[b]);
                monitor.advance(length);
            }
        });
        monitor.check();
    }
}
