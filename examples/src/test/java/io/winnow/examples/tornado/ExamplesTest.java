package io.winnow.examples.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;

/** A plan that names no device takes TornadoVM's first, so those examples run wherever any driver is under test. */
class ExamplesTest {
    private static final Backend BACKEND = Backend.named(System.getProperty("winnow.test.backend", "cpu"));

    @Test
    void ownGraph() throws TornadoExecutionPlanException {
        assumeTrue(!BACKEND.equals(Backend.CPU), "it needs a TornadoVM device");
        assertThat(OwnGraph.run()).containsExactly(777, 778, 776, 779);
    }

    @Test
    void ownKernel() throws TornadoExecutionPlanException {
        assumeTrue(!BACKEND.equals(Backend.CPU), "it needs a TornadoVM device");
        assertThat(OwnKernel.run()).containsExactly(3, 5, 6, 6, 6, 7, 9, 10);
    }

    @Test
    void ownStage() {
        assertThat(OwnStage.run(BACKEND)).containsExactly(1, 3, 2, 0);
    }
}
