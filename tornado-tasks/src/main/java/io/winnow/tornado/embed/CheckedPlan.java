package io.winnow.tornado.embed;

import io.winnow.BackendException;
import io.winnow.tornado.runtime.Failures;
import io.winnow.tornado.runtime.workaround.ControlArray;
import io.winnow.tornado.runtime.workaround.Shutdown;
import java.util.function.Supplier;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.exceptions.TornadoInternalError;

/** The execution plan of a caller's graph, which checks Winnow's stages after every run. It runs on the caller's thread. */
public final class CheckedPlan {
    private final EmbeddedTasks tasks;
    private final TornadoExecutionPlan plan;
    private boolean closed;

    CheckedPlan(EmbeddedTasks tasks, TornadoExecutionPlan plan) {
        this.tasks = tasks;
        this.plan = plan;
    }

    public TornadoExecutionResult execute() {
        if (closed) {
            throw new IllegalStateException("the plan is closed");
        }
        TornadoExecutionResult result = call(() -> ControlArray.execute(plan));
        tasks.check();
        return result;
    }

    public void close() {
        if (!closed) {
            closed = true;
            Shutdown.unlessBegun(() -> call(this::free));
        }
    }

    private TornadoExecutionPlan free() {
        try {
            plan.close();
            return plan;
        } catch (TornadoExecutionPlanException e) {
            throw new BackendException("the device's memory was not freed", e);
        }
    }

    private static <T> T call(Supplier<T> work) {
        try {
            return Shutdown.delayedBy(work);
        } catch (RuntimeException | TornadoInternalError | AssertionError e) {
            throw Failures.ofCallersGraph(e);
        }
    }
}
