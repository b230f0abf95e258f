package io.winnow.tasks;

import static io.winnow.Direction.DESCENDING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.UNDER_DEMAND;

import io.winnow.Backend;
import io.winnow.BackendException;
import io.winnow.Column;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.Winnow;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.HalfFloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** Stages in a caller's graph. The CPU backend, which the contract suite checks against the JDK, gives the right answers. */
class SortTasksTest {
    private static final Backend CPU = Backend.CPU;

    private final Random random = new Random(7);
    private final GridScheduler grid = new GridScheduler();
    private TaskGraph graph;
    private SortTasks stages;

    public static void negate(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, -2 * in.get(i));
        }
    }

    public static void addOne(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, in.get(i) + 1);
        }
    }

    @BeforeEach
    void start() {
        Devices.driver();
        graph = new TaskGraph("app");
        stages = SortTasks.on(graph, grid);
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 100, 20_000, 1_100_000})
    void aCallersTaskWritesFloatKeysAndTheNextReadsThemSorted(int segmentLength) {
        int length = Math.max(segmentLength, 40_000);
        Segments segments = segmentLength == length ? Segments.whole() : Segments.ofLength(segmentLength);
        FloatArray in = new FloatArray(length);
        FloatArray keys = new FloatArray(length);
        FloatArray out = new FloatArray(length);
        graph.transferToDevice(EVERY_EXECUTION, in).transferToDevice(UNDER_DEMAND, keys);
        graph.task(withGrid("write", length), SortTasksTest::negate, in, keys);
        stages.sort(keys, segments);
        graph.task(withGrid("read", length), SortTasksTest::negate, keys, out).transferToHost(EVERY_EXECUTION, out);

        Devices.withPlan(graph, grid, plan -> {
            for (int run = 0; run < 2; run++) {
                float[] expected = new float[length];
                for (int i = 0; i < length; i++) {
                    in.set(i, (float) random.nextGaussian());
                    expected[i] = 4 * in.get(i);
                }
                Winnow.sort(expected, segments, DESCENDING, CPU);
                plan.execute();
                stages.check();
                assertThat(out.toHeapArray()).isEqualTo(expected);
            }
            assertThat(keys.toHeapArray()).as("the keys on the host").isEqualTo(new float[length]);
        });
    }

    @Test
    void pairsInSegmentsWhoseOffsetsWereMadeOnTheDevice() {
        int length = 30_000;
        double[] keys = random.doubles(length)
                .map(x -> x < 0.01 ? Double.NaN : Math.rint(50 * x - 25))
                .toArray();
        long[] values = random.longs(length).toArray();
        int[] offsets = {3, 3, 4, 40, 1064, 2089, 21_000, 29_990};
        IntArray lessOne = IntArray.fromArray(
                IntStream.of(offsets).map(offset -> offset - 1).toArray());
        IntArray made = new IntArray(offsets.length);
        DoubleArray onKeys = DoubleArray.fromArray(keys);
        LongArray onValues = LongArray.fromArray(values);
        graph.transferToDevice(EVERY_EXECUTION, lessOne, onKeys, onValues).transferToDevice(UNDER_DEMAND, made);
        graph.task(withGrid("offsets", offsets.length), SortTasksTest::addOne, lessOne, made);
        stages.withOffsets(made).sortByKey(onKeys, onValues, DESCENDING);
        graph.transferToHost(EVERY_EXECUTION, onKeys, onValues);
        Winnow.sortByKey(Column.of(keys), List.of(Column.of(values)), Segments.ofOffsets(offsets), DESCENDING, CPU);

        Devices.withPlan(graph, grid, plan -> {
            lessOne.set(2, 5000);
            plan.execute();
            assertThatThrownBy(stages::check)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessage("in the stage sortByKey, its offsets decrease or are out of range");
            lessOne.set(2, offsets[2] - 1);
            plan.execute();
            stages.check();
        });
        assertThat(onKeys.toHeapArray()).isEqualTo(keys);
        assertThat(onValues.toHeapArray()).isEqualTo(values);
    }

    @Test
    void argsortThenGatherThenReduce() {
        long[] keys = random.longs(5000, -9, 9).toArray();
        int[] values = random.ints(5000).toArray();
        LongArray onKeys = LongArray.fromArray(keys);
        IntArray onValues = IntArray.fromArray(values);
        IntArray order = new IntArray(5000);
        LongArray sums = new LongArray(2);
        Segments parts = Segments.ofOffsets(0, 100, 5000);
        graph.transferToDevice(FIRST_EXECUTION, onKeys, onValues);
        stages.argsort(onKeys, order).gather(onValues, order, onValues).reduce(onValues, Reduction.SUM, sums, parts);
        graph.transferToHost(EVERY_EXECUTION, order, sums);

        assertThatThrownBy(stages::check).isInstanceOf(BackendException.class).hasMessageContaining("has not run");
        executeAndCheck();
        assertThatThrownBy(stages::check).as("a second check").isInstanceOf(BackendException.class);
        assertThat(order.toHeapArray()).isEqualTo(Winnow.argsort(keys, CPU));
        Column gathered = Winnow.gather(Column.of(values), order.toHeapArray(), CPU);
        assertThat(sums.toHeapArray())
                .isEqualTo(Winnow.reduce(gathered, Reduction.SUM, parts, CPU).toLongArray());
    }

    @Test
    void scansByHeadFlagsAndAMedian() {
        IntArray values = IntArray.fromElements(10, 9, 8, 7, 6, 5);
        ByteArray flags = ByteArray.fromArray(new byte[] {0, 0, 1, 0, 0, 1});
        LongArray before = new LongArray(6);
        IntArray least = new IntArray(6);
        IntArray medians = new IntArray(6);
        graph.transferToDevice(FIRST_EXECUTION, values, flags);
        stages.withFlags(flags).exclusiveScan(values, Reduction.SUM, before).reduce(values, Reduction.MIN, least);
        stages.rankFilter(values, Shape.of(2, 3), Window.median(3, 3), medians);
        graph.transferToHost(EVERY_EXECUTION, before, least, medians);
        executeAndCheck();
        assertThat(before.toHeapArray()).containsExactly(0, 10, 0, 8, 15, 0);
        assertThat(least.toHeapArray()).containsExactly(9, 6, 5, 0, 0, 0);
        assertThat(medians.toHeapArray()).containsExactly(9, 8, 8, 7, 7, 6);
    }

    @Test
    void anIndexOutOfRangeIsReportedAndNeverFollowed() {
        IntArray values = IntArray.fromElements(10, 20);
        IntArray indices = IntArray.fromElements(1, Integer.MAX_VALUE);
        graph.transferToDevice(FIRST_EXECUTION, values, indices);
        stages.gather(values, indices, new IntArray(2));
        assertThatThrownBy(this::executeAndCheck).hasMessage("in the stage gather, an index is out of range");
    }

    /** The caller's tasks here have no grids, and the graph must run with every stage that was let in and three tasks more. */
    @ParameterizedTest
    @ValueSource(ints = {0, 20})
    void aStageThatWouldOverflowTheTaskBufferIsRefusedAndAddsNothing(int callersTasks) {
        IntArray values = IntArray.fromElements(0, 1, 2);
        IntArray rotate = IntArray.fromElements(1, 2, 0);
        graph.transferToDevice(FIRST_EXECUTION, values, rotate);
        IntStream.range(0, callersTasks).forEach(t -> graph.task("before" + t, SortTasksTest::addOne, values, values));
        AtomicInteger added = new AtomicInteger();
        assertThatThrownBy(() -> IntStream.range(0, 100).forEach(_ -> {
                    stages.gather(values, rotate, values);
                    added.incrementAndGet();
                }))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("would overflow TornadoVM's task buffer of 4096 bytes");
        IntStream.range(0, 3).forEach(t -> graph.task("after" + t, SortTasksTest::addOne, values, values));
        graph.transferToHost(EVERY_EXECUTION, values);
        executeAndCheck();
        assertThat(added.get()).isPositive();
        assertThat(values.toHeapArray())
                .isEqualTo(IntStream.range(0, 3)
                        .map(i -> (i + added.get()) % 3 + callersTasks + 3)
                        .toArray());
    }

    @Test
    void wrongArgumentsAreRefusedAndAddNothing() {
        IntArray four = new IntArray(4);
        assertThatThrownBy(() -> stages.scan(four, Reduction.SUM, four))
                .hasMessage("scan gives 4 values of INT64, but its output holds 4 of INT32");
        assertThatThrownBy(() -> stages.sort(four, Segments.ofLength(3))).hasMessageContaining("must divide");
        assertThatThrownBy(() -> stages.sortByKey(four, new IntArray(5))).hasMessageContaining("unequal length");
        assertThatThrownBy(() -> stages.sort(new IntArray(0))).hasMessage("keys of sort must not be empty");
        assertThatThrownBy(() -> stages.sort(new HalfFloatArray(4))).hasMessageContaining("is a HalfFloatArray");
        assertThat(grid.keySet()).isEmpty();
        assertThat(graph.getArgumentsLookup()).isEmpty();
    }

    private String withGrid(String task, int items) {
        WorkerGrid workers = new WorkerGrid1D(Math.ceilDiv(items, 64) * 64);
        workers.setLocalWork(64, 1, 1);
        grid.addWorkerGrid("app." + task, workers);
        return task;
    }

    private void executeAndCheck() {
        Devices.withPlan(graph, grid, TornadoExecutionPlan::execute);
        stages.check();
    }
}
