package io.winnow.tornado.runtime.workaround;

import io.winnow.BackendException;
import io.winnow.tornado.launch.Pass;
import java.util.function.Supplier;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;

/**
 * Compiles a pass by running it on no elements. A plan that has been precompiled would refuse to run once any other plan on
 * the device had been closed.
 */
public final class DryRun {
    private DryRun() {}

    /**
     * Running a graph hides why a kernel did not compile. So after a failure this precompiles a plan that holds the pass
     * {@code alone}, which throws the reason.
     */
    public static void compile(Pass pass, Supplier<TornadoExecutionPlan> alone) {
        try {
            pass.run(new int[pass.tasks().size()]);
        } catch (BackendException failure) {
            try (TornadoExecutionPlan plan = alone.get()) {
                plan.withPreCompilation();
            } catch (TornadoExecutionPlanException e) {
                throw new BackendException("the device's memory was not freed", e);
            }
            throw failure;
        }
    }
}
