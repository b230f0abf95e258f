package io.winnow.internal.cpu.scan;

import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.formula.Formula;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.cpu.sort.CountingSort;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Reduces the values of each key without moving them, in a table that has a total for each counter of a {@link CountingSort}. For
 * integers each thread fills a table of its own. Floats share one, on one thread, since they are added from left to right.
 */
@Twins({int.class, double.class})
public final class LongGroupTotals {
    /** A table of its own must serve this many rows for each entry, or clearing and joining it would cost too much. */
    private static final int ROWS_PER_ENTRY = 4;

    private final Step.Scan step;
    private final CountingSort keys;
    private final LongResults out;
    private final Workers workers;
    private final PerWorker<Table> tables;

    /** The formulas give the values in the order of the unsorted keys. */
    public LongGroupTotals(Step.Scan step, CountingSort keys, CpuFormulas formulas, Workers workers) {
        this.step = step;
        this.keys = keys;
        out = new LongResults(step, formulas);
        this.workers = workers;
        tables = new PerWorker<>(() -> new Table(formulas.reading(step.values(), long[].class)));
    }

    public void run(Sizes sizes) {
        int length = sizes.length(step.values());
        int[] starts = keys.starts();
        int range = starts.length - 1;
        int parts = step.values().type().isFloating()
                ? 1
                : Math.clamp(length / ROWS_PER_ENTRY / range, 1, workers.parts(length));
        workers.run(
                parts,
                (_, part) -> tables.get(part)
                        .fill(part, range, Workers.cut(length, parts, part), Workers.cut(length, parts, part + 1)));
        long[] totals = tables.get(0).totals;
        int[] everyEntry = IntStream.range(0, parts > 1 ? range : 0).toArray();
        for (int part = 1; part < parts; part++) {
            LongFolds.scatter(step.reduction(), tables.get(part).totals, everyEntry, range, totals);
        }
        out.startAt(0);
        for (int entry = 0; entry < range; entry++) {
            if (starts[entry + 1] > starts[entry]) {
                out.add(totals[entry]);
            }
        }
        out.flush();
    }

    /** The start that changes no result. For a sum that is 0, and in the twin for doubles -0.0, as adding +0.0 would take the sign from a zero. */
    private long neutral() {
        return switch (step.reduction()) {
            case SUM -> (long) -0.0;
            case PRODUCT -> 1;
            case MIN -> Long.MAX_VALUE;
            case MAX -> Long.MIN_VALUE;
        };
    }

    private final class Table {
        private final Formula<long[]> values;
        long[] totals = {};

        Table(Formula<long[]> values) {
            this.values = values;
        }

        void fill(int worker, int range, int from, int to) {
            totals = totals.length < range ? new long[range] : totals;
            Arrays.fill(totals, 0, range, neutral());
            values.forBlocks(
                    from,
                    to,
                    (start, count) -> LongFolds.scatter(
                            step.reduction(), values.result(), keys.countersOf(worker, start, count), count, totals));
        }
    }
}
