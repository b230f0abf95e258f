package io.winnow.pieces;

import io.winnow.cpu.CpuStages;
import io.winnow.cpu.Workers;
import io.winnow.spi.Block;
import io.winnow.spi.Buffer;
import io.winnow.spi.Elements;
import io.winnow.spi.Executable;
import io.winnow.spi.Pool;
import io.winnow.spi.Program;
import io.winnow.spi.Step;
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
public final class Streamed implements Executable {
    @SuppressWarnings("MustBeClosedChecker") // By close().
    private final Arena arena = Arena.ofShared();

    private final Map<Buffer, Block> ports;
    private final Budget share;
    private final Workers workers;

    /** Outputs have memory of their own here, so that a run that fails midway has written to no column of the caller's. */
    private final Map<Buffer, MemorySegment> memory = new HashMap<>();

    private final List<Piece> pieces = new ArrayList<>();
    private final List<Stage> stages;

    public Streamed(Program program, Map<Buffer, Block> ports, Budget budget, Workers workers) {
        this.ports = ports;
        this.workers = workers;
        share = budget.share(program.steps().stream()
                .filter(step -> step instanceof Step.Sort || step instanceof Step.Rank)
                .count());
        try {
            program.inputs().forEach(input -> memory.put(input, port(input)));
            program.outputs()
                    .forEach(out -> memory.put(out, allocate(out.capacity().length(), out.width())));
            ToIntFunction<Buffer> capacities = buffer -> buffer.capacity().length();
            CpuStages host = new CpuStages(this::of, capacities, workers);
            stages = program.compile(memory, new Pool<>(this::allocate), capacities, step -> switch (step) {
                case Step.Sort sort -> new SortInPieces(this, sort).stage();
                case Step.Rank rank -> new FilterInPieces(this, rank).stage();
                default -> {
                    Stage stage = host.stage(step);
                    yield new Stage(stage.method() + ", on the host", stage.action());
                }
            });
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    MemorySegment allocate(int length, int width) {
        return new Block(arena, (long) length * width).data();
    }

    MemorySegment of(Buffer buffer) {
        return Objects.requireNonNull(memory.get(buffer));
    }

    private MemorySegment port(Buffer buffer) {
        return Objects.requireNonNull(ports.get(buffer)).data();
    }

    Budget share() {
        return share;
    }

    Workers workers() {
        return workers;
    }

    Piece compile(Program program) {
        pieces.add(new Piece(program, share, arena, workers.watch()));
        return pieces.getLast();
    }

    void copy(MemorySegment source, int from, MemorySegment target, int to, int count, int width) {
        workers.split(
                count, (_, first, end) -> Elements.copy(source, from + first, target, to + first, end - first, width));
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
    public void download(Buffer output, int length) {
        copy(of(output), 0, port(output), 0, length, output.width());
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
