package io.winnow.internal.run.pieces;

import io.winnow.internal.cpu.CpuCompiler;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.BufferPool;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Quantile;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import io.winnow.spi.Executable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;

/**
 * A program whose columns all stay on the host. Its sorts and filters go through the device in pieces, each within an
 * equal share of the budget, and the CPU does the other steps.
 */
public final class PiecewiseExecutable implements Executable {
    @SuppressWarnings("MustBeClosedChecker") // By close().
    private final Arena arena = Arena.ofShared();

    private final Map<Buffer, HostBuffer> ports;
    private final MemoryBudget share;
    private final Workers workers;

    /** Outputs have memory of their own here, so that a run that fails midway has written to no column of the caller's. */
    private final Map<Buffer, MemorySegment> memory = new HashMap<>();

    private final List<Piece> pieces = new ArrayList<>();
    private final List<CompiledStep> steps;
    private final CompiledStep carries;

    public PiecewiseExecutable(Program program, Map<Buffer, HostBuffer> ports, MemoryBudget budget, Workers workers) {
        this.ports = ports;
        this.workers = workers;
        share = budget.share(program.steps().stream()
                .filter(step -> step instanceof Step.Sort
                        || step instanceof Step.SortPairs
                        || step instanceof Step.WindowFilter)
                .count());
        try {
            program.inputs().forEach(input -> memory.put(input, port(input)));
            program.outputs()
                    .forEach(out -> memory.put(out, allocate(out.capacity().length(), out.width())));
            ToIntFunction<Buffer> capacities = buffer -> buffer.capacity().length();
            CpuCompiler host = new CpuCompiler(program, Fusion.NONE, this::of, capacities, workers);
            carries = host.carries();
            steps = program.compile(
                    Fusion.NONE, memory, new BufferPool<>(this::allocate), capacities, step -> switch (step) {
                        case Step.Sort sort -> new SortInPieces(this, sort).compile();
                        case Step.SortPairs pairs ->
                            CompiledStep.inTurn(
                                    new SortInPieces(this, pairs.sort()).compile(),
                                    pairs.gathers().stream().map(host::compile).toList());
                        case Step.WindowFilter filter -> new FilterInPieces(this, filter).compile();
                        case Step.Localize _,
                                Step.Gather _,
                                Step.Gathers _,
                                Step.Extract _,
                                Step.Transpose _,
                                Step.Scatter _,
                                Step.Scan _,
                                Term _,
                                Step.UserStage _,
                                Step.Boundaries _,
                                Step.Search _,
                                Step.Pick _,
                                Step.Where _,
                                Step.RangeSelect _,
                                Quantile _,
                                Step.Spread _,
                                Check.OfShapes _,
                                Check.ValidIndices _,
                                Check.ValidOffsets _ -> {
                            CompiledStep compiled = host.compile(step);
                            yield new CompiledStep(compiled.method() + ", on the host", compiled.action());
                        }
                    });
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    MemorySegment allocate(int length, int width) {
        return new HostBuffer(arena, (long) length * width).data();
    }

    MemorySegment of(Buffer buffer) {
        return Objects.requireNonNull(memory.get(buffer));
    }

    private MemorySegment port(Buffer buffer) {
        return Objects.requireNonNull(ports.get(buffer)).data();
    }

    MemoryBudget share() {
        return share;
    }

    Workers workers() {
        return workers;
    }

    Piece compile(Program program) {
        pieces.add(new Piece(program, share, arena, workers.monitor()));
        return pieces.getLast();
    }

    void copy(MemorySegment source, int from, MemorySegment target, int to, int count, int width) {
        workers.split(
                count, (_, first, end) -> Elements.copy(source, from + first, target, to + first, end - first, width));
    }

    @Override
    public List<CompiledStep> steps() {
        return steps;
    }

    @Override
    public Fusion fusion() {
        return Fusion.NONE;
    }

    @Override
    public int upload(Buffer input, int length) {
        return length;
    }

    @Override
    public void download(Buffer output, int length) {
        copy(of(output), 0, port(output), 0, length, output.width());
    }

    @Override
    public void carry(Sizes sizes) {
        carries.action().accept(sizes);
    }

    @Override
    public long scratchBytes() {
        return pieces.stream().mapToLong(Piece::deviceBytes).sum();
    }

    @Override
    public void close() {
        try (arena) {
            closeFrom(0);
        }
    }

    /** Each is closed even if another throws, since a driver may still hold their memory's address. */
    private void closeFrom(int first) {
        if (first < pieces.size()) {
            try (Piece _ = pieces.get(first)) {
                closeFrom(first + 1);
            }
        }
    }
}
