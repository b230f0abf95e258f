package io.winnow.cpu;

import io.winnow.spi.Twins;
import java.util.Arrays;

/** Stable least-significant-digit radix sort. It passes over the digits on which all keys agree. */
@Twins(int.class)
final class LongRadixSort {
    /** Wider digits save passes, but lose more than that to their many write streams. */
    private static final int DIGITS = 1 << Byte.SIZE;

    private final Workers workers;
    private final int[] allCounts = new int[Long.BYTES * DIGITS];
    private final PerWorker<int[]> counters = new PerWorker<>(() -> new int[DIGITS]);

    LongRadixSort(Workers workers) {
        this.workers = workers;
    }

    /** Sorts a range of {@code pairs}, and returns which of it and {@code spare} has the result in that range. */
    LongPairs sort(LongPairs pairs, LongPairs spare, int from, int to) {

        boolean alone = workers.parts(to - from) == 1;
        if (alone) {
            countAllDigits(pairs.keys, from, to);
        }
        boolean inSpare = false;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            LongPairs source = inSpare ? spare : pairs;
            LongPairs target = inSpare ? pairs : spare;
            inSpare ^=
                    alone ? passAlone(source, target, from, to, shift) : pass(source, target, from, to - from, shift);
        }
        return inSpare ? spare : pairs;
    }

    /** One thread's counts do not depend on the order of the keys, so a single read gives those of every pass. */
    private void countAllDigits(long[] keys, int from, int to) {
        Arrays.fill(allCounts, 0);
        for (int i = from; i < to; i++) {
            for (int b = 0; b < Long.BYTES; b++) {
                allCounts[b * DIGITS + digit(keys[i], b * Byte.SIZE)]++;
            }
        }
    }

    private boolean passAlone(LongPairs source, LongPairs target, int from, int to, int shift) {
        int[] next = counters.get(0);
        for (int digit = 0, place = from; digit < DIGITS; digit++) {
            int count = allCounts[shift / Byte.SIZE * DIGITS + digit];
            if (count == to - from) {
                return false;
            }
            next[digit] = place;
            place += count;
        }
        scatter(source, target, from, to, shift, next);
        return true;
    }

    /** Moves the pairs to {@code target} in the order of one digit, unless they all share it. */
    private boolean pass(LongPairs source, LongPairs target, int from, int length, int shift) {
        int parts = workers.parts(length);
        int[][] counts = new int[parts][];
        Arrays.setAll(counts, counters::get);
        workers.run(parts, (_, part) -> {
            int start = from + Workers.cut(length, parts, part);
            count(source.keys, start, from + Workers.cut(length, parts, part + 1), shift, counts[part]);
        });
        int next = from;
        for (int digit = 0; digit < DIGITS; digit++) {
            int first = next;
            for (int[] ofPart : counts) {
                int count = ofPart[digit];
                ofPart[digit] = next;
                next += count;
            }
            if (next - first == length) {
                return false;
            }
        }
        workers.run(parts, (_, part) -> {
            int start = from + Workers.cut(length, parts, part);
            scatter(source, target, start, from + Workers.cut(length, parts, part + 1), shift, counts[part]);
        });
        return true;
    }

    private static void count(long[] keys, int from, int to, int shift, int[] counts) {
        Arrays.fill(counts, 0);
        for (int i = from; i < to; i++) {
            counts[digit(keys[i], shift)]++;
        }
    }

    private static void scatter(LongPairs source, LongPairs target, int from, int to, int shift, int[] next) {
        for (int i = from; i < to; i++) {
            long key = source.keys[i];
            int place = next[digit(key, shift)]++;
            target.keys[place] = key;
            if (source.indexed) {
                target.positions[place] = source.positions[i];
            }
        }
    }

    private static int digit(long key, int shift) {
        return (int) ((key ^ Long.MIN_VALUE) >>> shift) & (DIGITS - 1);
    }
}
