package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.BackendException;
import io.winnow.Border;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Footprint;
import io.winnow.NanPolicy;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.Winnow;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data of several times the device's memory budget gives the same bits. */
class BudgetTest {
    private static final long BUDGET = 1 << 20;

    private final Random random = new Random(5);

    @BeforeEach
    void needsADevice() {
        assumeTrue(!Suite.BACKEND.equals(Backend.CPU), "the budget is for a device's memory, and the backend is cpu");
    }

    @ParameterizedTest
    @CsvSource({"LENGTH_7, INT32", "WHOLE, FLOAT64", "OFFSETS, FLOAT32"})
    void sortsOfFourTimesTheBudget(Division.Kind kind, ColumnType type) {
        int capacity = (int) (4 * BUDGET / type.byteSize() / Division.UNIT + 1) * Division.UNIT;
        Flow flow = new Flow();
        Division division = new Division(flow, kind, capacity);
        Node keys = flow.input("keys", type, capacity);
        Node sorted = flow.output(keys.sort(division.segments(), Direction.DESCENDING));
        Node order = flow.output(keys.argsort(division.segments()));
        try (Pipeline pipeline = compile(flow)) {
            for (int length : new int[] {capacity, 0, division.fit(1000)}) {
                long[] bits = Distribution.MIXED.sample(type, length, random);
                int[] offsets = division.draw(pipeline, length, capacity / 3, random);
                pipeline.input(keys).copyFrom(Bits.column(type, bits));
                pipeline.run();
                Bits.assertSame(
                        "sort",
                        Bits.of(pipeline.output(sorted)),
                        Oracle.sort(type, bits, offsets, Direction.DESCENDING));
                Bits.assertSame(
                        "argsort", pipeline.output(order), Oracle.argsort(type, bits, offsets, Direction.ASCENDING));
                assertThat(pipeline.profile().scratchBytes()).isBetween(1L, BUDGET);
            }
        }
    }

    @Test
    void aFilterOfFourTimesTheBudget() {
        checkFilter(new Shape(700, 501, 3), Window.median(3, 3).withBorder(Border.WRAP));
    }

    @Test
    void aVolumeOfTwiceTheBudget() {
        Footprint ball = Footprint.ball(1).withOrigin(1, 0, -1);
        checkFilter(new Shape(70, 81, 93), Window.rank(ball, 2).withFill(0.5));
    }

    @Test
    void aSlidingWindowOverMoreThanTheBudget() {
        checkFilter(
                Shape.of(600, 500),
                Window.median(Footprint.disc(4).withOrigin(-3, 2)).withNan(NanPolicy.IGNORE));
    }

    private void checkFilter(Shape shape, Window window) {
        Column image = Bits.column(FLOAT32, Distribution.MIXED.sample(FLOAT32, shape.length(), random))
                .reshape(shape);
        Flow flow = new Flow();
        Node filtered = flow.output(flow.input("image", image).rankFilter(window));
        try (Pipeline pipeline = compile(flow)) {
            pipeline.run();
            Bits.assertSame(
                    "median",
                    Bits.of(pipeline.output(filtered)),
                    Bits.of(Winnow.rankFilter(image, window, Backend.CPU)));
        }
    }

    @Test
    void aBudgetTooSmallForAnyPieceIsRefused() {
        int[] keys = {3, 1, 2};
        assertThatThrownBy(() -> Winnow.sort(keys, Suite.BACKEND.withMemory(1000)))
                .isInstanceOf(BackendException.class)
                .hasMessageContaining("raise -Dwinnow.memory");
        assertThat(keys).containsExactly(3, 1, 2);
    }

    private static Pipeline compile(Flow flow) {
        Pipeline pipeline = flow.compile(Suite.BACKEND.withMemory(BUDGET));
        assertThat(pipeline.backend()).isEqualTo(Suite.BACKEND.device().backend());
        assertThat(pipeline.explain()).contains("in pieces of");
        return pipeline;
    }
}
