package io.winnow.internal.run.pieces;

import io.winnow.Shape;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.RunMonitor;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import io.winnow.spi.Executable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A program of one step on the device, which is filled and run again and again. */
final class Piece implements AutoCloseable {
    /** Shorter pieces would spend their time in launches. */
    static final int LEAST = 1 << 12;

    /** Longer ones gain nothing, and each has host memory of its size behind it. */
    static final int MOST = 1 << 27;

    private final Program program;
    private final Map<Buffer, HostBuffer> memory = new HashMap<>();
    private final Executable executable;
    private final Sizes sizes;

    Piece(Program program, MemoryBudget budget, Arena arena, RunMonitor monitor) {
        this.program = program;
        program.ports().forEach(port -> memory.put(port, new HostBuffer(arena, port.byteSize())));
        executable = budget.compile(program, memory, monitor);
        sizes = new Sizes(program.bufferCount());
    }

    static Program programOf(Step.Work step, Tuning tuning) {
        return new Program(
                step.reads(),
                List.of(step),
                step.writes(),
                List.of(),
                step.reads().size() + 1,
                tuning);
    }

    String method() {
        return executable.steps().getFirst().method();
    }

    /** Where to put the values of what the step reads at that place. */
    MemorySegment input(int place) {
        return of(program.inputs().get(place));
    }

    /** Runs on inputs of these shapes, of which the step may take only the first, and returns its output. */
    MemorySegment run(Shape... shapes) {
        for (Buffer input : program.inputs()) {
            sizes.set(input, shapes[input.id()]);
            executable.upload(input, sizes.length(input));
        }
        program.steps().getFirst().size(sizes);
        executable.steps().getFirst().action().accept(sizes);
        Buffer out = program.outputs().getFirst();
        executable.download(out, sizes.length(out));
        return of(out);
    }

    private MemorySegment of(Buffer port) {
        return Objects.requireNonNull(memory.get(port)).data();
    }

    long deviceBytes() {
        return executable.scratchBytes()
                + program.ports().stream().mapToLong(Buffer::byteSize).sum();
    }

    @Override
    public void close() {
        executable.close();
    }
}
