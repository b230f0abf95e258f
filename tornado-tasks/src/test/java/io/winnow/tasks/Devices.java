package io.winnow.tasks;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** The device under test, named by {@code -Dwinnow.test.backend}. */
final class Devices {
    static final Backend BACKEND = Backend.named(System.getProperty("winnow.test.backend", "cpu"));

    private Devices() {}

    /** Skips the test on the CPU. */
    static Backend driver() {
        assumeTrue(!BACKEND.equals(Backend.CPU), "this test needs a TornadoVM device, and the backend is cpu");
        return BACKEND.device().backend();
    }

    /** Executes a graph as a user would, as often as the work asks. */
    static void withPlan(TaskGraph graph, GridScheduler grid, Consumer<TornadoExecutionPlan> work) {
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            work.accept(plan.withDevice(of(driver()))
                    .withGridScheduler(grid)
                    .withCompilerFlags(TornadoVMBackendType.OPENCL, "-w"));
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException(e);
        }
    }

    static TornadoDevice of(Backend driver) {
        TornadoVMBackendType type = TornadoVMBackendType.valueOf(driver.name().toUpperCase(Locale.ROOT));
        TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
        return IntStream.range(0, runtime.getNumBackends())
                .filter(i -> runtime.getBackendType(i) == type)
                .mapToObj(runtime::getBackend)
                .findFirst()
                .orElseThrow()
                .getDefaultDevice();
    }
}
