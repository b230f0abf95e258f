package io.winnow;

import static io.winnow.ColumnType.INT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.internal.step.Tuning;
import io.winnow.spi.Executable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** How a backend is chosen. */
class BackendTest {

    @AfterEach
    void mend() {
        FakeGpu.reset();
    }

    @Test
    void autoSendsEachRunToItsSideOfTheCrossover() {
        int crossover = Tuning.DEFAULT.crossovers().argsort();
        Flow flow = new Flow();
        Node keys = flow.input("keys", INT32, 2 * crossover);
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
        Node matrix = flow.input("keys", INT32, Shape.of(1000, 1000));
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
    void aDeviceIndexPastTheLastIsRefusedByNameAndLeavesAutoOnTheCpu() {
        assertThat(Backend.GPU.withDeviceIndex(0).device().backend()).isEqualTo(Backend.PTX);
        assertThat(Backend.AUTO.withDeviceIndex(1).withThreads(2).device().backend())
                .isEqualTo(Backend.CPU);
        assertThatThrownBy(
                        () -> Backend.PTX.withDeviceIndex(1).withMemory(1 << 20).device())
                .isInstanceOf(BackendException.class);
        assertThatThrownBy(() -> Backend.PTX.withDeviceIndex(-1)).hasMessage("the device index -1 must be at least 0");
    }

    @Test
    void autoFallsBackToTheCpuAndSaysWhy() {
        FakeGpu.compiles = false;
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
        FakeGpu.compiles = false;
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

    @Test
    void autoMovesToTheCpuWhenARunFails() {
        int[] keys = IntStream.range(0, 100_000).map(i -> i ^ 5).toArray();
        Flow flow = new Flow();
        flow.output(flow.input("keys", Column.of(keys)).sort(), Column.of(keys));
        try (Pipeline named = flow.compile(Backend.PTX);
                Pipeline auto = flow.compile(Backend.AUTO)) {
            FakeGpu.uploads = false;
            assertThatThrownBy(named::run).hasMessage("an upload failed");
            assertThat(keys).startsWith(5, 4, 7);
            auto.run();
            assertThat(auto.backend()).isEqualTo(Backend.CPU);
            assertThat(auto.explain()).contains("an upload failed");
            assertThat(keys).isEqualTo(IntStream.range(0, keys.length).toArray());
        }
    }

    @Test
    void oneLineCallsReusePipelinesAndKeepFew() {
        for (int length = 1; length <= 3 * RecentPipelines.MOST; length++) {
            Winnow.sort(new int[length], Segments.ofLength(length), Backend.PTX);
            Set<Executable> open = Set.copyOf(FakeGpu.OPEN);
            Winnow.sort(new int[5 * length], Segments.ofLength(length), Backend.PTX);
            assertThat(FakeGpu.OPEN).isEqualTo(open).hasSizeBetween(1, RecentPipelines.MOST);
        }
    }

    @Test
    void theMemoryBudgetIsASize() {
        try {
            Map.of("4096", 4096L, "512MB", 512L << 20, " 3 g", 3L << 30, "2KiB", 2048L)
                    .forEach((text, bytes) -> {
                        System.setProperty("winnow.memory", text);
                        assertThat(Backend.GPU.memory()).contains(bytes);
                    });
            assertThat(Backend.GPU.withMemory(7).memory()).contains(7L);
            for (String text : List.of("0", "-1GB", "1.5GB", "lots")) {
                System.setProperty("winnow.memory", text);
                assertThatThrownBy(Backend.GPU::memory).hasMessageContaining("budget '" + text + "'");
            }
        } finally {
            System.clearProperty("winnow.memory");
        }
    }

    /** State whose length shrinks and grows takes each run to the CPU or to the device. */
    @Test
    void carriedStateFollowsAutoAndIsNeverSilentlyLost() {
        int length = 4_000_000;
        Flow flow = new Flow();
        Node state = flow.input("state", ColumnType.INT32, length);
        Node limit = flow.input("limit", ColumnType.INT32, 1);
        flow.carry(state.plus(1).filter(state.positions().lessThan(limit)).values(), state);
        try (Pipeline pipeline = flow.compile(Backend.AUTO)) {
            pipeline.input(limit).setLong(0, 2);
            pipeline.run();
            assertThat(pipeline.profile().backend()).isEqualTo(Backend.PTX);
            pipeline.run();
            assertThat(pipeline.profile().backend()).isEqualTo(Backend.CPU);
            pipeline.input(state).reshape(Shape.of(length));
            pipeline.input(limit).setLong(0, length);
            pipeline.run();
            assertThat(pipeline.input(state).getLong(1)).isEqualTo(3);
            pipeline.run();

            FakeGpu.uploads = false;
            pipeline.input(limit).setLong(0, length);
            assertThatThrownBy(pipeline::run).isInstanceOf(BackendException.class);
        }
    }
}
