package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.run.Engine;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** The inputs and outputs of a pipeline. It decides which of the caller's columns a backend can use as they are. */
final class Ports {
    private static final Thread ANOTHER_THREAD = Thread.ofPlatform().unstarted(() -> {});

    /** Zeroing so many bytes takes long enough that each such column is allocated on a thread of its own. */
    private static final long LARGE = 1 << 25;

    private static final Executor NEW_THREAD =
            work -> Thread.ofPlatform().daemon().start(work);

    private final Map<Buffer, Port> ports = new ConcurrentHashMap<>();
    private final List<Port> inputs;
    private final List<Port> outputs;

    /** The columns that some ports use in place of their own: the caller's, and those that the flow made, which never change. */
    record Bindings(Map<Buffer, Column> callers, Map<Buffer, Column> constants) {}

    Ports(Program program, Bindings bindings, boolean onCpu) {
        Map<Buffer, Column> bound = new HashMap<>(bindings.callers);
        bound.putAll(bindings.constants);
        List<Buffer> all = program.ports();
        List<CompletableFuture<?>> large = new ArrayList<>();
        try {
            for (Buffer buffer : all) {
                Column column = bound.get(buffer);
                if (column != null) {
                    ports.put(
                            buffer,
                            Port.boundTo(buffer, column, reaches(column, onCpu) && isSafe(buffer, program, bound)));
                } else if (buffer.byteSize() < LARGE) {
                    ports.put(buffer, Port.owning(buffer));
                } else {
                    large.add(CompletableFuture.runAsync(() -> ports.put(buffer, Port.owning(buffer)), NEW_THREAD));
                }
            }
            large.forEach(CompletableFuture::join);
        } catch (RuntimeException | Error e) {
            large.forEach(allocation -> allocation.exceptionally(_ -> null).join());
            close();
            if (e instanceof CompletionException && e.getCause() instanceof Error cause) {
                throw cause;
            }
            throw e;
        }
        bindings.constants.keySet().forEach(constant -> of(constant).neverChanges());
        inputs = program.inputs().stream().map(this::of).toList();
        outputs = program.outputs().stream().map(this::of).toList();
    }

    Port of(Buffer buffer) {
        return requireNonNull(ports.get(buffer));
    }

    private static boolean reaches(Column column, boolean onCpu) {
        return onCpu ? column.rawMemory().isAccessibleBy(ANOTHER_THREAD) : column.hostBuffer() != null;
    }

    /** Whether writing a buffer straight to its column can spoil neither another column nor, on failure, this one. */
    private static boolean isSafe(Buffer buffer, Program program, Map<Buffer, Column> bound) {
        if (program.inputs().contains(buffer)) {
            return true;
        }
        List<Step> fromItsStep = program.steps().stream()
                .dropWhile(step -> !step.writes().contains(buffer))
                .toList();
        // A carry may still find that its input is too small.
        if (!program.carries().isEmpty() || fromItsStep.stream().skip(1).anyMatch(Step::mayRefuse)) {
            return false;
        }
        MemorySegment memory = requireNonNull(bound.get(buffer)).rawMemory();
        return bound.entrySet().stream()
                .filter(other -> !other.getKey().equals(buffer))
                .filter(other ->
                        memory.asOverlappingSlice(other.getValue().rawMemory()).isPresent())
                .allMatch(other -> other.getValue().rawMemory().address() == memory.address()
                        && program.outputs().size() == 1
                        && fromItsStep.getFirst() instanceof Step.Sort sort
                        && !sort.indexed()
                        && sort.keys().equals(other.getKey())
                        && sort.reads().lastIndexOf(other.getKey()) == 0);
    }

    List<Port> inputs() {
        return inputs;
    }

    List<Port> outputs() {
        return outputs;
    }

    Column column(Buffer buffer) {
        return of(buffer).column();
    }

    boolean isBound(Buffer buffer) {
        return of(buffer).isBound();
    }

    /** The memory that a backend reads the inputs from and writes the outputs to. */
    Engine.Memory memory() {
        Map<Buffer, MemorySegment> segments = new HashMap<>();
        Map<Buffer, HostBuffer> transferable = new HashMap<>();
        ports.forEach((buffer, port) -> {
            segments.put(buffer, port.staging().rawMemory());
            HostBuffer hostBuffer = port.staging().hostBuffer();
            if (hostBuffer != null) {
                transferable.put(buffer, hostBuffer);
            }
        });
        return new Engine.Memory(segments, transferable);
    }

    void close() {
        ports.values().forEach(Port::close);
    }
}
