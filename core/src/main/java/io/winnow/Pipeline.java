package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.cpu.CpuExecutable;
import io.winnow.spi.Buffer;
import io.winnow.spi.Executable;
import io.winnow.spi.Program;
import io.winnow.spi.Sizes;
import io.winnow.spi.Step;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * A {@link Flow} compiled for a backend. It runs many times, on any lengths up to the capacities, without compiling
 * again. On a GPU an input is uploaded only after it was written, an output is downloaded when it is first read, and
 * intermediates never leave the device.
 *
 * <p>A pipeline serves one run at a time, so threads that work at once each compile their own.
 */
public final class Pipeline implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

    private final Program program;
    private final Map<Node, Buffer> inputs;
    private final Map<Node, Value> outputs;
    private final Ports ports;
    private final Choice choice;
    private final Executable executable;

    /** For the runs that {@code auto} keeps from a GPU. */
    private final @Nullable Executable forShortRuns;

    private final Sizes sizes;
    private final Ledger ledger;
    private boolean ranOnCpu;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile boolean hasResults;
    private volatile boolean closed;

    private record Compiled(Choice choice, Executable executable) {}

    Pipeline(
            Program program,
            Map<Node, Buffer> inputs,
            Map<Node, Value> outputs,
            Map<Buffer, Column> bound,
            Backend backend,
            boolean oneOff) {
        this.program = program;
        this.inputs = inputs;
        this.outputs = outputs;
        this.sizes = new Sizes(program.bufferCount());
        this.ledger = new Ledger(program);
        Choice first = Choice.of(backend, program, oneOff);

        this.ports = new Ports(program, bound, first.onCpu());
        try {
            Executable small = first.cpuLength() == 0 ? null : onCpu(program, ports, first.cpuLength(), backend);
            Compiled compiled = compile(first, backend, program, ports);
            this.choice = compiled.choice;
            this.executable = compiled.executable;
            this.forShortRuns = choice.onCpu() ? null : small;
        } catch (RuntimeException | Error e) {
            ports.close();
            throw e;
        }
        for (Value output : outputs.values()) {
            if (output.valid() != null) {
                ports.column(output.data()).withValidity(ports.column(output.valid()));
            }
        }
        LOG.atLevel(backend.is(Backend.AUTO) && !oneOff ? Level.INFO : Level.DEBUG)
                .log("Compiled for {}", choice);
    }

    private static Compiled compile(Choice choice, Backend asked, Program program, Ports ports) {
        if (choice.onCpu()) {
            return new Compiled(choice, onCpu(program, ports, Shape.MAX_LENGTH, asked));
        }
        try {
            Backend driver = choice.device().backend();
            return new Compiled(
                    choice,
                    Devices.accelerators().compile(driver, program, ports.staging(c -> requireNonNull(c.block()))));
        } catch (BackendException e) {
            if (!asked.is(Backend.AUTO)) {
                throw e;
            }
            LOG.warn("Using the CPU, since {}", e.getMessage());
            return compile(Choice.cpu(asked, e.toString()), asked, program, ports);
        }
    }

    private static Executable onCpu(Program program, Ports ports, int longestInput, Backend asked) {
        return new CpuExecutable(program, ports.staging(Column::rawMemory), longestInput, asked.threads());
    }

    /** The column that an input is read from, at first zeros of its full capacity. Fill it, or copy to it. */
    public Column input(Node node) {
        requireOpen();
        Buffer buffer = inputs.get(node);
        if (buffer == null) {
            throw new IllegalArgumentException("the node " + node + " is not an input of this pipeline");
        }
        return ports.column(buffer);
    }

    /**
     * The column that holds an output of the last run. Unless it is the caller's own, the next run overwrites it and
     * {@link #close()} closes it.
     */
    public Column output(Node node) {
        requireOpen();
        Value value = outputs.get(node);
        if (value == null) {
            throw new IllegalArgumentException(
                    "the node " + node + " is not an output of this pipeline: mark it with Flow.output");
        }
        if (!hasResults) {
            throw new IllegalStateException("there is no output until run() has succeeded");
        }
        return ports.column(value.data());
    }

    /**
     * Runs the flow on the inputs as they are now, and waits for it. If it throws, the caller's columns are as they
     * were.
     *
     * @throws IllegalArgumentException if lengths, offsets or indices break a rule; the pipeline can run again
     * @throws IllegalStateException if it or one of its columns is closed, or another thread is running it
     * @throws BackendException if the device fails; the pipeline cannot run on it again
     */
    public void run() {
        if (!lock.tryLock()) {
            throw new IllegalStateException("another thread is using this pipeline: compile one for each thread");
        }
        try {
            requireOpen();
            hasResults = false;
            checkSizes();
            runOn(forShortRuns != null && isShort() ? forShortRuns : executable);
            hasResults = true;
        } finally {
            if (!hasResults) {
                ports.outputs().forEach(Port::withhold);
            }
            lock.unlock();
        }
    }

    private boolean isShort() {
        for (Buffer input : program.inputs()) {
            if (sizes.length(input) >= choice.cpuLength()) {
                return false;
            }
        }
        return true;
    }

    private void runOn(Executable chosen) {
        ranOnCpu = chosen instanceof CpuExecutable;
        ledger.clear();
        for (Port port : ports.inputs()) {
            long start = System.nanoTime();
            ledger.moved(port.buffer(), ranOnCpu ? port.stage() : port.upload(chosen), start);
        }
        for (int i = 0; i < program.steps().size(); i++) {
            long start = System.nanoTime();
            program.steps().get(i).size(sizes);
            chosen.stages().get(i).action().accept(sizes);
            ledger.ran(i, start);
        }
        ports.outputs().forEach(port -> publish(port, chosen));
    }

    /** Checks all that follows from the inputs' shapes, before any work is done. */
    private void checkSizes() {
        sizes.clear();
        ports.inputs().forEach(port -> sizes.set(port.buffer(), port.inputShape()));
        ports.outputs().forEach(Port::prepare);
        for (Step step : program.steps()) {
            if (step.reads().stream().allMatch(sizes::knows)) {
                step.size(sizes);
            }
        }
    }

    private void publish(Port port, Executable from) {
        Shape shape = sizes.of(port.buffer());
        port.publish(shape, () -> {
            lock.lock();
            try {
                requireOpen();
                long start = System.nanoTime();
                int copied = port.download(from, shape.length());
                ledger.moved(port.buffer(), ranOnCpu ? copied : shape.length(), start);
            } finally {
                lock.unlock();
            }
        });
    }

    /** What this was compiled for: {@code CPU}, {@code CUDA}, {@code PTX} or {@code OPENCL}. */
    public Backend backend() {
        return choice.device().backend();
    }

    /** The backend, the reason for it, and each step's algorithm, for people to read. The wording may change. */
    public String explain() {
        StringBuilder text = new StringBuilder("backend: " + choice + "\n");
        for (int i = 0; i < program.steps().size(); i++) {
            String what = Ledger.name(program.steps().get(i));
            text.append("%3d. %s: %s\n"
                    .formatted(i + 1, what, executable.stages().get(i).method()));
        }
        return text.toString();
    }

    /**
     * The time and the bytes of each step of the last run. An output's download is there once the output has been read.
     *
     * @throws IllegalStateException if the last run failed, or there has been none
     */
    public Profile profile() {
        lock.lock();
        try {
            if (!hasResults) {
                throw new IllegalStateException("there is no profile until run() has succeeded");
            }
            return ledger.profile(ranOnCpu ? Backend.CPU : backend(), sizes, executable.scratchBytes());
        } finally {
            lock.unlock();
        }
    }

    /** Frees the device's memory and the pipeline's own columns, after waiting for any run to end. */
    @Override
    public void close() {
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                try (forShortRuns) {
                    executable.close();
                } finally {
                    ports.close();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the pipeline is closed");
        }
    }
}
