package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.cpu.CpuExecutable;
import io.winnow.internal.plan.Lineage;
import io.winnow.internal.plan.Value;
import io.winnow.internal.run.DeviceChoice;
import io.winnow.internal.run.Engine;
import io.winnow.internal.run.RunTimings;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Checks;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.RunMonitor;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.spi.Executable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Flow} compiled for a backend. It runs many times, on any lengths up to the capacities, without compiling
 * again. On a GPU an input is uploaded only after it was written, an output is downloaded when it is first read, and
 * intermediates never leave the device.
 *
 * <p>A pipeline serves one run at a time, so threads that work at once each compile their own.
 */
public final class Pipeline implements AutoCloseable {
    private final Program program;
    private final Map<Node, Value> inputs;
    private final Map<Node, Value> outputs;
    private final Lineage<Node> lineage;
    private final Ports ports;
    private final Carries carries;
    private final Engine engine;
    private final RunMonitor monitor = new RunMonitor();
    private final Sizes sizes;
    private final RunTimings timings;
    private boolean ranOnCpu;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile boolean hasResults;
    private volatile boolean closed;

    private final AtomicReference<@Nullable StartedRun> started = new AtomicReference<>();

    Pipeline(
            Program program,
            Map<Node, Value> inputs,
            Map<Node, Value> outputs,
            Lineage<Node> lineage,
            Ports.Bindings bindings,
            Backend backend,
            boolean oneRun) {
        this.program = program;
        this.inputs = inputs;
        this.outputs = outputs;
        this.lineage = lineage;
        this.sizes = new Sizes(program.bufferCount());
        this.timings = new RunTimings(program);
        DeviceChoice first = DeviceChoice.of(backend, program, oneRun);

        this.ports = new Ports(program, bindings, first.onCpu());
        this.carries = new Carries(program, ports, lock);
        try {
            this.engine = new Engine(program, ports.memory(), backend, first, monitor);
        } catch (RuntimeException | Error e) {
            ports.close();
            throw e;
        }
        for (Value value : Stream.concat(inputs.values().stream(), outputs.values().stream())
                .toList()) {
            Buffer valid = value.valid();
            if (valid != null) {
                Column mask = ports.column(valid);
                if (!bindings.callers().containsKey(valid)) {
                    mask.fillTrue();
                }
                ports.column(value.data()).withValidity(mask);
            }
        }
    }

    /** The column that an input is read from, at first zeros of its full capacity. Fill it, or copy to it. */
    public Column input(Node node) {
        requireOpen();
        Value value = inputs.get(node);
        if (value == null) {
            throw new IllegalArgumentException("the node " + node + " is not an input of this pipeline");
        }
        return ports.column(value.data());
    }

