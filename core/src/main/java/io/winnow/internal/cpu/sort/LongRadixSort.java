package io.winnow.internal.cpu.sort;

import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Twins;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Stable least-significant-digit radix sort. Its digits cover only the keys' range, and it skips those that are constant. If the keys
 * have far more bits than it takes to tell them apart, it sorts by their top digits alone, and then mends the few that share those.
 */
@Twins(int.class)
public final class LongRadixSort {
    /** Within the cache, wider digits save passes. Beyond it they lose more than that to their many write streams. */
    private static final int WIDEST_DIGIT = 11;

    private static final int SHORTEST_FOR_WIDE_DIGITS = 1 << 12;
    private static final int LONGEST_FOR_WIDE_DIGITS = 1 << 18;

    /** If a prefix has this many more bits than the number of keys has, about one key in 32 shares its prefix with another, if they are evenly spread. */
    private static final int SPARE_BITS = 5;

    /** Mending costs about as much as a pass, so it must save more than one. */
    private static final int FEWEST_SAVED = 2;

    /** A key is moved at most so far by insertion. Longer runs of one prefix get a radix sort of their own. */
    private static final int LONGEST_MENDED = 48;

    private static final int SAMPLES = 32;

    private final Workers workers;
    private final boolean keysWanted;
    private final int[][] counts;
    private long least;
    private int mask;
    private boolean movesKeys;

    /** Unless the keys are wanted, the last pass moves only their positions. */
    public LongRadixSort(Workers workers, boolean keysWanted) {
        this.keysWanted = keysWanted;
        this.workers = workers;
        counts = new int[workers.parts(Integer.MAX_VALUE)][];
    }

    /**
     * Sorts a range of {@code pairs}, and returns which of it and {@code spare} has the result in that range.
     *
     * @param afterPass is told each pass's share of the elements, and may throw to stop the sort
     */
    public LongPairs sort(LongPairs pairs, LongPairs spare, int from, int to, IntConsumer afterPass) {
        return sort(pairs, spare, from, to, keysWanted, afterPass);
    }

    private LongPairs sort(
            LongPairs pairs, LongPairs spare, int from, int to, boolean withKeys, IntConsumer afterPass) {
        int length = to - from;
        int bits = findRange(pairs.keys, from, to);
        boolean wide = length >= SHORTEST_FOR_WIDE_DIGITS && length <= LONGEST_FOR_WIDE_DIGITS;
        int widest = wide ? WIDEST_DIGIT : Byte.SIZE;
        int skipped = workers.parts(length) == 1 ? bitsToSkip(pairs.keys, from, length, bits, widest) : 0;
        int passes = Math.ceilDiv(bits - skipped, widest);
        int width = Math.ceilDiv(bits - skipped, Math.max(passes, 1));
        mask = (1 << width) - 1;
        boolean inSpare = false;
        for (int shift = skipped; shift < bits; shift += width) {
            movesKeys = withKeys || skipped > 0 || shift + width < bits;
            inSpare ^= pass(inSpare ? spare : pairs, inSpare ? pairs : spare, from, length, shift);
            afterPass.accept(length / passes);
        }
        LongPairs sorted = inSpare ? spare : pairs;
        if (skipped > 0) {
            mend(sorted, inSpare ? pairs : spare, from, to, least, skipped);
        }
        return sorted;
    }

