package io.winnow.tasks;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Pipeline;
import io.winnow.Segments;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** A caller's own methods in a flow, on the backend under test, the CPU included. */
class StagesTest {
    public static void weigh(FloatArray score, IntArray weight, DoubleArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            int share = 100 / weight.get(i);
            out.set(i, score.get(i) * share);
        }
    }

    public static void stepToNext(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, in.get(Math.min(i + 1, in.getSize() - 1)) - in.get(i));
            if (i < 0) {
                in.set(i, 0);
            }
        }
    }

    public static void choose(ByteArray first, LongArray a, LongArray b, LongArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, first.get(i) != 0 ? a.get(i) : b.get(i));
        }
    }

    public static void sequential(IntArray in, IntArray out) {
        for (int i = 0; i < out.getSize(); i++) {
            out.set(i, in.get(i));
        }
    }

    public static void divide(IntArray x, IntArray y, IntArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, x.get(i) / y.get(i));
        }
    }

    public static void distance(IntArray in, IntArray out) {
        stepToNext(in, out);
    }

    public static void sqrt(IntArray in, IntArray out) {
        stepToNext(in, out);
    }

    public static void lookUp(IntArray table, IntArray in, IntArray out) {
        int size = table.getSize();
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, table.get(wrapped(in.get(i), size)));
        }
    }

    private static int wrapped(int index, int size) {
        return index % size;
    }

    public static void countEach(IntArray in, IntArray out) {
        for (@Parallel int value = 0; value < out.getSize(); value++) {
            int count = 0;
            for (int i = 0; i < in.getSize(); i++) {
                count += in.get(i) == value ? 1 : 0;
            }
            out.set(value, count);
        }
    }

    public static void inTwoLoops(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, 1);
        }
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            out.set(i, in.get(i));
        }
    }

    @Test
    void sourcesAndOutputsMayHaveLengthsOfTheirOwn() {
        Flow flow = new Flow();
        Node table = flow.input("table", INT32, 3);
        Node indices = flow.input("indices", INT32, 1000);
        Node found = flow.output(Stages.withLengthOf(indices).of(StagesTest::lookUp, table, indices));
        Node counts = flow.output(Stages.withLength(5).of(StagesTest::countEach, table));
        try (Pipeline pipeline = flow.compile(Devices.BACKEND.withThreads(3))) {
            pipeline.input(table).copyFrom(new int[] {4, 1, 4});
            pipeline.input(indices).copyFrom(IntStream.range(0, 900).toArray());
            pipeline.run();
            assertThat(pipeline.output(found).toIntArray())
                    .isEqualTo(
                            IntStream.range(0, 900).map(i -> i % 3 == 1 ? 1 : 4).toArray());
            assertThat(pipeline.output(counts).toIntArray()).containsExactly(0, 1, 0, 0, 2);
            pipeline.input(table).copyFrom(new int[] {4, 1});
            assertThatThrownBy(pipeline::run).hasMessageStartingWith("lookUp(table) needs all 3 elements of table");
        }
    }

    @Test
    void theCpuSharesOutAMethodThatIsOneLoop() {
        Flow flow = new Flow();
        Node x = flow.input("x", Column.of(IntStream.range(0, 100).toArray()));
        Node split = flow.output(Stages.of(StagesTest::lookUp, x, x));
        Node whole = flow.output(Stages.of(StagesTest::inTwoLoops, x));
        try (Pipeline pipeline = flow.compile(Backend.CPU.withThreads(3))) {
            pipeline.run();
            assertThat(pipeline.explain())
                    .containsPattern("lookUp.*on all threads")
                    .containsPattern("inTwoLoops.*on one thread");
            assertThat(pipeline.output(split).toIntArray())
                    .isEqualTo(pipeline.input(x).toIntArray())
                    .isEqualTo(pipeline.output(whole).toIntArray());
        }
    }

    /** A CPU device traps on a divisor of 0, so the run that compiles must not have one. */
    @Test
    void aStageMayDivide() {
        Flow flow = new Flow();
        Node quotients = flow.output(Stages.of(
                StagesTest::divide,
                flow.input("x", Column.of(new int[] {8, 6})),
                flow.input("y", Column.of(new int[] {2, 3}))));
        try (Pipeline pipeline = flow.compile(Devices.BACKEND)) {
            pipeline.run();
            assertThat(pipeline.output(quotients).toIntArray()).containsExactly(4, 2);
        }
    }

    @Test
    void stagesBetweenWinnowsOwnOnAnyLength() {
        Flow flow = new Flow();
        Node score = flow.input("score", FLOAT32, 1000);
        Node weight = flow.input("weight", INT32, 1000);
        Node other = flow.input("other", INT32, 3);
        Node ranked = flow.output(Stages.of(StagesTest::weigh, score, weight).sort(Segments.ofLength(2)));
        Node steps = flow.output(stepsOf(weight));
        Node otherSteps = flow.output(stepsOf(other));
        Node wide = weight.cast(INT64);
        Node chosen = flow.output(
                Stages.of(StagesTest::choose, score.apply(Operator.LESS, 3), wide, wide.apply(Operator.TIMES, -1)));
        try (Pipeline pipeline = flow.compile(Devices.BACKEND)) {
            assertThat(pipeline.backend()).isEqualTo(Devices.BACKEND.device().backend());
            pipeline.input(other).copyFrom(new int[] {1, 4, 9});
            pipeline.input(weight).copyFrom(IntStream.rangeClosed(1, 1000).toArray());
            pipeline.run();
            assertThat(pipeline.output(steps).toIntArray())
                    .hasSize(1000)
                    .startsWith(1, 1)
                    .endsWith(1, 0);

            pipeline.input(score).copyFrom(new float[] {1.5f, 2, 3, 4});
            pipeline.input(weight).copyFrom(new int[] {1, 10, 50, 20});
            pipeline.run();
            assertThat(pipeline.output(ranked).toDoubleArray()).containsExactly(20, 150, 6, 20);
            assertThat(pipeline.output(steps).toIntArray()).containsExactly(9, 40, -30, 0);
            assertThat(pipeline.output(otherSteps).toIntArray()).containsExactly(3, 5, 0);
            assertThat(pipeline.output(chosen).toLongArray()).containsExactly(1, 10, -50, -20);

            pipeline.input(score).copyFrom(new float[0]);
            assertThatThrownBy(pipeline::run).hasMessageContaining("unequal length");
            pipeline.input(weight).copyFrom(new int[0]);
            pipeline.run();
            assertThat(pipeline.output(ranked).length()).isZero();
        }
        assertThat(flow.toMermaid()).contains("weigh<br>FLOAT64 1000");
    }

    /** One reference, for arrays of two sizes. */
    private static Node stepsOf(Node values) {
        return Stages.of(StagesTest::stepToNext, values);
    }

    @Test
    void whatADeviceWouldRunWronglyIsRefusedAtOnce() {
        Flow flow = new Flow();
        Node ints = flow.input("ints", INT32, 4);
        assertThatThrownBy(() -> Stages.of(StagesTest::weigh, ints, ints))
                .hasMessageStartingWith("parameter 0 of weigh takes FLOAT32, but was given ints");
        assertThatThrownBy(() -> Stages.of(StagesTest::sequential, ints))
                .hasMessage("sequential must have a @Parallel loop");
        assertThatThrownBy(() -> Stages.of(StagesTest::distance, ints))
                .hasMessageContaining("cannot be named distance");
        assertThatThrownBy(() -> Stages.of(StagesTest::sqrt, ints)).hasMessageContaining("cannot be named sqrt");
        assertThatThrownBy(() -> Stages.of((IntArray in, IntArray out) -> stepToNext(out, in), ints))
                .hasMessageContaining("reference to a static method");
    }
}
