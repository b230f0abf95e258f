package io.winnow.tornado.runtime;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.asFloatArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.BackendException;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.RunMonitor;
import io.winnow.tornado.kernel.AnyArray;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.NativeArrays;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.move.MoveLauncher;
import io.winnow.tornado.move.MoveSlots;
import io.winnow.tornado.move.Sequence;
import io.winnow.tornado.runtime.workaround.DeviceThread;
import io.winnow.tornado.runtime.workaround.Replay;
import io.winnow.tornado.runtime.workaround.TaskBuffer;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** How passes map to TornadoVM's graphs, and each workaround that the mapping rests on. */
public class PlanTest {
    private static final Backend BACKEND = Backend.named(System.getProperty("winnow.test.backend", "cpu"));
    private static final Arena ARENA = Arena.global();
    private static final int LENGTH = 1000;

    public static void addBoth(IntArray control, IntArray a, IntArray b, IntArray out) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, a.get(i) + b.get(i));
            if (i == 0) {
                control.set(Slots.RAN, control.get(Slots.RAN) + 1);
            }
        }
    }

    public static void neverChecksIn(IntArray control, IntArray out) {
        int length = control.get(Slots.LENGTH);
        for (@Parallel int i = 0; i < length; i++) {
            out.set(i, 1);
        }
    }

    public static void takesRawBits(KernelContext context, IntArray control, FloatArray in, IntArray out) {
        out.set(context.globalIdx, Float.floatToRawIntBits(in.get(context.globalIdx)) + 1);
    }

    @BeforeEach
    void needsADevice() {
        assumeTrue(!BACKEND.equals(Backend.CPU), "these tests need a TornadoVM device, and the backend is cpu");
    }

    @Test
    void aHundredTasksWithARepeatedPassAndALateRead() {
        withPlan(plan -> {
            TornadoNativeArray input = array(LENGTH);
            TornadoNativeArray early = array(LENGTH);
            TornadoNativeArray sum = array(LENGTH);
            TornadoNativeArray out = array(LENGTH);
            Pass upload = plan.upload(input);
            Pass first = plan.pass(add(input, input, early), add(input, input, sum));
            List<Pass> middle = IntStream.range(0, 8)
                    .mapToObj(fewer -> Collections.nCopies(TaskBuffer.MOST_TASKS - fewer, add(sum, input, sum)))
                    .map(tasks -> plan.pass(tasks.toArray(Task[]::new)))
                    .toList();
            assertThat(middle.stream().mapToInt(pass -> pass.tasks().size()).sum())
                    .isEqualTo(100);
            Pass last = plan.pass(add(sum, early, out));
            plan.start();

            for (int length : new int[] {LENGTH, 3}) {
                IntStream.range(0, length).forEach(i -> ((IntArray) input).set(i, i + length));
                upload.run();
                first.runOver(length);
                middle.forEach(pass -> pass.runOver(length));
                IntStream.range(0, 3).forEach(_ -> middle.get(2).runOver(length));
                last.runOver(length);
                plan.download(out, length);
                int times = 2 + 100 + 3 * middle.get(2).tasks().size() + 2;
                assertThat(Arrays.copyOf(((IntArray) out).toHeapArray(), length))
                        .isEqualTo(IntStream.range(0, length)
                                .map(i -> (i + length) * times)
                                .toArray());
            }
            assertThat(((IntArray) early).toHeapArray())
                    .as("an intermediate, on the host")
                    .containsOnly(0);
        });
    }

    @Test
    void aPassThatRepeatsFollowsItsSlotsAndItsGrid() {
        withPlan(plan -> {
            TornadoNativeArray out = array(LENGTH);
            Pass pass = plan.pass(Sequence.task(out));
            plan.start();
            int first = 0;
            for (int length : new int[] {3, LENGTH, 4}) {
                for (int run = 0; run < Replay.RUNS_BEFORE_CAPTURE + 3; run++) {
                    pass.set(MoveSlots.FIRST, ++first).set(MoveSlots.STRIDE, 1).runOver(length);
                    assertThat(plan.download(out, length).toArray(JAVA_INT))
                            .startsWith(IntStream.range(first, first + length).toArray());
                }
            }
        });
    }

    @Test
    void aPassMaySettleOnOneGridHoweverManyRunsCameBefore() {
        for (int unsettled : new int[] {115, 260, 400}) {
            withPlan(plan -> {
                TornadoNativeArray out = array(LENGTH);
                Pass pass = plan.pass(Sequence.task(out));
                plan.start();
                for (int run = 0; run < unsettled + 10; run++) {
                    pass.set(MoveSlots.FIRST, run).runOver(run < unsettled && run % 2 == 0 ? 1 : LENGTH);
                }
                assertThat(plan.download(out, LENGTH).toArray(JAVA_INT)).containsOnly(unsettled + 9);
            });
        }
    }

    @Test
    void aKernelOnIntsGetsAFloatArraysBits() {
        withPlan(plan -> {
            FloatArray floats = FloatArray.fromElements(-0f, Float.intBitsToFloat(0xFFC12345), Float.MIN_VALUE);
            TornadoNativeArray bits = array(3);
            plan.upload(floats);
            Pass copy = plan.pass(MoveLauncher.ofWidth(Integer.BYTES).copyStrided(floats, bits));
            plan.start();
            copy.set(MoveSlots.STRIDE, 1).runOver(3);
            assertThat(plan.download(bits, 3).toArray(JAVA_INT)).containsExactly(0x80000000, 0xFFC12345, 1);
        });
    }

    public static void storesAFloatAndLoadsItsBits(KernelContext context, IntArray control, TornadoMemorySegment any) {
        AnyArray.set(any, Float.BYTES, 0, (double) control.get(Slots.COUNT), 0);
        control.set(Slots.RESULT, AnyArray.getInt(any, Integer.BYTES, 0));
        Control.checkIn(control, context.globalIdx, context.localGroupSizeX);
    }

    @Test
    void aKernelThatTakesAnArrayAsItsMemoryReadsItAsAnyType() {
        withPlan(plan -> {
            Pass pass = plan.pass(Task.of(
                    Grid.ONE_THREAD, PlanTest::storesAFloatAndLoadsItsBits, CONTEXT, CONTROL, asAnyArray(array(1))));
            plan.start();
            pass.set(Slots.COUNT, -3).run(1);
            assertThat(pass.get(Slots.RESULT)).isEqualTo(Float.floatToRawIntBits(-3));
        });
    }

    @Test
    void aKernelThatFailsToCompileIsAnErrorAndNeverRunsOnTheHost() {
        IntArray out = IntArray.fromElements(4, 3, 2, 1);

        assertThatThrownBy(() -> withPlan(plan -> {
                    plan.pass(Task.of(
                            Grid.groups(4, 4),
                            PlanTest::takesRawBits,
                            CONTEXT,
                            CONTROL,
                            asFloatArray(new FloatArray(4)),
                            asIntArray(out)));
                    plan.start();
                }))
                .isInstanceOf(BackendException.class)

                // Some drivers name the kernel, and others only what they could not do.
                .hasMessageFindingMatch("takesRawBits|unimplemented");
        assertThat(out.toHeapArray()).containsExactly(4, 3, 2, 1);
    }

    @Test
    void aKernelThatDidNotCheckInIsAnErrorAndThePlanIsNotUsedAgain() {
        withPlan(plan -> {
            TornadoNativeArray out = array(4);
            Pass pass = plan.pass(Task.of(Grid.LOOP, PlanTest::neverChecksIn, CONTROL, asIntArray(out)));
            plan.start();
            assertThatThrownBy(() -> pass.runOver(4)).hasMessageContaining("a kernel was not launched");
            assertThatThrownBy(() -> plan.download(out, 4)).hasMessageContaining("failed earlier");
        });
    }

    private static TornadoNativeArray array(int length) {
        return NativeArrays.view(new HostBuffer(ARENA, (long) length * Integer.BYTES), Integer.BYTES);
    }

    private static void withPlan(Consumer<Plan> test) {
        Backend driver = BACKEND.device().backend();
        DeviceThread.run("the plan failed", () -> {
            try (Plan plan = new Plan(Drivers.find(driver).orElseThrow(), new RunMonitor())) {
                test.accept(plan);
            }
        });
    }

    private static Task add(TornadoNativeArray a, TornadoNativeArray b, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, PlanTest::addBoth, CONTROL, asIntArray(a), asIntArray(b), asIntArray(out));
    }
}