    /** How many low bits are left to {@link #mend}: all below a prefix of whole digits, or none if that saves too few passes. */
    private int bitsToSkip(long[] keys, int from, int length, int bits, int widest) {
        int passes = Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(length) + SPARE_BITS, widest);
        int mostPasses = Math.ceilDiv(bits, widest) - FEWEST_SAVED;
        if (passes <= mostPasses && isSkewed(keys, from, length, bits - widest)) {
            // The top digit hardly counts, so the prefix needs one more.
            passes++;
        }
        return passes <= mostPasses ? bits - passes * widest : 0;
    }

    /** Whether keys often share their top digit, which then does little to tell them apart. Floats do, as that is their exponent. */
    private boolean isSkewed(long[] keys, int from, int length, int shift) {
        int shared = 0;
        long last = -1;
        for (int s = 0; s < SAMPLES; s++) {
            long digit = (keys[from + Workers.cut(length, SAMPLES, s)] - least) >>> shift;
            shared += digit == last ? 1 : 0;
            last = digit;
        }
        return shared > SAMPLES / 8;
    }

    /**
     * Finishes pairs that are in the order of their prefixes. A key's prefix is its distance from the origin, with the low bits dropped.
     *
     * @param origin the least key, which is passed in because sorting a run changes {@link #least}
     */
    private void mend(LongPairs pairs, LongPairs spare, int from, int to, long origin, int lowBits) {
        long[] keys = pairs.keys;
        for (int next = firstDescent(keys, from + 1, to); next < to; next = firstDescent(keys, next + 1, to)) {
            long prefix = (keys[next] - origin) >>> lowBits;
            if (next - from < LONGEST_MENDED || (keys[next - LONGEST_MENDED] - origin) >>> lowBits != prefix) {
                pairs.insert(from, next);
                continue;
            }
            int start = next;
            while (start > from && (keys[start - 1] - origin) >>> lowBits == prefix) {
                start--;
            }
            int end = next;
            while (end < to && (keys[end] - origin) >>> lowBits == prefix) {
                end++;
            }
            LongPairs run = sort(pairs, spare, start, end, true, _ -> {});
            if (run.equals(spare)) {
                spare.copyTo(start, pairs, start, end - start);
            }
            next = end - 1;
        }
    }

    /** The first index in a range whose key is below the one before it, or else an index past the range. */
    private static int firstDescent(long[] keys, int from, int to) {
        int i = from;
        while (i < to && keys[i - 1] <= keys[i]) {
            i++;
        }
        return i;
    }

    /** Finds the least key, and returns how many bits the others' distances from it take. */
    private int findRange(long[] keys, int from, int to) {
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            low = Math.min(low, keys[i]);
            high = Math.max(high, keys[i]);
        }
        least = low;
        return Long.SIZE - Long.numberOfLeadingZeros(high - low);
    }

    /** Moves the pairs to {@code target} in the order of one digit, unless they all share it. */
    private boolean pass(LongPairs source, LongPairs target, int from, int length, int shift) {
        int parts = workers.parts(length);
        if (parts == 1) {
            count(source.keys, from, from + length, shift, 0);
        } else {
            workers.run(
                    parts,
                    (_, p) -> count(
                            source.keys,
                            from + Workers.cut(length, parts, p),
                            from + Workers.cut(length, parts, p + 1),
                            shift,
                            p));
        }
        for (int digit = 0, next = from; digit <= mask; digit++) {
            int first = next;
            for (int part = 0; part < parts; part++) {
                int count = counts[part][digit];
                counts[part][digit] = next;
                next += count;
            }
            if (next - first == length) {
                return false;
            }
        }
        if (parts == 1) {
            scatter(source, target, from, from + length, shift, counts[0]);
        } else {
            workers.run(
                    parts,
                    (_, p) -> scatter(
                            source,
                            target,
                            from + Workers.cut(length, parts, p),
                            from + Workers.cut(length, parts, p + 1),
                            shift,
                            counts[p]));
        }
        return true;
    }

    private void count(long[] keys, int from, int to, int shift, int part) {
        if (counts[part] == null) {
            counts[part] = new int[1 << WIDEST_DIGIT];
        }
        int[] ofPart = counts[part];
        Arrays.fill(ofPart, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            ofPart[digit(keys[i], shift) & (ofPart.length - 1)]++;
        }
    }

    private void scatter(LongPairs source, LongPairs target, int from, int to, int shift, int[] next) {
        for (int i = from; i < to; i++) {
            long key = source.keys[i];
            int place = next[digit(key, shift) & (next.length - 1)]++;
            if (movesKeys) {
                target.keys[place] = key;
            }
            if (source.indexed) {
                target.positions[place] = source.positions[i];
            }
        }
    }

    /** Callers mask it again with their counters' length, which spares the JIT a bounds check. */
    private int digit(long key, int shift) {
        return (int) ((key - least) >>> shift) & mask;
    }
}
