package io.winnow.tornado;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.kernel.DoubleNetworks;
import io.winnow.kernel.FloatNetworks;
import io.winnow.kernel.IntNetworks;
import io.winnow.kernel.LongNetworks;
import io.winnow.tasks.DoubleGroupSort;
import io.winnow.tasks.FloatGroupSort;
import io.winnow.tasks.IntGroupSort;
import io.winnow.tasks.LongGroupSort;
import io.winnow.tornado.runtime.Drivers;
import io.winnow.tornado.runtime.workaround.DeviceThread;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** The helpers for a user's own kernels, in a plain task graph. A tolerance of 0 lets the zeros tie. */
public class KernelHelpersTest {
    private static final Backend BACKEND = Backend.named(System.getProperty("winnow.test.backend", "cpu"));

    /** Past 100 values a selection changes its method. */
    private static final int MOST = 120;

    private static final int ROWS = 640;
    private static final int GROUP = 32;

    // A row of output holds the two sorts, and then these.
    private static final int MEDIAN = 2 * MOST;
    private static final int MEDIAN_OF_25 = MEDIAN + 1;
    private static final int KTH = MEDIAN + 2;
    private static final int PITCH = MEDIAN + 3;

    private static final double[] SPECIAL = {
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0, -0.0, Float.MIN_VALUE, -Float.MAX_VALUE
    };

    /** The tests hold the values of every type as doubles. */
    enum Type {
        INT,
        LONG,
        FLOAT,
        DOUBLE;

        TornadoNativeArray allocate(int length) {
            return switch (this) {
                case INT -> new IntArray(length);
                case LONG -> new LongArray(length);
                case FLOAT -> new FloatArray(length);
                case DOUBLE -> new DoubleArray(length);
            };
        }

        /** Successive rows have from no NaN to nearly all. */
        TornadoNativeArray random(int rows, int length) {
            SplittableRandom random = new SplittableRandom(length);
            TornadoNativeArray array = allocate(rows * length);
            for (int i = 0; i < array.getSize(); i++) {
                double number =
                        random.nextInt(5) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : random.nextDouble(-1, 1);
                double value = random.nextInt(7) < i / length % 7 ? Double.NaN : number;
                switch (this) {
                    case INT -> ((IntArray) array).set(i, (int) (number * Integer.MAX_VALUE));
                    case LONG -> ((LongArray) array).set(i, (long) (number * Long.MAX_VALUE));
                    case FLOAT -> ((FloatArray) array).set(i, (float) value);
                    case DOUBLE -> ((DoubleArray) array).set(i, value);
                }
            }
            return array;
        }
    }

    public static void onInts(KernelContext context, IntArray in, IntArray lengths, IntArray out) {
        int row = context.globalIdx;
        int length = lengths.get(row);
        int[] merged = new int[MOST];
        int[] transposed = new int[MOST];
        for (int i = 0; i < MOST; i++) {
            merged[i] = in.get(row * MOST + i);
            transposed[i] = in.get(row * MOST + i);
        }
        out.set(row * PITCH + MEDIAN, IntNetworks.median(merged, length));
        out.set(row * PITCH + MEDIAN_OF_25, IntNetworks.median(merged, 25));
        out.set(row * PITCH + KTH, IntNetworks.kth(merged, length, row % length));
        IntNetworks.sort(merged, length);
        IntNetworks.transpositionSort(transposed, length);
        for (int i = 0; i < MOST; i++) {
            out.set(row * PITCH + i, merged[i]);
            out.set(row * PITCH + MOST + i, transposed[i]);
        }
    }

    public static void acrossInts(KernelContext context, IntArray in, IntArray sizes, IntArray out) {
        int i = context.globalIdx;
        out.set(i, IntGroupSort.sort(context, in.get(i), sizes.get(context.groupIdx)));
    }

