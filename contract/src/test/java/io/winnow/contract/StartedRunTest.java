package io.winnow.contract;

import static io.winnow.ColumnType.INT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs that go on while the caller fills the next frame. */
class StartedRunTest {
    /** So long a download goes on beside the other pipeline's work. */
    private static final int LENGTH = 1 << 19;

    private final Flow flow = new Flow();

    @Test
    void twoPipelinesTakeAStreamInTurns() {
        Node frame = flow.input("frame", INT32, LENGTH);
        Node doubled = flow.output(frame.times(2));
        try (Pipeline even = Suite.compile(flow);
                Pipeline odd = Suite.compile(flow)) {
            for (int number = 0; number < 20; number++) {
                Pipeline pipeline = number % 2 == 0 ? even : odd;
                pipeline.await();
                if (number >= 2) {
                    assertThat(pipeline.output(doubled).toIntArray())
                            .isEqualTo(frame(number - 2).map(i -> 2 * i).toArray());
                }
                pipeline.input(frame).copyFrom(frame(number).toArray());
                pipeline.start();
            }
        }
    }

    /** Started together, the second pipeline uploads while the first downloads. */
    @Test
    void anUploadBesideADownloadArrivesWhole() {
        Node frame = flow.input("frame", INT32, 16 * LENGTH);
        Node negated = flow.output(frame.negate());
        try (Pipeline first = Suite.compile(flow);
                Pipeline second = Suite.compile(flow)) {
            for (int turn = 1; turn <= 3; turn++) {
                int[] values = IntStream.range(turn, 16 * LENGTH).toArray();
                List<Pipeline> both = List.of(first, second);
                both.forEach(pipeline -> pipeline.input(frame).copyFrom(values));
                both.forEach(Pipeline::start);
                both.forEach(Pipeline::await);
                int[] expected = IntStream.of(values).map(value -> -value).toArray();
                both.forEach(pipeline -> assertThat(
                                Arrays.mismatch(pipeline.output(negated).toIntArray(), expected))
                        .isEqualTo(-1));
            }
        }
    }

    private static IntStream frame(int number) {
        return IntStream.range(number, LENGTH - number / 12);
    }

    @Test
    void columnsAreOutOfReachUntilTheRunIsAwaited() {
        Column both = Column.of(new int[] {3, 1, 0, 0, 9});
        Node in = flow.input("in", both.slice(0, 2));
        Node out = flow.output(in.plus(1), both.slice(2, 4));
        try (Pipeline pipeline = Suite.compile(flow);
                Pipeline other = Suite.compile(flow)) {
            pipeline.start();
            assertThatThrownBy(() -> pipeline.input(in).setLong(0, 7))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessage(
                            "in cannot be written, since a run that start() began is reading it: call await() on its pipeline first");
            assertThatThrownBy(() -> both.slice(2, 3).getLong(0)).hasMessageStartingWith("plus(in) cannot be read");
            assertThatThrownBy(() -> pipeline.output(out)).hasMessageContaining("call await() first");
            assertThatThrownBy(pipeline::start).hasMessageContaining("call await() first");
            assertThatThrownBy(other::run).hasMessageStartingWith("plus(in) cannot be written");
            assertThat(pipeline.input(in).getLong(0)).isEqualTo(3);
            both.slice(4, 5).setLong(0, 8);
            pipeline.await();
            assertThat(both.toIntArray()).containsExactly(3, 1, 4, 2, 8);
        }
    }

    @Test
    void aFailureIsThrownByAwaitAndThePipelineRunsAgain() {
        Node x = flow.input("x", INT32, 2);
        Node next = flow.carry(x.dividedBy(x).plus(x), x);
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.start();
            assertThatThrownBy(pipeline::await).isInstanceOf(ArithmeticException.class);
            pipeline.input(x).copyFrom(new int[] {5, 7});
            pipeline.start();
            pipeline.await();
            pipeline.run();
            assertThat(pipeline.output(next).toIntArray()).containsExactly(7, 9);
        }
    }
}
