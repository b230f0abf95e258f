package io.winnow.internal.cpu.formula;

import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Compiles the steps that work on each element alone. */
public record CpuFormulas(
        Fusion fusion, Function<Buffer, MemorySegment> memory, ToIntFunction<Buffer> capacities, Workers workers) {

    /** A column of more bytes than this comes from main memory, and not from a cache. */
    private static final long CACHED_BYTES = 1 << 25;

    /** Compiles the last step of a formula, with those that are fused into it. */
    public CompiledStep formula(Term last) {
        boolean isStreamed =
                Elements.offset(capacities.applyAsInt(last.out()), last.out().width()) > CACHED_BYTES;
        PerWorker<Formula<?>> formulas = new PerWorker<>(() -> {
            Formula<?> formula = builder(last.out()).storing(last);
            return isStreamed && last.out().width() >= Integer.BYTES ? formula.forMainMemory() : formula;
        });
        return new CompiledStep(
                "a formula, block by block",
                sizes -> workers.split(
                        sizes.length(last.out()),
                        (worker, from, to) -> formulas.get(worker).forBlocks(from, to, (_, _) -> {})));
    }

    /** A formula for one thread, which gives the elements of a buffer in an array of that class, whether it is fused or not. */
    public <A> Formula<A> reading(Buffer buffer, Class<A> block) {
        return builder(buffer).giving(buffer, block);
    }

    /** A formula for one thread, which stores the results of a scan that its caller puts in {@link Formula#result}. */
    public <A> Formula<A> storing(Step.Scan scan, Class<A> block) {
        return builder(scan.out()).storing(scan, block);
    }

    private FormulaBuilder builder(Buffer result) {
        return new FormulaBuilder(
                fusion,
                memory,
                Math.clamp(
                        capacities.applyAsInt(result), 1, workers.tuning().cpu().formulaLength()));
    }
}