    public static void onLongs(KernelContext context, LongArray in, IntArray lengths, LongArray out) {
        int row = context.globalIdx;
        int length = lengths.get(row);
        long[] merged = new long[MOST];
        long[] transposed = new long[MOST];
        for (int i = 0; i < MOST; i++) {
            merged[i] = in.get(row * MOST + i);
            transposed[i] = in.get(row * MOST + i);
        }
        out.set(row * PITCH + MEDIAN, LongNetworks.median(merged, length));
        out.set(row * PITCH + MEDIAN_OF_25, LongNetworks.median(merged, 25));
        out.set(row * PITCH + KTH, LongNetworks.kth(merged, length, row % length));
        LongNetworks.sort(merged, length);
        LongNetworks.transpositionSort(transposed, length);
        for (int i = 0; i < MOST; i++) {
            out.set(row * PITCH + i, merged[i]);
            out.set(row * PITCH + MOST + i, transposed[i]);
        }
    }

    public static void acrossLongs(KernelContext context, LongArray in, IntArray sizes, LongArray out) {
        int i = context.globalIdx;
        out.set(i, LongGroupSort.sort(context, in.get(i), sizes.get(context.groupIdx)));
    }

    public static void onFloats(KernelContext context, FloatArray in, IntArray lengths, FloatArray out) {
        int row = context.globalIdx;
        int length = lengths.get(row);
        float[] merged = new float[MOST];
        float[] transposed = new float[MOST];
        for (int i = 0; i < MOST; i++) {
            merged[i] = in.get(row * MOST + i);
            transposed[i] = in.get(row * MOST + i);
        }
        out.set(row * PITCH + MEDIAN, FloatNetworks.median(merged, length));
        out.set(row * PITCH + MEDIAN_OF_25, FloatNetworks.median(merged, 25));
        out.set(row * PITCH + KTH, FloatNetworks.kth(merged, length, row % length));
        FloatNetworks.sort(merged, length);
        FloatNetworks.transpositionSort(transposed, length);
        for (int i = 0; i < MOST; i++) {
            out.set(row * PITCH + i, merged[i]);
            out.set(row * PITCH + MOST + i, transposed[i]);
        }
    }

    public static void acrossFloats(KernelContext context, FloatArray in, IntArray sizes, FloatArray out) {
        int i = context.globalIdx;
        out.set(i, FloatGroupSort.sort(context, in.get(i), sizes.get(context.groupIdx)));
    }

    public static void onDoubles(KernelContext context, DoubleArray in, IntArray lengths, DoubleArray out) {
        int row = context.globalIdx;
        int length = lengths.get(row);
        double[] merged = new double[MOST];
        double[] transposed = new double[MOST];
        for (int i = 0; i < MOST; i++) {
            merged[i] = in.get(row * MOST + i);
            transposed[i] = in.get(row * MOST + i);
        }
        out.set(row * PITCH + MEDIAN, DoubleNetworks.median(merged, length));
        out.set(row * PITCH + MEDIAN_OF_25, DoubleNetworks.median(merged, 25));
        out.set(row * PITCH + KTH, DoubleNetworks.kth(merged, length, row % length));
        DoubleNetworks.sort(merged, length);
        DoubleNetworks.transpositionSort(transposed, length);
        for (int i = 0; i < MOST; i++) {
            out.set(row * PITCH + i, merged[i]);
            out.set(row * PITCH + MOST + i, transposed[i]);
        }
    }

    public static void acrossDoubles(KernelContext context, DoubleArray in, IntArray sizes, DoubleArray out) {
        int i = context.globalIdx;
        out.set(i, DoubleGroupSort.sort(context, in.get(i), sizes.get(context.groupIdx)));
    }

    /** TornadoVM unrolls loops of constant length, so this compiles to other code than a length from an array. */
    public static void ofFixedLength(FloatArray in, FloatArray out, int length) {
        for (@Parallel int row = 0; row < ROWS; row++) {
            float[] merged = new float[MOST];
            float[] transposed = new float[MOST];
            for (int i = 0; i < length; i++) {
                merged[i] = in.get(row * MOST + i);
                transposed[i] = in.get(row * MOST + i);
            }
            out.set(row * PITCH + MEDIAN, FloatNetworks.median(merged, length));
            out.set(row * PITCH + KTH, FloatNetworks.kth(merged, length, row % length));
            FloatNetworks.sort(merged, length);
            FloatNetworks.transpositionSort(transposed, length);
            for (int i = 0; i < length; i++) {
                out.set(row * PITCH + i, merged[i]);
                out.set(row * PITCH + MOST + i, transposed[i]);
            }
        }
    }

