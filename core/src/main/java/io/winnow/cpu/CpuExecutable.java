package io.winnow.cpu;

import io.winnow.spi.Buffer;
import io.winnow.spi.Elements;
import io.winnow.spi.Executable;
import io.winnow.spi.Pool;
import io.winnow.spi.Program;
import io.winnow.spi.Step;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A program on the CPU. It works straight on the host memory, and keeps intermediates on the heap. */
public final class CpuExecutable implements Executable {
    private final List<Stage> stages = new ArrayList<>();

    /** Compiles, over the given memory of each input and output. */
    public CpuExecutable(Program program, Map<Buffer, MemorySegment> ports, int threads) {
        Map<Buffer, MemorySegment> memory = new HashMap<>(ports);
        Pool<MemorySegment> pool = new Pool<>(Elements::onHeap);
        CpuStages maker = new CpuStages(buffer -> Objects.requireNonNull(memory.get(buffer)), new Workers(threads));
        List<List<Buffer>> lastReads = program.lastReads();
        for (Step step : program.steps()) {
            if (step instanceof Step.Work work) {
                memory.computeIfAbsent(
                        work.out(), out -> pool.acquire(out.capacity().length(), out.width()));
            }
            stages.add(maker.stage(step));
            lastReads.get(stages.size() - 1).forEach(dead -> pool.release(Objects.requireNonNull(memory.get(dead))));
        }
    }

    public static String describe(int threads) {
        return threads
                + (threads == 1 ? " thread, " : " threads, ")
                + (Simd.AVAILABLE ? "Vector API" : "no Vector API");
    }

    @Override
    public List<Stage> stages() {
        return stages;
    }

    @Override
    public void upload(Buffer input) {}

    @Override
    public void download(Buffer output, int length) {}

    @Override
    public void close() {
        // Drops the scratch, but keeps what explain() shows.
        stages.replaceAll(stage -> new Stage(stage.method(), Stage.NONE.action()));
    }
}
