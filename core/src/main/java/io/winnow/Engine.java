package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.cpu.CpuExecutable;
import io.winnow.cpu.Workers;
import io.winnow.pieces.Budget;
import io.winnow.pieces.Streamed;
import io.winnow.spi.Accelerators;
import io.winnow.spi.Block;
import io.winnow.spi.Buffer;
import io.winnow.spi.Executable;
import io.winnow.spi.Program;
import io.winnow.spi.Sizes;
import io.winnow.spi.Watch;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** A program compiled for the device that was chosen. Under {@code auto} it moves to the CPU if that device fails. */
final class Engine implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

    /** What {@code auto} has said, which it does not say again until so many other things have been. */
    private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

    private static final int MOST_SAID = 256;

    private final Program program;
    private final Ports ports;
    private final Backend asked;
    private final Watch watch;
    private volatile Compiled current;

    /** @param forShortRuns for the runs that {@code auto} keeps from a GPU */
    private record Compiled(
            Choice choice, Executable executable, @Nullable Executable forShortRuns) {}

    Engine(Program program, Ports ports, Backend asked, Choice choice, Watch watch) {
        this.program = program;
        this.ports = ports;
        this.asked = asked;
        this.watch = watch;
        current = compile(choice);
    }

    private Compiled compile(Choice choice) {
        if (choice.onCpu()) {
            say(choice.isNews() ? Level.INFO : Level.DEBUG, "Using " + choice);
            return new Compiled(choice, onCpu(Shape.MAX_LENGTH), null);
        }
        try {
            Executable small = choice.cpuLength() == 0 ? null : onCpu(choice.cpuLength());
            Compiled compiled = new Compiled(choice, onDevice(choice.device().backend()), small);
            say(choice.isNews() ? Level.INFO : Level.DEBUG, "Using " + choice);
            return compiled;
        } catch (BackendException e) {
            requireAuto(e);
            return insteadOfDevice(e);
        }
    }

    private Executable onCpu(int longestInput) {
        return new CpuExecutable(program, ports.staging(Column::rawMemory), longestInput, workers());
    }

    private Executable onDevice(Backend driver) {
        Accelerators service = Devices.accelerators();
        Budget budget = new Budget(service, driver, asked.memory().orElseGet(() -> service.freeBytes(driver)));
        Map<Buffer, Block> memory = ports.staging(column -> requireNonNull(column.block()));
        return budget.holds(program)
                ? budget.compile(program, memory, watch)
                : new Streamed(program, memory, budget, workers());
    }

    private Workers workers() {
        return new Workers(asked.threads(), watch);
    }

    /** Moves to the CPU for good, or throws the failure if the device was asked for by name. */
    void recoverFrom(BackendException failure) {
        requireAuto(failure);
        try {
            close();
        } catch (BackendException e) {
            failure.addSuppressed(e);
        }
        current = insteadOfDevice(failure);
    }

    private void requireAuto(BackendException failure) {
        if (!asked.is(Backend.AUTO)) {
            throw failure;
        }
    }

    private Compiled insteadOfDevice(BackendException failure) {
        String why = String.valueOf(failure.getMessage());
        say(Level.WARN, "Using the CPU, since " + why);
        return new Compiled(Choice.cpu(asked, why, false), onCpu(Shape.MAX_LENGTH), null);
    }

    private static void say(Level level, String message) {
        if (SAID.size() >= MOST_SAID) {
            SAID.clear();
        }
        LOG.atLevel(level != Level.DEBUG && SAID.add(message) ? level : Level.DEBUG)
                .log("{}", message);
    }

    Choice choice() {
        return current.choice;
    }

    Executable executable() {
        return current.executable;
    }

    /** Where a run on inputs of these sizes belongs. */
    Executable forRun(Sizes sizes) {
        Compiled compiled = current;
        for (Buffer input : program.inputs()) {
            if (sizes.length(input) >= compiled.choice.cpuLength()) {
                return compiled.executable;
            }
        }
        return Objects.requireNonNullElse(compiled.forShortRuns, compiled.executable);
    }

    @Override
    public void close() {
        try (Executable _ = current.forShortRuns) {
            current.executable.close();
        }
    }
}