    /** Each group sorts two runs of its size in turn. */
    public static void acrossTwice(KernelContext context, FloatArray in, FloatArray out, int size) {
        for (int i = context.globalIdx; i < in.getSize(); i += context.globalGroupSizeX) {
            out.set(i, FloatGroupSort.sort(context, in.get(i), size));
        }
    }

    @BeforeEach
    void needsADevice() {
        assumeTrue(!BACKEND.equals(Backend.CPU), "these tests need a TornadoVM device, and the backend is cpu");
    }

    @ParameterizedTest
    @EnumSource
    void aPrivateArrayOfAnyLengthThatTheKernelReads(Type type) {
        int[] each = IntStream.range(0, ROWS).map(row -> row % MOST + 1).toArray();
        IntArray lengths = IntArray.fromArray(each);
        TornadoNativeArray in = type.random(ROWS, MOST);
        TornadoNativeArray out = type.allocate(ROWS * PITCH);
        KernelContext context = new KernelContext();
        double[] results = run(ROWS, GROUP, out, graph -> {
            graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, in, lengths);
            return switch (type) {
                case INT -> graph.task("t", KernelHelpersTest::onInts, context, (IntArray) in, lengths, (IntArray) out);
                case LONG ->
                    graph.task("t", KernelHelpersTest::onLongs, context, (LongArray) in, lengths, (LongArray) out);
                case FLOAT ->
                    graph.task("t", KernelHelpersTest::onFloats, context, (FloatArray) in, lengths, (FloatArray) out);
                case DOUBLE ->
                    graph.task(
                            "t", KernelHelpersTest::onDoubles, context, (DoubleArray) in, lengths, (DoubleArray) out);
            };
        });
        double[] values = doubles(in);
        for (int row = 0; row < ROWS; row++) {
            checkRow(values, results, row, each[row]);
            assertEquals(sorted(values, row * MOST, 25)[12], results[row * PITCH + MEDIAN_OF_25], 0, "row " + row);
            checkUnchanged(values, row * MOST + each[row], results, row * PITCH + each[row], MOST - each[row]);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 9, 25, 100, MOST})
    void aPrivateArrayWhoseLengthIsCompiledIn(int length) {
        FloatArray in = (FloatArray) Type.FLOAT.random(ROWS, MOST);
        FloatArray out = new FloatArray(ROWS * PITCH);
        double[] results = run(
                ROWS,
                GROUP,
                out,
                graph -> graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, in)
                        .task("t", KernelHelpersTest::ofFixedLength, in, out, length));
        double[] values = doubles(in);
        IntStream.range(0, ROWS).forEach(row -> checkRow(values, results, row, length));
    }

    @ParameterizedTest
    @EnumSource
    void aGroupOfAnySizeThatTheKernelReads(Type type) {
        // No GPU has groups of over 1,024 threads, but PoCL does.
        int threads = BACKEND.device().gpu() ? 1024 : 4096;
        int[] each = IntStream.of(0, 1, 2, 3, 31, 32, 33, 100, 255, 256, 513, 1000, 1023, 1024, 1025, 3000, 4096)
                .map(size -> Math.min(size, threads))
                .toArray();
        IntArray sizes = IntArray.fromArray(each);
        TornadoNativeArray in = type.random(each.length, threads);
        TornadoNativeArray out = type.allocate(in.getSize());
        KernelContext context = new KernelContext();
        double[] results = run(in.getSize(), threads, out, graph -> {
            graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, in, sizes);
            return switch (type) {
                case INT ->
                    graph.task("t", KernelHelpersTest::acrossInts, context, (IntArray) in, sizes, (IntArray) out);
                case LONG ->
                    graph.task("t", KernelHelpersTest::acrossLongs, context, (LongArray) in, sizes, (LongArray) out);
                case FLOAT ->
                    graph.task("t", KernelHelpersTest::acrossFloats, context, (FloatArray) in, sizes, (FloatArray) out);
                case DOUBLE ->
                    graph.task(
                            "t", KernelHelpersTest::acrossDoubles, context, (DoubleArray) in, sizes, (DoubleArray) out);
            };
        });
        double[] values = doubles(in);
        for (int group = 0; group < each.length; group++) {
            int first = group * threads;
            checkSorted(values, first, results, first, each[group]);
            checkUnchanged(values, first + each[group], results, first + each[group], threads - each[group]);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100, 256})
    void aGroupWhoseSizeIsCompiledInSortsInALoop(int size) {
        int groups = 7;
        FloatArray in = (FloatArray) Type.FLOAT.random(2 * groups, size);
        FloatArray out = new FloatArray(in.getSize());
        double[] results = run(
                groups * size,
                size,
                out,
                graph -> graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, in)
                        .task("t", KernelHelpersTest::acrossTwice, new KernelContext(), in, out, size));
        double[] values = doubles(in);
        IntStream.range(0, 2 * groups).forEach(run -> checkSorted(values, run * size, results, run * size, size));
    }

    private static void checkRow(double[] values, double[] results, int row, int length) {
        double[] expected = sorted(values, row * MOST, length);
        assertEquals(expected[length / 2], results[row * PITCH + MEDIAN], 0, "the median of row " + row);
        assertEquals(expected[row % length], results[row * PITCH + KTH], 0, "the k-th of row " + row);
        checkSorted(values, row * MOST, results, row * PITCH, length);
        checkSorted(values, row * MOST, results, row * PITCH + MOST, length);
    }

    private static void checkSorted(double[] values, int from, double[] results, int at, int length) {
        double[] expected = sorted(values, from, length);
        assertArrayEquals(expected, Arrays.copyOfRange(results, at, at + length), 0, "the order at " + at);
        assertArrayEquals(expected, sorted(results, at, length), "the signs of the zeros at " + at);
    }

    private static void checkUnchanged(double[] values, int from, double[] results, int at, int length) {
        assertArrayEquals(
                Arrays.copyOfRange(values, from, from + length),
                Arrays.copyOfRange(results, at, at + length),
                "the values past the length, at " + at);
    }

    private static double[] sorted(double[] values, int from, int length) {
        return Arrays.stream(values, from, from + length).sorted().toArray();
    }

    private static double[] doubles(TornadoNativeArray array) {
        IntToDoubleFunction element = switch (array) {
            case IntArray ints -> ints::get;
            case LongArray longs -> i -> (double) longs.get(i);
            case FloatArray floats -> floats::get;
            default -> ((DoubleArray) array)::get;
        };
        return IntStream.range(0, array.getSize()).mapToDouble(element).toArray();
    }

    /** Runs a graph of one task, named t. Only a kernel that fell back to the host can write there before the download. */
    private static double[] run(int threads, int group, TornadoNativeArray out, UnaryOperator<TaskGraph> task) {
        Backend driver = BACKEND.device().backend();
        WorkerGrid grid = new WorkerGrid1D(threads);
        grid.setLocalWork(group, 1, 1);
        byte dirt = 0x55;
        out.getSegment().fill(dirt);
        double[] untouched = doubles(out);
        DeviceThread.run("the kernel failed", () -> {
            TaskGraph graph = task.apply(new TaskGraph("user")).transferToHost(DataTransferMode.UNDER_DEMAND, out);
            try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
                TornadoExecutionResult result = plan.withDevice(
                                Drivers.find(driver).orElseThrow())
                        .withGridScheduler(new GridScheduler("user.t", grid))
                        .execute();
                assertArrayEquals(untouched, doubles(out), "the kernel ran on the host");
                result.transferToHost(out);
            } catch (TornadoExecutionPlanException e) {
                throw new IllegalStateException(e);
            }
        });
        return doubles(out);
    }
}
