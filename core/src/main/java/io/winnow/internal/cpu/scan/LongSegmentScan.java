package io.winnow.internal.cpu.scan;

import io.winnow.Reduction;
import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.formula.Formula;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Scans or reduces each segment from left to right, as a formula gives the values. Threads share out the segments. A long segment
 * of integers is shared too: its parts are reduced, and then each is scanned from the total of those before it. Floats are not,
 * since their result would then depend on the number of threads.
 */
@Twins({int.class, double.class})
final class LongSegmentScan {
    /** Segments that are shorter than this on average are scanned by their heads. */
    private static final int SHORT_SEGMENT = 24;

    /** Has the form of {@link LongFolds#reduce}. */
    interface Reducer {
        long reduce(Reduction reduction, long start, long[] values, int from, int to);
    }

    private final Step.Scan step;
    private final Reducer reducer;
    private final Workers workers;
    private final long empty;
    private final PerWorker<Walker> walkers;

    LongSegmentScan(Step.Scan step, Reducer reducer, CpuFormulas formulas, Workers workers) {
        this.step = step;
        this.reducer = reducer;
        this.workers = workers;
        long[] element = new long[1];
        Elements.set(MemorySegment.ofArray(element), step.values().type(), 0, step.empty());
        empty = element[0];
        walkers = new PerWorker<>(() -> new Walker(formulas));
    }

    void run(SegmentBounds bounds) {
        int span = workers.tuning().cpu().blockLength();
        boolean shares = workers.threads() > 1 && !step.values().type().isFloating();
        int longestAlone = shares
                ? Math.max(
                        Math.max(span, 2 * workers.tuning().cpu().grain()), bounds.length() / (2 * workers.threads()))
                : Integer.MAX_VALUE;
        bounds.longerThan(longestAlone).forEach(segment -> share(bounds, segment));
        bounds.forBatches(workers, span, (worker, first, end) -> {
            // A long segment outlasts the span in which it starts, and so is the last of its batch.
            boolean lastIsShared = bounds.lengthOf(end - 1) > longestAlone;
            int own = lastIsShared ? end - 1 : end;
            walkers.get(worker).run(bounds, first, own);
        });
        if (step.form() != Step.Scan.Form.TOTAL) {
            SegmentBounds singles = new SegmentBounds(bounds.length(), bounds.length(), 1);
            bounds.forOutsiders(
                    workers, span, (worker, from, to) -> walkers.get(worker).run(singles, from, to));
        }
    }

    private void share(SegmentBounds bounds, int segment) {
        int parts = workers.parts(bounds.lengthOf(segment));
        IntUnaryOperator start = part -> bounds.start(segment) + Workers.cut(bounds.lengthOf(segment), parts, part);
        boolean reduces = step.form() == Step.Scan.Form.TOTAL;
        long[] totals = new long[parts];
        workers.run(
                reduces ? parts : parts - 1,
                (worker, part) ->
                        totals[part] = walkers.get(worker).total(start.applyAsInt(part), start.applyAsInt(part + 1)));
        long[] before = new long[parts + 1];
        before[1] = totals[0];
        LongFolds.scan(step.reduction(), totals[0], totals, 1, parts, before);
        if (reduces) {
            LongResults out = walkers.get(0).out;
            out.startAt(segment);
            out.add(before[parts]);
            out.flush();
        } else {
            workers.run(
                    parts,
                    (worker, part) -> walkers.get(worker)
                            .resume(start.applyAsInt(part), start.applyAsInt(part + 1), part > 0, before[part]));
        }
    }

    /** One thread's way through consecutive segments, whose ends may fall anywhere in a block. */
    private final class Walker {
        private final Formula<long[]> formula;
        private final long[] values;

        /** Holds the result before each element of the block, and so one place later the result that includes it. */
        private final long[] results;

        private final boolean[] heads;
        private final LongResults out;

        private long running;
        private boolean started;
        private int segment;

        Walker(CpuFormulas formulas) {
            formula = formulas.reading(step.values(), long[].class);
            out = new LongResults(step, formulas);
            values = formula.result();
            results = new long[values.length + 1];
            heads = new boolean[values.length + 1];
        }