    /**
     * The column that holds an output of the last run. Unless it is the caller's own, the next run overwrites it and
     * {@link #close()} closes it.
     */
    public Column output(Node node) {
        requireOpen();
        requireNotStarted("output");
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
     * Runs the flow on the inputs as they are now, and waits for it. If it fails, the caller's columns are as they were.
     * Under {@code AUTO}, a run whose device fails is done again on the CPU, where the pipeline then stays.
     *
     * <p>Interrupting the thread cancels the run, and the thread stays interrupted. A column that was being sorted in
     * place then holds the same values in some order, and the caller's other output columns may be partly written.
     *
     * @throws IllegalArgumentException if lengths, offsets, indices or ranks break a rule; the pipeline can run again
     * @throws ArithmeticException if an integer is divided by 0; the pipeline can run again
     * @throws java.util.concurrent.CancellationException if it was cancelled; the pipeline can run again
     * @throws IllegalStateException if it or one of its columns is closed, or another thread is running it
     * @throws BackendException if a device that was asked for by name fails; the pipeline cannot run again
     */
    public void run() {
        run(_ -> {});
    }

    /**
     * As {@link #run()}, and tells a listener roughly what share of the work is done. It is called on this thread, with
     * rising values, and with 1 once the run has succeeded. If it throws before then, the run stops as if cancelled.
     */
    public void run(DoubleConsumer progress) {
        requireNonNull(progress, "progress");
        requireNotStarted("run");
        run(progress, false);
    }

    /**
     * Begins a run on another thread, and returns at once. Until {@link #await} has returned, writing one of the pipeline's inputs throws, and
     * so does any use of its outputs. The run also brings the outputs to the host, except those that are {@linkplain Flow#carry carried}.
     *
     * <p>For a stream of frames, compile the flow twice and use the two pipelines in turn. One frame is then filled and uploaded while the
     * one before is computed and downloaded.
     *
     * @throws IllegalStateException if a run was started and has not been awaited, or uses one of this pipeline's columns in a way that conflicts
     */
    public void start() {
        requireNotInRun();
        synchronized (started) {
            requireOpen();
            requireNotStarted("start");
            Map<Port, Boolean> writes = new HashMap<>();
            ports.inputs().forEach(port -> writes.put(port, carries.writes(port)));
            ports.outputs().forEach(port -> writes.put(port, true));
            started.set(new StartedRun(writes, () -> run(_ -> {}, true)));
        }
    }

    /**
     * Waits for the run that {@link #start} began, and throws what {@link #run()} would have. Interrupting this thread cancels the run. It does
     * nothing if no run was started.
     */
    public void await() {
        requireNotInRun();
        StartedRun run = started.get();
        if (run != null) {
            run.join();
            started.compareAndSet(run, null);
            run.rethrow();
        }
    }

    private void run(DoubleConsumer progress, boolean wasStarted) {
        requireNotInRun();
        if (!lock.tryLock()) {
            throw new IllegalStateException("another thread is using this pipeline: compile one for each thread");
        }
        try {
            requireOpen();
            hasResults = false;
            monitor.start(progress);
            try {
                attempt(wasStarted);
            } catch (BackendException e) {
                // The listener or a stage of the caller's may have thrown it, for some other pipeline.
                if (ranOnCpu || monitor.isStopping() || carries.areOnlyOnDevice()) {
                    throw e;
                }
                engine.recoverFrom(e);
                attempt(wasStarted);
            }
            carries.publish(engine.forRun(sizes), ranOnCpu, sizes);
            hasResults = true;
        } finally {
            monitor.end();
            if (!hasResults) {
                ports.outputs().forEach(Port::withhold);
            }
            lock.unlock();
        }
        progress.accept(1);
    }

    private void attempt(boolean wasStarted) {
        ranOnCpu = true;
        checkSizes();
        lineage.check(this::input);
        Executable chosen = engine.forRun(sizes);
        ranOnCpu = chosen instanceof CpuExecutable;
        Predicate<Port> isEager = port -> !port.isLazy() || (wasStarted && !carries.reads(port));
        Supplier<List<Runnable>> work = () -> {
            compute(chosen);
            return ports.outputs().stream()
                    .filter(isEager)
                    .map(port -> startDownload(port, chosen))
                    .toList();
        };
        // A column may be an input too, so none is overwritten while a download can still fail.
        (wasStarted && !ranOnCpu ? StartedRun.inTurn(work) : work.get()).forEach(Runnable::run);
        ports.outputs().forEach(port -> publish(port, isEager.test(port)));
        markOutputs();
    }

    private void compute(Executable chosen) {
        timings.clear();
        for (Port port : ports.inputs()) {
            long start = System.nanoTime();
            timings.moved(port.buffer(), ranOnCpu ? port.stage() : port.upload(chosen), start);
        }
        for (int i = 0; i < program.steps().size(); i++) {
            long start = System.nanoTime();
            Step step = program.steps().get(i);
            step.size(sizes);
            monitor.startStep(
                    i, program.steps().size(), sizes.length(step.reads().getFirst()));
            chosen.steps().get(i).action().accept(sizes);
            timings.ran(i, start);
        }
        if (!program.carries().isEmpty()) {
            carries.requireRoom(sizes);
            // From here on cancelling could leave some inputs carried to, and others not.
            monitor.end();
            long start = System.nanoTime();
            chosen.carry(sizes);
            timings.addToLastStep(start);
        }
    }

    /** Marks the ranks and the nulls in the outputs. Since one may be an input too, all levels are found first. */
    private void markOutputs() {
        Map<Buffer, Levels> levels = new HashMap<>();
        outputs.forEach((node, value) -> {
            Levels found = lineage.of(node).levelsIn(this::input);
            if (found != null) {
                levels.put(value.data(), found);
            }
        });
        for (Value value : outputs.values()) {
            Column column = ports.column(value.data()).withLevels(levels.get(value.data()));
            Column mask = maskAddedLater(value);
            if (mask != null) {
                mask.fillTrue();
            } else if (ports.isBound(value.data())) {
                column.showNullsAsNan();
            }
        }
    }

    /** The mask of an output column that the caller made nullable after binding it, which no step writes. */
    private @Nullable Column maskAddedLater(Value output) {
        return output.valid() == null ? ports.column(output.data()).validity() : null;
    }

    /** Checks all that follows from the inputs' shapes, before any work is done. */
    private void checkSizes() {
        sizes.clear();
        ports.inputs().forEach(port -> sizes.set(port.buffer(), port.inputShape()));
        for (Value input : inputs.values()) {
            Buffer data = input.data();
            Buffer valid = input.valid();
            if (valid != null) {
                Checks.sameLength(data.name(), sizes.length(data), valid.name(), sizes.length(valid));
            } else {
                ports.column(data).requireNoNulls(data.name());
            }
        }
        ports.outputs().forEach(port -> port.prepare(true));
        carries.prepare();
        for (Value output : outputs.values()) {
            Column mask = maskAddedLater(output);
            if (mask != null) {
                Buffer data = output.data();
                FlowPorts.requireWritable(
                        "the mask for " + data.name(), mask, data.capacity().length(), List.of());
            }
        }
        for (Step step : program.steps()) {
            if (step.reads().stream().allMatch(sizes::knows)) {
                step.size(sizes);
            }
        }
    }

    /** Begins to download an output, and returns what waits until it has arrived. */
    private Runnable startDownload(Port port, Executable from) {
        long start = System.nanoTime();
        int length = sizes.length(port.buffer());
        Runnable arrival = from.startDownload(port.buffer(), length);
        return () -> {
            arrival.run();
            timings.moved(port.buffer(), ranOnCpu ? 0 : length, start);
        };
    }

    private void publish(Port port, boolean isDownloaded) {
        Shape shape = sizes.of(port.buffer());
        port.column().reshape(shape);
        if (isDownloaded) {
            long start = System.nanoTime();
            timings.copied(port.buffer(), port.deliver(shape.length()), start);
            return;
        }
        port.promise(() -> {
            requireNotInRun();
            lock.lock();
            try {
                requireOpen();
                if (!hasResults) {
                    throw new IllegalStateException("there is no output until run() has succeeded");
                }
                startDownload(port, engine.forRun(sizes)).run();
                port.column().storage().downloaded();
            } finally {
                lock.unlock();
            }
        });
    }

    /** The column of an input or an output. */
    Column column(Buffer port) {
        return ports.column(port);
    }

    /** Where this runs: {@code CPU}, {@code CUDA}, {@code PTX} or {@code OPENCL}, with its device index. */
    public Backend backend() {
        return engine.choice().device().backend();
    }

    /** The backend, the reason for it, and each step's algorithm, for people to read. The wording may change. */
    public String explain() {
        StringBuilder text = new StringBuilder("backend: " + engine.choice() + "\n");
        Executable executable = engine.executable();
        for (int i = 0, number = 1; i < program.steps().size(); i++) {
            Step step = program.steps().get(i);
            if (!executable.fusion().includes(step)) {
                text.append("%3d. %s: %s\n"
                        .formatted(
                                number++,
                                executable.fusion().describe(step),
                                executable.steps().get(i).method()));
            }
        }
        return text.toString();
    }

    /**
     * The time and the bytes of each step of the last run. An output's download is there once the output has been read.
     *
     * @throws IllegalStateException if the last run failed, or there has been none
     */
    public Profile profile() {
        requireNotStarted("profile");
        lock.lock();
        try {
            if (!hasResults) {
                throw new IllegalStateException("there is no profile until run() has succeeded");
            }
            return new Profile(
                    ranOnCpu ? Backend.CPU : backend(),
                    program,
                    engine.forRun(sizes).fusion(),
                    sizes,
                    timings,
                    engine.executable().scratchBytes());
        } finally {
            lock.unlock();
        }
    }

    /** Frees the device's memory and the pipeline's own columns, after waiting for any run to end. A started run's failure is not thrown. */
    @Override
    public void close() {
        requireNotInRun();
        StartedRun run = started.getAndSet(null);
        if (run != null) {
            run.join();
        }
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                try {
                    engine.close();
                } finally {
                    ports.close();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    private void requireNotInRun() {
        if (lock.isHeldByCurrentThread()) {
            throw new IllegalStateException("a listener or a stage must not use the pipeline that is running it");
        }
    }

    private void requireNotStarted(String call) {
        if (started.get() != null) {
            throw new IllegalStateException(call + "() must wait for the run that start() began: call await() first");
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the pipeline is closed");
        }
    }
}
