package io.winnow.tornado.select;

import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Expanded;
import io.winnow.tornado.kernel.GroupScan;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.kernel.Unroll;
import io.winnow.tornado.segment.SegmentSlots;
import io.winnow.tornado.segment.Segmentation;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * Finds what stands at a few neighbouring places in the stable order of each long segment. Each round sorts a sample of the
 * candidates, takes two pivots that almost surely enclose those places, and keeps the candidates between them. Once few are left,
 * the sample is all of them, and holds the answer. Keys are compared together with their positions, so none tie. If the pivots
 * miss, the candidates stay as they were, and the next round draws another sample.
 *
 * <pre>
 * candidates     7 2 8 9 4 6 5 3 1          place 4 is wanted
 * choosePivots     2     4 6 . . .          of the sample 2 4 6 8, the pivots are 4 and 6
 * sift           . - . . 4 6 5 - -          3 keys are below them
 * pack           4 6 5                      place 1 is wanted
 * </pre>
 *
 * <p>Work-groups share a segment's candidates in chunks. A segment has one chunk, and another for each multiple of {@code CHUNK_LENGTH}
 * that it spans in the column. So the long segments get the most, and the number of a segment's first chunk follows from its start.
 *
 * <p>Source: Floyd and Rivest, "Expected time bounds for selection" (1975). Cost: one read of each key in the first round, which
 * keeps at most a sixteenth of them besides those that are wanted.
 */
@Twins(int.class)
public final class LongQuickselect {
    /** The most keys that a work-group sorts. */
    public static final int ROOM = 2048;

    /** A segment's ints in {@code state}. The last two are written by {@link #pack}, and the others by {@link #choosePivots}. */
    public static final int STATE = 10;

    private static final int START = 0;
    private static final int LENGTH = 1;
    private static final int FIRST_CHUNK = 2;
    private static final int CHUNKS = 3;
    private static final int COUNT = 4;
    private static final int PLACE = 5;
    private static final int LOW = 6;
    private static final int HIGH = 7;
    private static final int NEXT_COUNT = 8;
    private static final int NEXT_PLACE = 9;

    /** A sample is about this share of a segment, and no less than a key for each thread. */
    private static final int SAMPLED_SHARE = 32;

    /** A thread has so many loads on their way at once. */
    private static final int BATCH = 8;

    private LongQuickselect() {}

