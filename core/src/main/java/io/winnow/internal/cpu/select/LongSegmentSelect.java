package io.winnow.internal.cpu.select;

import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Takes the elements at a place in each segment's order. A short segment is loaded whole, for {@link LongQuickselect}. Of a long one
 * a sample gives two pivots that almost surely enclose the place, and all threads then keep only the few keys between them.
 *
 * <p>Source: Floyd and Rivest, "Expected time bounds for selection" (1975). Cost: one read of each key.
 */
@Twins(int.class)
final class LongSegmentSelect {
    private static final ValueLayout.OfLong ELEMENT = ValueLayout.JAVA_LONG_UNALIGNED;

    /** The pivots lie so many standard deviations from the expected place, so about one sample in 400 misses it. */
    private static final double MARGIN = 3;

    private final Step.Select step;
    private final int order;
    private final MemorySegment keys;
    private final MemorySegment places;
    private final MemorySegment out;
    private final Workers workers;
    private final LongLanes lanes = LongLanes.fastest();
    private final LongFilters filters = LongFilters.fastest();
    private final PerWorker<Selector> selectors = new PerWorker<>(Selector::new);

    /** It does the work of the sort too. */
    LongSegmentSelect(Step.Select step, Step.Sort sort, Function<Buffer, MemorySegment> memory, Workers workers) {
        this.step = step;
        this.workers = workers;
        order = sort.order();
        keys = memory.apply(sort.keys());
        places = memory.apply(step.places());
        out = memory.apply(step.out());
    }

    void run(SegmentBounds bounds) {
        int span = workers.tuning().cpu().blockLength();
        int longestAlone = Math.max(span, bounds.length() / (2 * workers.threads()));
        bounds.longerThan(longestAlone).forEach(segment -> selectors.get(0).select(bounds, segment, workers));
        bounds.forBatches(workers, span, (worker, first, end) -> {
            Selector selector = selectors.get(worker);
            for (int segment = first; segment < end; segment++) {
                if (bounds.lengthOf(segment) <= longestAlone) {
                    selector.select(bounds, segment, selector.alone);
                }
            }
        });
    }

    /** One thread's scratch. */
    private final class Selector {
        final Workers alone = workers.alone();
        private final LongQuickselect quickselect = new LongQuickselect();
        private final PerWorker<Sieve> sieves = new PerWorker<>(Sieve::new);

        void select(SegmentBounds bounds, int segment, Workers team) {
            int start = bounds.start(segment);
            int length = bounds.lengthOf(segment);
            if (length == 0) {
                write(segment, 0, 0);
                return;
            }
            int place = Math.clamp(Elements.getInt(places, segment * Step.stride(step.places())), 0, length - 1);
            int last = Math.min(place + step.count() - 1, length - 1);
            long found;
            if (length <= team.tuning().cpu().sampleLength()) {
                lanes.load(keys, start, quickselect.roomFor(length), 0, length, order);
                found = quickselect.select(length, place);
            } else {
                found = selectBySample(start, length, place, last, team);
            }
            write(
                    segment,
                    LongKeys.decode(found, order),
                    LongKeys.decode(last > place ? quickselect.following() : found, order));
        }

        /** Tries samples until one has its pivots round the places from {@code place} to {@code last}. */
        private long selectBySample(int start, int length, int place, int last, Workers team) {
            int parts = team.parts(length);
            List<Sieve> shares = IntStream.range(0, parts).mapToObj(sieves::get).toList();
            int size = (int) Math.ceil(Math.pow(length, 2.0 / 3) / 4);
            double share = (double) place / length;
            double margin = MARGIN * Math.sqrt(size * share * (1 - share)) + 2;
            while (true) {
                workers.monitor().check();
                long[] sample = sample(start, length, size);
                long low = pivot(sample, share * size - margin);
                long high = pivot(sample, share * size + margin);
                team.run(
                        parts,
                        (_, part) -> shares.get(part)
                                .sift(
                                        start + Workers.cut(length, parts, part),
                                        start + Workers.cut(length, parts, part + 1),
                                        low,
                                        high));
                int below = shares.stream().mapToInt(sieve -> sieve.below).sum();
                int count = shares.stream().mapToInt(sieve -> sieve.count).sum();
                if (below <= place && last < below + count && low == high) {
                    // The keys between equal pivots were only counted, and two of them stand for all.
                    Arrays.fill(quickselect.roomFor(2), 0, 2, low);
                    return quickselect.select(2, 0);
                } else if (below <= place && last < below + count) {
                    long[] between = quickselect.roomFor(count);
                    int next = 0;
                    for (Sieve sieve : shares) {
                        System.arraycopy(sieve.kept, 0, between, next, sieve.count);
                        next += sieve.count;
                    }
                    return quickselect.select(count, place - below);
                }
            }
        }

        private long[] sample(int start, int length, int size) {
            ThreadLocalRandom random = ThreadLocalRandom.current();
            long[] sample = new long[size];
            for (int i = 0; i < size; i++) {
                sample[i] = keys.getAtIndex(ELEMENT, start + random.nextInt(length));
            }
            Arrays.setAll(sample, i -> LongKeys.encode(sample[i], order));
            return sample;
        }

        /** The key at a place in the sample's order. Past either end it is a key that excludes nothing. */
        private long pivot(long[] sample, double place) {
            if (place < 0 || place >= sample.length) {
                return place < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
            }
            System.arraycopy(sample, 0, quickselect.roomFor(sample.length), 0, sample.length);
            return quickselect.select(sample.length, (int) place);
        }

        private void write(int segment, long first, long last) {
            int index = segment * step.count();
            out.setAtIndex(ELEMENT, index + step.count() - 1, last);
            out.setAtIndex(ELEMENT, index, first);
        }
    }

    /** For one part of a segment, how many keys lie below the pivots, and those that lie between them, unless the pivots are equal. */
    private final class Sieve {
        private final long[] block = new long[workers.tuning().cpu().formulaLength()];
        long[] kept = {};
        int count;
        int below;

        void sift(int from, int to, long low, long high) {
            count = 0;
            below = 0;
            for (int start = from; start < to; ) {
                int length = Math.min(block.length, to - start);
                int listed = low == high ? 0 : count;
                if (kept.length - listed < length + LongFilters.SLACK) {
                    kept = Arrays.copyOf(kept, listed + Math.min(listed + length, to - start) + LongFilters.SLACK);
                }
                lanes.load(keys, start, block, 0, length, order);
                below += filters.countBelow(block, 0, length, low);
                count += filters.keep(block, 0, length, low, high, kept, listed) - listed;
                start += length;
            }
        }
    }
}