        /** Does segments {@code first} up to {@code end}. */
        void run(SegmentBounds bounds, int first, int end) {
            boolean reduces = step.form() == Step.Scan.Form.TOTAL;
            out.startAt(reduces ? first : bounds.start(first));
            int length = reduces ? bounds.commonLength(first, end) : 0;
            if (length > 0 && length < Math.min(longestRow(), formula.blockLength())) {
                reduceRows(length, bounds.start(first), bounds.start(end));
            } else if (bounds.used() != null
                    || bounds.start(end) - bounds.start(first) >= Math.multiplyFull(SHORT_SEGMENT, end - first)) {
                walk(bounds, first, end);
            } else {
                walkShort(bounds, first, end);
            }
            out.flush();
        }

        /** A segment of floats cannot be added in vectors, so taking several side by side pays for longer ones. */
        private int longestRow() {
            return step.values().type().isFloating() ? 4 * SHORT_SEGMENT : SHORT_SEGMENT;
        }

        /** Short segments of one length are reduced side by side, so that no result waits for the one before it. */
        private void reduceRows(int length, int from, int to) {
            formula.inBlocksOf(formula.blockLength() / length * length).forBlocks(from, to, (_, count) -> {
                LongFolds.reduceRows(step.reduction(), values, length, count / length, results);
                out.addAll(results, 0, count / length);
            });
        }

        private void walk(SegmentBounds bounds, int first, int end) {
            boolean scans = step.form() != Step.Scan.Form.TOTAL;
            segment = first;
            started = false;
            formula.forBlocks(bounds.start(first), bounds.start(end), (position, count) -> {
                for (int from = 0; from < count; ) {
                    int rest = bounds.start(segment + 1) - position;
                    int to = Math.min(rest, count);
                    fold(
                            from,
                            Math.clamp(bounds.start(segment) + bounds.lengthOf(segment) - position, from, to),
                            scans);
                    if (to == rest) {
                        finishSegment(scans);
                    }
                    from = to;
                }
                if (scans) {
                    store(count);
                }
            });
            while (segment < end) {
                finishSegment(scans);
            }
        }

        /** As {@link #walk}, without a loop for each segment. */
        private void walkShort(SegmentBounds bounds, int first, int end) {
            segment = first;
            formula.forBlocks(bounds.start(first), bounds.start(end), (position, count) -> {
                int firstEnding = segment;
                Arrays.fill(heads, 0, count, false);
                heads[0] = bounds.start(segment) == position;
                int next = segment;
                for (; next < end && bounds.start(next + 1) - position <= count; next++) {
                    heads[bounds.start(next + 1) - position] = true;
                }
                segment = next;
                results[0] = running;
                running = LongFolds.scanFromHeads(step.reduction(), running, values, heads, count, results);
                if (step.form() == Step.Scan.Form.TOTAL) {
                    for (int ending = firstEnding; ending < next; ending++) {
                        out.add(bounds.lengthOf(ending) > 0 ? results[bounds.start(ending + 1) - position] : empty);
                    }
                    return;
                }
                if (step.form() == Step.Scan.Form.EXCLUSIVE) {
                    results[0] = heads[0] ? empty : results[0];
                    for (int head = firstEnding + 1; head <= next; head++) {
                        results[bounds.start(head) - position] = empty;
                    }
                }
                store(count);
            });
            started = false;
            while (segment < end) {
                finishSegment(step.form() != Step.Scan.Form.TOTAL);
            }
        }

        /** Reduces a range that is not empty. */
        long total(int from, int to) {
            started = false;
            formula.forBlocks(from, to, (_, count) -> fold(0, count, false));
            return running;
        }

        /** Scans a part of a segment, which {@code continues} from the result so far unless it is the first. */
        void resume(int from, int to, boolean continues, long soFar) {
            started = continues;
            running = soFar;
            out.startAt(from);
            formula.forBlocks(from, to, (_, count) -> {
                fold(0, count, true);
                store(count);
            });
            out.flush();
        }

        private void fold(int from, int to, boolean scans) {
            if (from == to) {
                return;
            }
            if (step.form() == Step.Scan.Form.EXCLUSIVE) {
                results[from] = started ? running : empty;
            }
            int next = from;
            if (!started) {
                running = values[next++];
                results[next] = running;
                started = true;
            }
            running = scans
                    ? LongFolds.scan(step.reduction(), running, values, next, to, results)
                    : reducer.reduce(step.reduction(), running, values, next, to);
        }

        private void finishSegment(boolean scans) {
            if (!scans) {
                out.add(started ? running : empty);
            }
            started = false;
            segment++;
        }

        private void store(int count) {
            int first = step.form() == Step.Scan.Form.INCLUSIVE ? 1 : 0;
            out.addAll(results, first, first + count);
        }
    }
}