    /** One work-group for each segment. It reports whether any needs another round. A segment that is done has no candidates. */
    public static void choosePivots(
            KernelContext context,
            IntArray control,
            IntArray offsets,
            LongArray keys,
            IntArray candidates,
            IntArray state,
            IntArray places,
            LongArray keysOut,
            IntArray positionsOut) {
        long[] sample = context.allocateLongLocalArray(ROOM);
        int[] positions = context.allocateIntLocalArray(ROOM);
        int thread = context.localIdx;
        int segment = context.groupIdx;
        int start = Segmentation.offset(control, offsets, segment);
        int length = Segmentation.offset(control, offsets, Math.min(segment + 1, control.get(Slots.COUNT))) - start;
        int order = control.get(Slots.ORDER);
        int resumes = control.get(SelectSlots.RESUMES);
        int givesKeys = control.get(SelectSlots.GIVES_KEYS);
        int given = places.get(segment * control.get(SelectSlots.STRIDE)) * givesKeys + control.get(SelectSlots.PLACE);
        int asked = Math.max(Math.min(given, length - 1), 0);
        // The first round starts from the whole segment, and later ones from what the last has left.
        int count = length + (state.get(segment * STATE + NEXT_COUNT) - length) * resumes;
        int place = asked + (state.get(segment * STATE + NEXT_PLACE) - asked) * resumes;
        int sampled = Control.THREADS;
        while (2 * sampled <= Math.min(length / SAMPLED_SHARE, ROOM)) {
            sampled *= 2;
        }
        int size = count > ROOM ? sampled : count;
        int padded = 2;
        while (padded < size) {
            padded *= 2;
        }

        for (int i = thread; i < padded; i += Control.THREADS) {
            int drawn = Sampling.draw(
                    Math.min(i, Math.max(size - 1, 0)),
                    Math.max(size, 1),
                    Math.max(count, 1),
                    control.get(SelectSlots.SEED),
                    control.get(SelectSlots.SEED + 1));
            int position = candidate(candidates, start + drawn, length - count);
            int readable = count > 0 ? position : 0;
            long key = LongKeys.encode(keys.get(readable), order);
            sample[i] = i < size ? key : Long.MAX_VALUE;
            positions[i] = i < size ? position : Integer.MAX_VALUE;
        }
        sortBitonic(context, sample, positions, padded);

        int wanted = control.get(SelectSlots.WANTED);
        // The sample holds no answer if there are more candidates than room, or if an earlier round has answered and
        // left none.
        int answers = Math.max(count - ROOM, resumes - count) > 0 ? 0 : wanted;
        for (int i = thread; i < answers; i += Control.THREADS) {
            int position = positions[Math.max(Math.min(place + i, count - 1), 0)];
            long key = keys.get(count > 0 ? position : 0);
            if (givesKeys > 0) {
                keysOut.set(segment * wanted + i, count > 0 ? key : 0);
            }
            if (givesKeys < 1) {
                positionsOut.set(segment * wanted + i, position);
            }
        }
        int low = Sampling.pivot(place, Math.max(size, 1), Math.max(count, 1), -1);
        int high = Sampling.pivot(Math.min(place + wanted, count), Math.max(size, 1), Math.max(count, 1), 1);
        // A pivot outside the sample excludes nothing, and is stored as -1. So are both pivots of a segment that is
        // done.
        int lowPosition = positions[Math.max(low, 0)];
        int highPosition = positions[Math.min(high, padded - 1)];
        int chunkLength = Math.max(control.get(SelectSlots.CHUNK_LENGTH), 1);
        int covered = start - Segmentation.offset(control, offsets, 0);
        if (thread == 0) {
            state.set(segment * STATE + START, start);
            state.set(segment * STATE + LENGTH, length);
            state.set(segment * STATE + FIRST_CHUNK, segment + covered / chunkLength);
            state.set(segment * STATE + CHUNKS, 1 + (covered + length) / chunkLength - covered / chunkLength);
            state.set(segment * STATE + COUNT, count > ROOM ? count : 0);
            state.set(segment * STATE + PLACE, place);
            state.set(segment * STATE + LOW, Math.min(low, count - ROOM - 1) < 0 ? -1 : lowPosition);
            state.set(segment * STATE + HIGH, Math.min(size - high, count - ROOM) > 0 ? highPosition : -1);
        }
        if (thread < Math.min(count - ROOM, 1)) {
            control.set(Slots.RESULT, 1);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /**
     * One work-group for each chunk of a segment's candidates. Each thread lists those that lie between the pivots, over the indices
     * that it has read. For each thread {@code tallies} gets the length of that list, and for each chunk {@code sums} gets the number
     * of candidates below the pivots and between them.
     */
    public static void sift(
            KernelContext context,
            IntArray control,
            LongArray keys,
            IntArray candidates,
            IntArray state,
            IntArray lists,
            IntArray tallies,
            IntArray sums) {
        int segment = segmentOf(control, state, context.groupIdx);
        int start = state.get(segment * STATE + START);
        int length = state.get(segment * STATE + LENGTH);
        int order = control.get(Slots.ORDER);
        int one = Control.opaqueZero(control) + 1;
        int count = state.get(segment * STATE + COUNT);
        int lowPosition = state.get(segment * STATE + LOW);
        int high = state.get(segment * STATE + HIGH);
        long ifLow = LongKeys.encode(keys.get(Math.max(lowPosition, 0)), order);
        long ifHigh = LongKeys.encode(keys.get(Math.max(high, 0)), order);
        long lowKey = lowPosition < 0 ? Long.MIN_VALUE : ifLow;
        long highKey = high < 0 ? Long.MAX_VALUE : ifHigh;
        int pastHigh = high < 0 ? Integer.MAX_VALUE : high + 1;

        int chunkLength = chunkLength(count, state.get(segment * STATE + CHUNKS));
        int chunkStart = Math.min((context.groupIdx - state.get(segment * STATE + FIRST_CHUNK)) * chunkLength, count);
        int from = start + chunkStart + context.localIdx;
        int end = start + Math.min(chunkStart + chunkLength, count);
        int below = 0;
        int between = 0;
        for (int batch = from; batch < end; batch += BATCH * Control.THREADS) {
            int[] positions = new int[BATCH];
            long[] loaded = new long[BATCH];
            for (int k : Unroll.below(BATCH)) {
                positions[k] = candidate(candidates, Math.min(batch + k * Control.THREADS, end - 1), length - count);
            }
            for (int k : Unroll.below(BATCH)) {
                loaded[k] = keys.get(positions[k]);
            }
            for (int k : Unroll.below(BATCH)) {
                int counts = batch + k * Control.THREADS < end ? one : 0;
                long key = LongKeys.encode(loaded[k], order);
                int isBelow = ifPrecedes(key, positions[k], lowKey, lowPosition, counts);
                int isBetween = ifPrecedes(key, positions[k], highKey, pastHigh, counts) - isBelow;
                if (isBetween > 0) {
                    lists.set(from + between * Control.THREADS, positions[k]);
                }
                below += isBelow;
                between += isBetween;
            }
        }
        tallies.set(context.globalIdx, between);
        int allBelow = GroupScan.total(context, below);
        int allBetween = GroupScan.total(context, between);
        if (context.localIdx == 0) {
            sums.set(2 * context.groupIdx, allBelow);
            sums.set(2 * context.groupIdx + 1, allBetween);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** One work-group for each chunk. If the pivots enclosed the places, the lists become the candidates. */
    public static void pack(
            KernelContext context,
            IntArray control,
            IntArray candidates,
            IntArray state,
            IntArray lists,
            IntArray tallies,
            IntArray sums) {
        int thread = context.localIdx;
        int segment = segmentOf(control, state, context.groupIdx);
        int chunks = state.get(segment * STATE + CHUNKS);
        int firstChunk = state.get(segment * STATE + FIRST_CHUNK);
        int chunk = context.groupIdx - firstChunk;
        int someBelow = 0;
        int someBetween = 0;
        int someEarlier = 0;
        for (int other = thread; other < chunks; other += Control.THREADS) {
            int between = sums.get(2 * (firstChunk + other) + 1);
            someBelow += sums.get(2 * (firstChunk + other));
            someBetween += between;
            someEarlier += other < chunk ? between : 0;
        }
        int below = GroupScan.total(context, someBelow);
        int between = GroupScan.total(context, someBetween);
        int tally = tallies.get(context.globalIdx);
        int start = state.get(segment * STATE + START);
        int to = start + GroupScan.total(context, someEarlier) + GroupScan.before(context, tally);

        int count = state.get(segment * STATE + COUNT);
        int place = state.get(segment * STATE + PLACE);
        // This is negative if a wanted place lies below the low pivot, or above the high one.
        int slack = Math.min(place - below, below + between - Math.min(place + control.get(SelectSlots.WANTED), count));
        int from = start + chunk * chunkLength(count, chunks) + thread;
        int copies = slack < 0 ? 0 : tally;
        for (int i = 0; i < copies; i++) {
            candidates.set(to + i, lists.get(from + i * Control.THREADS));
        }
        if (chunk + thread == 0) {
            state.set(segment * STATE + NEXT_COUNT, slack < 0 ? count : between);
            state.set(segment * STATE + NEXT_PLACE, slack < 0 ? place : place - below);
        }
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    /** Flags the elements of each segment that do not sort after the one at the segment's position in {@code thresholds}. */
    public static void flagUpTo(
            IntArray control, IntArray offsets, LongArray keys, IntArray thresholds, ByteArray flags) {
        int length = control.get(Slots.LENGTH);
        int order = control.get(Slots.ORDER);
        int segments = control.get(SegmentSlots.OFFSETS) - 1;
        for (@Parallel int i = 0; i < length; i++) {
            int passed = Segmentation.offsetsUpTo(control, offsets, i);
            int inside = Math.max(Math.min(Math.min(passed, segments + 1 - passed), 1), 0);
            int threshold = thresholds.get((passed - 1) * inside) * inside;
            long bound = LongKeys.encode(keys.get(threshold), order);
            flags.set(i, (byte) ifPrecedes(LongKeys.encode(keys.get(i), order), i, bound, threshold + 1, inside));
            Control.checkIn(control, i);
        }
    }

    /** The segment that a chunk belongs to. A chunk past the last segment's finds none of its candidates left. */
    private static int segmentOf(IntArray control, IntArray state, int chunk) {
        int last = control.get(Slots.COUNT) - 1;
        int segment = 0;
        for (int step = control.get(SelectSlots.FIRST_STEP); step > 0; step >>= 1) {
            int probe = Math.min(segment + step, last);
            segment = state.get(probe * STATE + FIRST_CHUNK) <= chunk ? probe : segment;
        }
        return segment;
    }

    /** The position at an index of the candidates. They are listed only once some keys have been dropped. */
    private static int candidate(IntArray candidates, int index, int dropped) {
        return dropped > 0 ? candidates.get(index) : index;
    }

    /** A whole number of rows of threads. */
    private static int chunkLength(int count, int chunks) {
        return (count / chunks + Control.THREADS) & -Control.THREADS;
    }

    /** The value if the first key sorts before the second, and otherwise 0. */
    private static int ifPrecedes(long a, int positionOfA, long b, int positionOfB, int value) {
        int ifTied = positionOfA < positionOfB ? value : 0;
        int ifNotBelow = a == b ? ifTied : 0;
        return a < b ? value : ifNotBelow;
    }

    /** Sorts so many pairs, which must be a power of two. */
    @Expanded
    private static void sortBitonic(KernelContext context, long[] keys, int[] positions, int count) {
        for (int run = 2; run <= count; run *= 2) {
            for (int stride = run >> 1; stride > 0; stride >>= 1) {
                context.localBarrier(); // The last round is written.
                int partner = 2 * stride == run ? run - 1 : stride;
                for (int pair = context.localIdx; pair < count >> 1; pair += Control.THREADS) {
                    int low = 2 * pair - (pair & (stride - 1));
                    int high = low ^ partner;
                    long lowKey = keys[low];
                    long highKey = keys[high];
                    int lowPosition = positions[low];
                    int highPosition = positions[high];
                    if (ifPrecedes(highKey, highPosition, lowKey, lowPosition, stride) > 0) {
                        keys[low] = highKey;
                        keys[high] = lowKey;
                        positions[low] = highPosition;
                        positions[high] = lowPosition;
                    }
                }
            }
        }
        context.localBarrier(); // The pairs are sorted.
    }
}
