package io.winnow;

import static io.winnow.ColumnType.INT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.cpu.CpuExecutable;
import io.winnow.cpu.Workers;
import io.winnow.spi.Accelerators;
import io.winnow.spi.Block;
import io.winnow.spi.Buffer;
import io.winnow.spi.Elements;
import io.winnow.spi.Executable;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Program;
import io.winnow.spi.Tuning;
import io.winnow.spi.Watch;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How a backend is chosen. The tests of this module run with {@link FailingGpu} as their only accelerator. */
class BackendTest {

    /** A GPU behind the ptx driver, for which nothing compiles but flows whose input is named "works". */
    public static final class FailingGpu implements Accelerators {
        public FailingGpu() {}

        @Override
        public Device probe(Backend driver) {
            boolean there = driver.equals(Backend.PTX);
            return new Device(driver, there, there, there ? "a failing GPU" : "no such driver here");
        }

        @Override
        public long freeBytes(Backend driver) {
            return Long.MAX_VALUE;
        }

        @Override
        public long neededBytes(Backend driver, Program program) {
            return program.ports().stream().mapToLong(Buffer::byteSize).sum();
        }

        @Override
        public Executable compile(
                Backend driver, Program program, Map<Buffer, Block> memory, long spareBytes, Watch watch) {
            if (!program.inputs().getFirst().name().equals("works")) {
                throw new BackendException("a kernel did not compile");
            }
            return new OwnMemory(program, memory);
        }
    }

    /** Does a program's work on the CPU, but sees and shows only what is uploaded and downloaded. */
    private static final class OwnMemory implements Executable {
        private final Map<Buffer, Block> host;
        private final Map<Buffer, MemorySegment> device = new HashMap<>();
        private final Executable cpu;

        OwnMemory(Program program, Map<Buffer, Block> host) {
            this.host = host;
            host.keySet()
                    .forEach(port ->
                            device.put(port, Elements.onHeap(port.capacity().length(), port.width())));
            cpu = new CpuExecutable(program, device, Shape.MAX_LENGTH, new Workers(1, new Watch()));
        }

        @Override
        public List<Stage> stages() {
            return cpu.stages();
        }

        @Override
        public int upload(Buffer input, int length) {
            Elements.copy(host.get(input).data(), 0, device.get(input), 0, length, input.width());
            return length;
        }

        @Override
        public void download(Buffer output, int length) {
            Elements.copy(device.get(output), 0, host.get(output).data(), 0, length, output.width());
        }

        @Override
        public long scratchBytes() {
            return 0;
        }

        @Override
        public void close() {
            cpu.close();
        }
    }

    @Test
    void autoSendsEachRunToItsSideOfTheCrossover() {
        int crossover = Tuning.DEFAULT.crossovers().argsort();
        Flow flow = new Flow();
        Node keys = flow.input("works", INT32, 2 * crossover);
        Node order = flow.output(keys.argsort());
        try (Pipeline pipeline = flow.compile(Backend.AUTO)) {
            assertThat(pipeline.backend()).isEqualTo(Backend.PTX);
            assertThat(pipeline.explain()).contains("stay on the CPU");
            pipeline.input(keys)
                    .copyFrom(IntStream.range(0, 2 * crossover).map(i -> -i).toArray());
            for (int length : new int[] {3, crossover + 1, crossover - 2, 2 * crossover, 0}) {
                pipeline.input(keys).reshape(Shape.of(length));
                pipeline.run();
                assertThat(pipeline.profile().backend()).isEqualTo(length > crossover ? Backend.PTX : Backend.CPU);
                assertThat(pipeline.output(order).toIntArray())
                        .isEqualTo(IntStream.range(0, length)
                                .map(i -> length - 1 - i)
                                .toArray());
            }
        }
    }

    @Test
    void aShortRunHasRoomForResultsThatAreLongerThanItsInputs() {
        Flow flow = new Flow();
        Node matrix = flow.input("works", INT32, Shape.of(1000, 1000));
        Node rows = flow.input("rows", INT32, 1000);
        Node total = flow.output(matrix.gatherRows(rows).reduce(Reduction.SUM));
        try (Pipeline pipeline = flow.compile(Backend.AUTO)) {
            for (int count : new int[] {2, 1000}) {
                pipeline.input(matrix).copyFrom(Column.of(new int[] {3, 4}).reshape(Shape.of(1, 2)));
                pipeline.input(rows).copyFrom(new int[count]);
                pipeline.run();
                assertThat(pipeline.output(total).toLongArray()).containsExactly(7L * count);
            }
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
