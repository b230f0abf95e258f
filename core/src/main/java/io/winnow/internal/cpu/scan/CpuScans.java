package io.winnow.internal.cpu.scan;

import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import java.util.function.Function;

/** Compiles scans and reduces. */
public record CpuScans(CpuFormulas formulas, Function<Buffer, MemorySegment> memory, Workers workers) {

    public CompiledStep scan(Step.Scan step) {
        MemorySegment out = memory.apply(step.out());
        Consumer<SegmentBounds> scan = switch (step.values().type()) {
            case INT32 ->
                new IntSegmentScan(
                        step, Simd.AVAILABLE ? VectorIntFolds::reduce : IntFolds::reduce, formulas, out, workers)::run;
            case FLOAT64 -> new DoubleSegmentScan(step, DoubleFolds::reduce, formulas, out, workers)::run;
            default ->
                new LongSegmentScan(
                                step,
                                Simd.AVAILABLE ? VectorLongFolds::reduce : LongFolds::reduce,
                                formulas,
                                out,
                                workers)::run;
        };
        Function<Sizes, SegmentBounds> bounds = SegmentBounds.finder(step.partition(), step.values(), memory);
        return new CompiledStep(step.reduction() + ", block by block", sizes -> scan.accept(bounds.apply(sizes)));
    }
}
