package io.winnow.cpu;

import io.winnow.spi.Buffer;
import io.winnow.spi.Elements;
import io.winnow.spi.Executable;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Pool;
import io.winnow.spi.Program;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** A program on the CPU. It works straight on the host memory, and keeps intermediates on the heap. */
public final class CpuExecutable implements Executable {
    private final List<Stage> stages;

    /** Compiles, over the given memory of each input and output, for runs whose inputs are no longer than given. */
    public CpuExecutable(Program program, Map<Buffer, MemorySegment> ports, int longestInput, Workers workers) {
        ToIntFunction<Buffer> capacities = program.lengths(longestInput);
        Map<Buffer, MemorySegment> memory = new HashMap<>(ports);
        CpuStages maker = new CpuStages(buffer -> Objects.requireNonNull(memory.get(buffer)), capacities, workers);
        stages = program.compile(memory, new Pool<>(Elements::onHeap), capacities, maker::stage);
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
    public int upload(Buffer input, int length) {
        return length;
    }

    @Override
    public void download(Buffer output, int length) {}

    @Override
    public long scratchBytes() {
        return 0;
    }

    @Override
    public void close() {
        // Drops the scratch, but keeps what explain() shows.
        stages.replaceAll(stage -> new Stage(stage.method(), Stage.NONE.action()));
    }
}
