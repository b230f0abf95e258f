package io.winnow.internal.cpu.scan;

import io.winnow.Reduction;
import io.winnow.internal.keys.Twins;

/** The loops of a scan or reduce. Most carry a result on through some elements of a block, and return it. */
@Twins({int.class, double.class})
final class LongFolds {
    private LongFolds() {}

    static long reduce(Reduction reduction, long start, long[] values, int from, int to) {
        long running = start;
        switch (reduction) {
            case SUM -> {
                for (int i = from; i < to; i++) {
                    running = running + values[i];
                }
            }
            case PRODUCT -> {
                for (int i = from; i < to; i++) {
                    running = running * values[i];
                }
            }
            case MIN -> {
                for (int i = from; i < to; i++) {
                    running = Math.min(running, values[i]);
                }
            }
            case MAX -> {
                for (int i = from; i < to; i++) {
                    running = Math.max(running, values[i]);
                }
            }
        }
        return running;
    }

    /** Reduces each of so many rows of a length. Every row is still taken from left to right. */
    static void reduceRows(Reduction reduction, long[] values, int length, int rows, long[] totals) {
        for (int row = 0; row < rows; row++) {
            totals[row] = values[row * length];
        }
        for (int column = 1; column < length; column++) {
            switch (reduction) {
                case SUM -> {
                    for (int row = 0, i = column; row < rows; row++, i += length) {
                        totals[row] = totals[row] + values[i];
                    }
                }
                case PRODUCT -> {
                    for (int row = 0, i = column; row < rows; row++, i += length) {
                        totals[row] = totals[row] * values[i];
                    }
                }
                case MIN -> {
                    for (int row = 0, i = column; row < rows; row++, i += length) {
                        totals[row] = Math.min(totals[row], values[i]);
                    }
                }
                case MAX -> {
                    for (int row = 0, i = column; row < rows; row++, i += length) {
                        totals[row] = Math.max(totals[row], values[i]);
                    }
                }
            }
        }
    }

    /** Writes the result that includes each element one place after that element's. */
    static long scan(Reduction reduction, long start, long[] values, int from, int to, long[] results) {
        long running = start;
        switch (reduction) {
            case SUM -> {
                for (int i = from; i < to; i++) {
                    running = running + values[i];
                    results[i + 1] = running;
                }
            }
            case PRODUCT -> {
                for (int i = from; i < to; i++) {
                    running = running * values[i];
                    results[i + 1] = running;
                }
            }
            case MIN -> {
                for (int i = from; i < to; i++) {
                    running = Math.min(running, values[i]);
                    results[i + 1] = running;
                }
            }
            case MAX -> {
                for (int i = from; i < to; i++) {
                    running = Math.max(running, values[i]);
                    results[i + 1] = running;
                }
            }
        }
        return running;
    }

    /**
     * As {@link #scan}, for a whole block, but it starts afresh wherever {@code heads} is true. Short segments are so spared a loop each, whose end the
     * processor could not foresee.
     */
    static long scanFromHeads(
            Reduction reduction, long start, long[] values, boolean[] heads, int count, long[] results) {
        long running = start;
        switch (reduction) {
            case SUM -> {
                for (int i = 0; i < count; i++) {
                    long continued = running + values[i];
                    running = heads[i] ? values[i] : continued;
                    results[i + 1] = running;
                }
            }
            case PRODUCT -> {
                for (int i = 0; i < count; i++) {
                    long continued = running * values[i];
                    running = heads[i] ? values[i] : continued;
                    results[i + 1] = running;
                }
            }
            case MIN -> {
                for (int i = 0; i < count; i++) {
                    long continued = Math.min(running, values[i]);
                    running = heads[i] ? values[i] : continued;
                    results[i + 1] = running;
                }
            }
            case MAX -> {
                for (int i = 0; i < count; i++) {
                    long continued = Math.max(running, values[i]);
                    running = heads[i] ? values[i] : continued;
                    results[i + 1] = running;
                }
            }
        }
        return running;
    }

    /** Folds each value into the total at its place. */
    static void scatter(Reduction reduction, long[] values, int[] places, int count, long[] totals) {
        switch (reduction) {
            case SUM -> {
                for (int i = 0; i < count; i++) {
                    totals[places[i]] += values[i];
                }
            }
            case PRODUCT -> {
                for (int i = 0; i < count; i++) {
                    totals[places[i]] *= values[i];
                }
            }
            case MIN -> {
                for (int i = 0; i < count; i++) {
                    totals[places[i]] = Math.min(totals[places[i]], values[i]);
                }
            }
            case MAX -> {
                for (int i = 0; i < count; i++) {
                    totals[places[i]] = Math.max(totals[places[i]], values[i]);
                }
            }
        }
    }
}
