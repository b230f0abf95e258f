package io.winnow.internal.cpu.scan;

import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;

import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.move.FlagColumn;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.IntKeys;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;

/** Compiles scans and reduces. */
public record CpuScans(
        CpuFormulas formulas,
        Function<Buffer, MemorySegment> memory,
        ToIntFunction<Buffer> capacities,
        Workers workers) {

    public CompiledStep scan(Step.Scan step) {
        return FlagScan.flagsOf(step, formulas.fusion())
                .map(flags -> new FlagScan(
                                step,
                                new FlagColumn(flags, capacities.applyAsInt(flags), formulas, workers),
                                memory,
                                workers)
                        .compile())
                .orElseGet(() -> ofNumbers(step));
    }

    private CompiledStep ofNumbers(Step.Scan step) {
        MemorySegment out = memory.apply(step.out());
        Consumer<SegmentBounds> scan = switch (step.values().type()) {
            case INT32 ->
                new IntSegmentScan(step, Simd.isUsed() ? VectorIntFolds::reduce : IntFolds::reduce, formulas, workers)
                        ::run;
            case FLOAT64 -> new DoubleSegmentScan(step, DoubleFolds::reduce, formulas, workers)::run;
            default ->
                new LongSegmentScan(
                        step, Simd.isUsed() ? VectorLongFolds::reduce : LongFolds::reduce, formulas, workers)::run;
        };
        Optional<ColumnReducer> direct = step.form() == Step.Scan.Form.TOTAL
                ? ColumnReducer.of(step, formulas.fusion(), memory)
                : Optional.empty();
        Function<Sizes, SegmentBounds> bounds = SegmentBounds.finder(step.partition(), step.values(), memory);
        return new CompiledStep(step.reduction() + ", block by block", sizes -> {
            SegmentBounds segments = bounds.apply(sizes);
            direct.filter(reducer -> segments.length() >= (long) reducer.shortestSegment() * segments.count())
                    .ifPresentOrElse(reducer -> reduce(step, reducer, segments, out), () -> scan.accept(segments));
        });
    }

    /** Threads share out the segments, and the parts of a long one. */
    private void reduce(Step.Scan step, ColumnReducer reducer, SegmentBounds bounds, MemorySegment out) {
        int span = workers.tuning().cpu().blockLength();
        int longestAlone = Math.max(span, bounds.length() / (2 * workers.threads()));
        for (int segment : bounds.longerThan(longestAlone)) {
            int length = bounds.lengthOf(segment);
            long[] totals = new long[workers.parts(length)];
            IntUnaryOperator start = part -> bounds.start(segment) + Workers.cut(length, totals.length, part);
            workers.run(
                    totals.length,
                    (_, part) -> totals[part] = reducer.reduce(start.applyAsInt(part), start.applyAsInt(part + 1)));
            store(step, out, segment, LongFolds.reduce(step.reduction(), totals[0], totals, 1, totals.length));
        }
        bounds.forBatches(workers, span, (_, first, end) -> {
            for (int segment = first; segment < end; segment++) {
                int length = bounds.lengthOf(segment);
                if (length <= longestAlone) {
                    store(
                            step,
                            out,
                            segment,
                            length == 0
                                    ? step.empty()
                                    : reducer.reduce(bounds.start(segment), bounds.start(segment) + length));
                }
            }
        });
    }

    private static void store(Step.Scan step, MemorySegment out, int segment, long key) {
        long bits = step.values().width() == Long.BYTES
                ? LongKeys.decode(key, step.order())
                : IntKeys.decode((int) key, step.order());
        Elements.set(out, step.out().type(), segment, bits);
    }
}
