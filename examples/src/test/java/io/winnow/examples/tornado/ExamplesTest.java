package io.winnow.examples.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.Shape;
import io.winnow.examples.Neighbours;
import io.winnow.examples.NoisyVolume;
import io.winnow.examples.Particles;
import io.winnow.examples.Spikes;
import io.winnow.examples.Transparency;
import java.util.stream.Stream;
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

    /** Each example throws unless its result is that of a plain loop. */
    @Test
    void theWholeJobsCheckThemselves() {
        assertThat(Stream.of(
                        Transparency.run(BACKEND, 90, 160),
                        Neighbours.run(BACKEND, 9000, 300),
                        Particles.run(BACKEND, 50_000),
                        NoisyVolume.run(BACKEND, new Shape(8, 24, 32)),
                        Spikes.run(BACKEND, 3)))
                .allSatisfy(result -> assertThat(result.report().backend())
                        .isEqualTo(BACKEND.device().backend()));
    }

    @Test
    void ownStage() {
        assertThat(OwnStage.run(BACKEND)).containsExactly(1, 3, 2, 0);
    }
}
