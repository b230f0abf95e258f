package io.winnow.internal.cpu;

import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.cpu.select.CpuPicks;
import io.winnow.internal.memory.BufferPool;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Sizes;
import io.winnow.spi.Executable;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** A program on the CPU. It works straight on the host memory, and keeps intermediates on the heap. */
public final class CpuExecutable implements Executable {
    private final CompiledStep carries;
    private final Fusion fusion;
    private final List<CompiledStep> steps;

    /** Compiles, over the given memory of each input and output, for runs whose inputs are no longer than given. */
    public CpuExecutable(Program program, Map<Buffer, MemorySegment> ports, int longestInput, Workers workers) {

        ToIntFunction<Buffer> capacities = program.lengths(longestInput);
        Map<Buffer, MemorySegment> memory = new HashMap<>(ports);
        fusion = fusionOf(program);
        CpuCompiler compiler = new CpuCompiler(
                program, fusion, buffer -> Objects.requireNonNull(memory.get(buffer)), capacities, workers);
        carries = compiler.carries();
        steps = program.compile(
                fusion, memory, new BufferPool<>(Elements::onHeap), capacities, new CpuGroups(compiler)::compile);
    }

    /** The steps that the CPU does inside others. */
    public static Fusion fusionOf(Program program) {
        return Fusion.of(program, CpuPicks.selects(program)).withGroupings(program);
    }

    public static String describe(int threads) {
        return threads
                + (threads == 1 ? " thread, " : " threads, ")
                + (Simd.isAvailable() ? "Vector API" : "no Vector API");
    }

    @Override
    public List<CompiledStep> steps() {
        return steps;
    }

    @Override
    public Fusion fusion() {
        return fusion;
    }

    @Override
    public int upload(Buffer input, int length) {
        return length;
    }

    @Override
    public void download(Buffer output, int length) {}

    @Override
    public void carry(Sizes sizes) {
        carries.action().accept(sizes);
    }

    @Override
    public long scratchBytes() {
        return 0;
    }

    @Override
    public void close() {
        // Drops the scratch, but keeps what explain() shows.
        steps.replaceAll(step -> new CompiledStep(step.method(), CompiledStep.NONE.action()));
    }
}
