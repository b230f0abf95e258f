package io.winnow.contract;

import static io.winnow.ColumnType.INT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A pipeline stays right over many runs, whatever a device keeps between them. */
class RepeatedRunsTest {
    private static final int CAPACITY = 100_000;

    /** Closing a pipeline unpins host memory that others go on using. */
    @Test
    @SuppressWarnings("try")
    void shortAndLongRunsAfterAnotherPipelineOnTheSameColumnHasClosed() {
        try (Column column = Column.allocate(INT32, CAPACITY)) {
            Flow shared = new Flow();
            Node out = shared.output(shared.input("keys", column).sort(Segments.ofLength(10)));
            try (Pipeline first = Suite.compile(shared);
                    Pipeline second = Suite.compile(shared)) {
                for (int run = 0; run < 30; run++) {
                    if (run == 12) {
                        first.close();
                    }
                    int[] values = IntStream.range(run, run + (run == 15 ? 3000 : CAPACITY))
                            .toArray();
                    column.copyFrom(values);
                    second.run();
                    Bits.assertSame("run " + run, second.output(out), values);
                }
            }
        }
    }

    /** A device replays what it has run many times. */
    @Test
    void manyRunsAtOneLengthAndThenAnother() {
        Flow flow = new Flow();
        Node keys = flow.input("keys", INT32, CAPACITY);
        Node sorted = flow.output(keys.sort(Segments.ofLength(10)));
        Node order = flow.output(keys.argsort());
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int run = 0; run < 30; run++) {
                int length = run % 14 == 13 ? 60_000 : 90_000;
                int turn = 10 * run;
                pipeline.input(keys)
                        .copyFrom(IntStream.range(0, length)
                                .map(i -> (i + turn) % length)
                                .toArray());
                pipeline.run();
                Bits.assertSame(
                        "run " + run,
                        pipeline.output(order),
                        IntStream.range(0, length)
                                .map(i -> (i + length - turn) % length)
                                .toArray());
                Bits.assertSame(
                        "run " + run,
                        pipeline.output(sorted),
                        pipeline.input(keys).toIntArray());
            }
        }
    }

    /** A device remembers that offsets have passed, which holds only for those offsets and that length of the column. */
    @Test
    void offsetsAreCheckedAgainWhenTheyOrTheLengthOfTheirColumnChange() {
        Flow flow = new Flow();
        Node values = flow.input("values", INT32, 4);
        Node offsets = flow.input("offsets", INT32, 3);
        Node sums = flow.output(values.sum(Segments.ofOffsets(offsets)));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.input(offsets).copyFrom(new int[] {0, 1, 4});
            for (int run = 0; run < 3; run++) {
                pipeline.input(values).copyFrom(new int[] {run, 2, 3, 4});
                pipeline.run();
                assertThat(pipeline.output(sums).toLongArray()).containsExactly(run, 9);
            }
            pipeline.input(values).copyFrom(new int[] {1, 2, 3});
            assertRefusedTwice(pipeline, "offset out of range: offsets[2] is 4, but values has 3 elements");

            pipeline.input(values).copyFrom(new int[] {1, 2, 3, 4});
            pipeline.run();
            pipeline.input(offsets).copyFrom(new int[] {0, 3, 2});
            assertRefusedTwice(pipeline, "offsets must not decrease: offsets[2] is 2, after 3");
        }
    }

    @Test
    void carriedIndicesAreCheckedInEveryRun() {
        Flow flow = new Flow();
        Node indices = flow.input("indices", INT32, 1);
        Node values = flow.input("values", INT32, 2);
        flow.output(values.gather(indices));
        flow.carry(indices.plus(1), indices);
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.input(values).copyFrom(new int[] {7, 8});
            pipeline.input(indices).copyFrom(new int[] {0});
            pipeline.run();
            pipeline.run();
            assertRefusedTwice(pipeline, "indices[0] is 2");
        }
    }

    private static void assertRefusedTwice(Pipeline pipeline, String message) {
        for (int run = 0; run < 2; run++) {
            assertThatThrownBy(pipeline::run)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(message);
        }
    }
}
