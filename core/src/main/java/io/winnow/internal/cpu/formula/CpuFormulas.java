package io.winnow.internal.cpu.formula;

import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Compiles the steps that work on each element alone. */
public final class CpuFormulas {
    /** A column of more bytes than this comes from main memory, and not from a cache. */
    private static final long CACHED_BYTES = 1 << 25;

    private final Fusion fusion;
    private final Function<Buffer, MemorySegment> memory;
    private final ToIntFunction<Buffer> capacities;
    private final Workers workers;

    /** Those of the current run, which say how often a column is repeated. */
    private Sizes sizes = new Sizes(0);

    public CpuFormulas(
            Fusion fusion, Function<Buffer, MemorySegment> memory, ToIntFunction<Buffer> capacities, Workers workers) {
        this.fusion = fusion;
        this.memory = memory;
        this.capacities = capacities;
        this.workers = workers;
    }

    public Fusion fusion() {
        return fusion;
    }

    /** Has a step tell its formulas the sizes of each run before it evaluates them. */
    public CompiledStep inEachRun(CompiledStep step) {
        return new CompiledStep(step.method(), current -> {
            sizes = current;
            step.action().accept(current);
        });
    }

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
                current -> workers.split(
                        current.length(last.out()),
                        (worker, from, to) -> formulas.get(worker).forBlocks(from, to, (_, _) -> {})));
    }

    /** A formula for one thread, which gives the elements of a buffer in an array of that class, whether it is fused or not. */
    public <A> Formula<A> reading(Buffer buffer, Class<A> block) {
        return builder(buffer).giving(buffer, block);
    }

    /** The same for a BOOLEAN buffer, in bytes of which all but 0 are true. */
    public Formula<byte[]> readingFlags(Buffer buffer) {
        return builder(buffer).givingFlags(buffer);
    }

    /** A formula for one thread, which stores the results of a scan that its caller puts in {@link Formula#result}. */
    public <A> Formula<A> storing(Step.Scan scan, Class<A> block) {
        return builder(scan.out()).storing(scan, block);
    }

    private FormulaBuilder builder(Buffer result) {
        return new FormulaBuilder(
                fusion,
                memory,
                repeat -> repeat.period(sizes),
                Math.clamp(
                        capacities.applyAsInt(result), 1, workers.tuning().cpu().formulaLength()));
    }
}
