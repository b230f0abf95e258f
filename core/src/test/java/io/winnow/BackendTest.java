package io.winnow;

import static io.winnow.ColumnType.INT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.Accelerators;
import io.winnow.spi.Block;
import io.winnow.spi.Buffer;
import io.winnow.spi.Executable;
import io.winnow.spi.Program;
import io.winnow.spi.Tuning;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How a backend is chosen. The tests of this module run with {@link FailingGpu} as their only accelerator. */
class BackendTest {

    /** A GPU behind the ptx driver, for which nothing compiles. */
    public static final class FailingGpu implements Accelerators {
        public FailingGpu() {}

        @Override
        public Device probe(Backend driver) {
            boolean there = driver.equals(Backend.PTX);
            return new Device(driver, there, there, there ? "a failing GPU" : "no such driver here");
        }

        @Override
        public Executable compile(Backend driver, Program program, Map<Buffer, Block> memory) {
            throw new BackendException("a kernel did not compile");
        }
    }

    @Test
    void autoFallsBackToTheCpuAndSaysWhy() {
        Flow flow = new Flow();
        Node keys = flow.input("keys", INT32, Tuning.DEFAULT.crossovers().sort());
        Node sorted = flow.output(keys.sort());
        try (Pipeline pipeline = flow.compile(Backend.AUTO)) {
            pipeline.input(keys).copyFrom(new int[] {4, 3, 2, 1});
            pipeline.run();
            assertThat(pipeline.output(sorted).toIntArray()).containsExactly(1, 2, 3, 4);
            assertThat(pipeline.backend()).isEqualTo(Backend.CPU);
            assertThat(pipeline.explain()).contains("a kernel did not compile");
        }
        try (Pipeline pipeline = flow.compileForOneRun(Backend.AUTO)) {
            assertThat(pipeline.explain()).contains("too little work");
        }
    }

    @Test
    void aNamedBackendNeverFallsBack() {
        int[] keys = {4, 3, 2, 1};
        assertThatThrownBy(() -> Winnow.sort(keys, Backend.GPU))
                .isInstanceOf(BackendException.class)
                .hasMessage("a kernel did not compile");
        assertThatThrownBy(() -> Winnow.sort(keys, Backend.CUDA))
                .isInstanceOf(BackendException.class)
                .hasMessage("the backend cuda is not available: no such driver here");
        assertThat(keys).containsExactly(4, 3, 2, 1);
    }

    @Test
    void propertiesChooseAtLaunch() {
        try {
            System.setProperty("winnow.backend", "OpenCL");
            System.setProperty("winnow.threads", "3");
            assertThat(Backend.configured()).isEqualTo(Backend.OPENCL);
            assertThat(Backend.CPU.threads()).isEqualTo(3);
            assertThat(Backend.CPU.withThreads(5).threads()).isEqualTo(5);

            System.setProperty("winnow.backend", "metal");
            System.setProperty("winnow.threads", "0");
            assertThatThrownBy(Backend::configured)
                    .hasMessage("unknown backend 'metal': use auto, cpu, gpu, cuda, ptx or opencl");
            assertThatThrownBy(Backend.CPU::threads).hasMessageContaining("thread count '0'");
        } finally {
            System.clearProperty("winnow.backend");
            System.clearProperty("winnow.threads");
        }
    }
}
