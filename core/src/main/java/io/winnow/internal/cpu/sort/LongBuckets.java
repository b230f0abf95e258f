package io.winnow.internal.cpu.sort;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.Step;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Deals a long range of a column into buckets of keys, stably and in one pass, so that each bucket can be sorted alone
 * and within the cache. The keys' range is cut into equal bins, and neighbouring bins are joined until they are full.
 */
@Twins(int.class)
final class LongBuckets {
    private static final int BINS = 1 << 14;
    private static final int SAMPLES = 256;

    /** More buckets would be smaller, but lose more than that to their many write streams. */
    private static final int BUCKETS = 256;

    private static final int LEAST_BUCKET = 1 << 13;

    /** Keys are loaded so many at a time, once to count them and once to deal them. */
    private static final int CHUNK = 1024;

    private final LongLanes lanes = LongLanes.fastest();
    private final Step.Sort sort;
    private final SortColumns columns;
    private final Workers workers;
    private final PerWorker<Part> parts = new PerWorker<>(Part::new);
    private LongPairs pairs;
    private int shift;
    private long firstBin;

    LongBuckets(Step.Sort sort, SortColumns columns, Workers workers) {
        this.sort = sort;
        this.columns = columns;
        this.workers = workers;
        pairs = new LongPairs(0, sort.indexed());
    }

    LongPairs pairs() {
        return pairs;
    }

    /** Returns where each bucket starts in {@link #pairs}, and where the last ends. */
    int[] fill(int from, int length) {
        pairs = pairs.atLeast(length, workers.tuning());
        chooseBins(from, length);
        int count = workers.parts(length);
        IntUnaryOperator cut = part -> from + Workers.cut(length, count, part);
        workers.run(count, (_, p) -> parts.get(p).count(cut.applyAsInt(p), cut.applyAsInt(p + 1)));
        int[] starts = joinBins(IntStream.range(0, count).mapToObj(parts::get).toArray(Part[]::new), length);
        workers.run(
                count, (_, p) -> parts.get(p).deal(cut.applyAsInt(p), cut.applyAsInt(p + 1), parts.get(0).bucketOf));
        return starts;
    }

    /** The bins span a sample, less its extremes. Keys beyond them go to the first and the last. */
    private void chooseBins(int from, int length) {
        long[] sample = new long[SAMPLES];
        for (int s = 0; s < SAMPLES; s++) {
            int index = from + Workers.cut(length, SAMPLES, s);
            sample[s] = LongKeys.encode(columns.keys().getAtIndex(JAVA_LONG_UNALIGNED, index), sort.order());
        }
        Arrays.sort(sample);
        // From two bits on, no difference overflows.
        shift = 2;
        while ((sample[SAMPLES - 2] >> shift) - (sample[1] >> shift) >= BINS) {
            shift++;
        }
        firstBin = sample[1] >> shift;
    }

    private static int bin(long key, int shift, long firstBin) {
        return (int) Math.min(Math.max((key >> shift) - firstBin, 0), BINS - 1);
    }

    /** Gives each bin its bucket, and each part its first place in each bucket. */
    private int[] joinBins(Part[] all, int length) {
        int full = Math.max(LEAST_BUCKET, length / BUCKETS + 1);
        IntStream.Builder starts = IntStream.builder().add(0);
        int[] shares = new int[all.length];
        int place = 0;
        for (int bin = 0, bucket = 0, size = 0; bin < BINS; bin++) {
            all[0].bucketOf[bin] = (byte) bucket;
            for (int p = 0; p < all.length; p++) {
                shares[p] += all[p].counts[bin];
                size += all[p].counts[bin];
            }
            if (size >= full || bin == BINS - 1) {
                for (int p = 0; p < all.length; p++) {
                    all[p].next[bucket] = place;
                    place += shares[p];
                }
                starts.add(place);
                Arrays.fill(shares, 0);
                size = 0;
                bucket++;
            }
        }
        return starts.build().toArray();
    }

    /** The work of one thread, on its own stretch of the range. */
    private final class Part {
        private final long[] chunk = new long[CHUNK];
        private final int[] carried = new int[CHUNK];
        private final int[] counts = new int[BINS];
        private final byte[] bucketOf = new byte[BINS];
        private final int[] next = new int[BUCKETS];

        /** For each key of the chunk its bin, and later its place. */
        private final int[] places = new int[CHUNK];

        @SuppressWarnings("unused") // It keeps the JIT from dropping the reads.
        private long fetched;

        void count(int from, int to) {
            Arrays.fill(counts, 0);
            for (int done = 0; done < to - from; done += Math.min(CHUNK, to - from - done)) {
                int length = Math.min(CHUNK, to - from - done);
                lanes.load(columns.keys(), from + done, chunk, 0, length, sort.order());
                findBins(length, shift, firstBin);
                countChunk(length);
            }
        }

        private void findBins(int length, int shift, long firstBin) {
            for (int i = 0; i < length; i++) {
                places[i] = bin(chunk[i], shift, firstBin);
            }
        }

        private void countChunk(int length) {
            for (int i = 0; i < length; i++) {
                counts[places[i]]++;
            }
        }

        void deal(int from, int to, byte[] buckets) {
            for (int done = 0; done < to - from; done += Math.min(CHUNK, to - from - done)) {
                int length = Math.min(CHUNK, to - from - done);
                lanes.load(columns.keys(), from + done, chunk, 0, length, sort.order());
                findBins(length, shift, firstBin);
                findPlaces(length, buckets);
                dealChunk(from + done, length, pairs);
            }
        }

        private void findPlaces(int length, byte[] buckets) {
            for (int i = 0; i < length; i++) {
                places[i] = next[Byte.toUnsignedInt(buckets[places[i]])]++;
            }
        }

        /** Reading the buckets' ends first fetches their lines together, where writes would wait for them one by one. */
        private void dealChunk(int position, int length, LongPairs target) {
            long ends = 0;
            for (int end : next) {
                ends += target.keys[Math.max(end - 1, 0)];
            }
            for (int i = 0; i < length; i++) {
                target.keys[places[i]] = chunk[i];
            }
            if (target.indexed) {
                columns.loadCarried(position, carried, 0, length);
                for (int end : next) {
                    ends += target.positions[Math.max(end - 1, 0)];
                }
                for (int i = 0; i < length; i++) {
                    target.positions[places[i]] = carried[i];
                }
            }
            fetched = ends;
        }
    }
}
