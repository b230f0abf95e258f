package io.winnow.spark.run;

import io.winnow.Backend;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** One job on one partition. It holds at most one pipeline, and gives that up when Spark's task ends, however it ends. */
public final class Task {
    private static final Logger LOG = LoggerFactory.getLogger(Task.class);
    private static final int LEAST_DEVICE_CAPACITY = 1 << 16;

    private final Settings settings;
    private final StructType schema;
    private final Map<Metric, SQLMetric> metrics;
    private final Backend backend;
    private @Nullable Compiled current;

    /** Whether the pipeline is in a run, or threw in one. */
    private boolean suspect;

    public Task(Settings settings, StructType schema, Map<Metric, SQLMetric> metrics) {
        this.settings = settings;
        this.schema = schema;
        this.metrics = metrics;
        TaskContext context = TaskContext.get();
        ResourceInformation gpus = context.resourcesJMap().get("gpu");
        backend = settings.backendFor(
                gpus == null ? List.of() : List.of(gpus.addresses()), VisibleGpus::indexHere, context.cpus());
        context.addTaskCompletionListener((TaskCompletionListener) _ -> release());
    }

    public Settings settings() {
        return settings;
    }

    /** Of the input. */
    public StructType schema() {
        return schema;
    }

    /** For work that stays on the host. */
    public Backend cpu() {
        return Backend.CPU.withThreads(backend.threads());
    }

    /** Room for so many elements. For a device it is a power of two, so that other tasks can use the same pipeline. */
    public int capacity(int length) {
        return backend.equals(cpu()) ? length : Integer.highestOneBit(2 * Math.max(length, LEAST_DEVICE_CAPACITY) - 1);
    }

    /** The pipeline of a flow, in place of any other that this task has. Equal keys must mean equal flows. */
    public Compiled pipeline(Object flowKey, Supplier<Compiled.Wiring> flow) {
        Object key = List.of(flowKey, backend);
        if (current == null || !current.key().equals(key)) {
            release();
            current = IdlePipelines.take(key).orElseGet(() -> compile(key, flow.get()));
        }
        return current;
    }

    private Compiled compile(Object key, Compiled.Wiring wiring) {
        long start = System.nanoTime();
        Compiled compiled = new Compiled(key, wiring, wiring.flow().compile(backend));
        count(Metric.COMPILED, 1);
        timeSince(Metric.COMPILE_TIME, start);
        LOG.atLevel(compiled.isOnDevice() ? Level.INFO : Level.DEBUG)
                .log(() -> "Compiled for "
                        + compiled.pipeline().explain().lines().findFirst().orElseThrow());
        return compiled;
    }

    public void run(Compiled compiled) {
        long start = System.nanoTime();
        suspect = true;
        compiled.pipeline().run();
        suspect = false;
        timeSince(Metric.RUN_TIME, start);
        // A device's pipeline may leave a short run to the CPU. Only its profile tells, and that takes a while to make.
        boolean ranOnDevice = compiled.isOnDevice()
                && !compiled.pipeline().profile().backend().equals(Backend.CPU);
        count(ranOnDevice ? Metric.DEVICE_RUNS : Metric.CPU_RUNS, 1);
    }

    /** Closes the pipeline, or leaves a sound one on a device to the executor's next task. */
    public void release() {
        Compiled released = current;
        current = null;
        if (released != null && released.isOnDevice() && !suspect && settings.keepMillis() > 0) {
            IdlePipelines.keep(released, settings.keepMillis());
        } else if (released != null) {
            released.pipeline().close();
        }
    }

    public void count(Metric metric, long more) {
        Objects.requireNonNull(metrics.get(metric)).add(more);
    }

    public void timeSince(Metric metric, long startNanos) {
        count(metric, System.nanoTime() - startNanos);
    }
}
