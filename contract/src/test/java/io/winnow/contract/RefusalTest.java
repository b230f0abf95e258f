package io.winnow.contract;

import static io.winnow.ColumnType.INT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Algorithm;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import io.winnow.Selection;
import org.junit.jupiter.api.Test;

/** Bad input gets a message that names the cause, writes nothing, and leaves the pipeline able to run. */
class RefusalTest {
    private final int[] written = {-7, -7, -7, -7};
    private final Flow flow = new Flow();
    private final Node values = flow.input("values", Column.of(new int[] {4, 3, 2, 1}));
    private final Node other = flow.input("other", INT32, 4);

    @Test
    void badOffsets() {
        flow.output(values.sort(Segments.ofOffsets(other)), Column.of(written));
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertRefused(pipeline, "offsets must not decrease: other[2] is 1, after 3", 0, 3, 1, 4);
            assertRefused(pipeline, "offsets must not be negative: other[0] is -2147483648", Integer.MIN_VALUE, 2);
            assertRefused(pipeline, "offset out of range: other[1] is 5, but values has 4 elements", 0, 5);
            assertRuns(pipeline, new int[] {0, 2, 4}, 3, 4, 1, 2);
        }
    }

    @Test
    void theSegmentsOfGroupsOnAColumnThatWasNotGrouped() {
        flow.output(values.times(2).runningMax(other.groups().segments()), Column.of(written));
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertRefused(pipeline, "stand in another order, from row 1 on: put them in its order first", 5, 7, 5, 7);
            assertRuns(pipeline, new int[] {5, 5, 7, 7}, 8, 8, 4, 4);
        }
    }

    @Test
    void theSegmentsOfAFilterOnAColumnThatWasNotFiltered() {
        Selection positive = other.filter(other.greaterThan(0), Segments.ofLength(2));
        flow.output(values.runningMax(positive.segments()), Column.of(written));
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertRefused(pipeline, "put them in its order first, with of(values)", 0, 1, 1, 1);
            assertRuns(pipeline, new int[] {1, 1, 1, 1}, 4, 4, 2, 2);
        }
    }

    @Test
    void anIndexOutOfRangeInAGather() {
        flow.output(values.gather(other), Column.of(written));
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertRefused(pipeline, "index out of range: other[3] is 4, but values has 4 elements", 0, 1, 2, 4);
            assertRefused(pipeline, "index out of range: other[0] is -1", -1, 9);
            assertRefused(pipeline, "index out of range: other[1] is -2147483648", 0, Integer.MIN_VALUE);
            assertRuns(pipeline, new int[] {3, 3, 0, 1}, 1, 1, 4, 3);
        }
    }

    @Test
    void aScatterWithBadIndices() {
        flow.output(values.scatter(other, values), Column.of(written));
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertRefused(pipeline, "index out of range: other[2] is 2147483647", 0, 1, Integer.MAX_VALUE, 2);
            assertRefused(pipeline, "unequal length: values has 4 elements but other has 3", 0, 1, 2);
            assertRuns(pipeline, new int[] {3, 3, 0, 0}, 1, 3, 2, 3);
        }
    }

    @Test
    void aFaultInComputedIndicesLeavesEarlierOutputsUnwritten() {
        flow.output(values.sort(), Column.of(written));
        Node late = flow.output(values.gather(other.sort()));
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertRefused(pipeline, "[2] is 8, but values has 4 elements", 8, 0, 1);
            assertThatThrownBy(() -> pipeline.output(late)).isInstanceOf(IllegalStateException.class);
            assertRuns(pipeline, new int[] {1, 0}, 1, 2, 3, 4);
        }
    }

    @Test
    void columnsOfUnequalLength() {
        flow.output(values.sortBy(other), Column.of(written));
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertRefused(pipeline, "unequal length: other has 2 elements but values has 4", 1, 0);
            assertRuns(pipeline, new int[] {1, 0, 3, 2}, 3, 4, 1, 2);
        }
    }

    @Test
    void aLengthThatDoesNotDivide() {
        flow.output(other.sort(Segments.ofLength(2), Algorithm.BITONIC), Column.of(written));
        try (Pipeline pipeline = Suite.compile(flow)) {
            assertRefused(pipeline, "the segment length 2 must divide the 3 elements of other", 3, 2, 1);
            assertRuns(pipeline, new int[] {4, 3, 2, 1}, 3, 4, 1, 2);
        }
    }

    @Test
    void closedColumnsAndPipelines() {
        Column column = Column.allocate(INT32, 4);
        flow.output(flow.input("gone", column).sort(), Column.of(written));
        Pipeline pipeline = Suite.compile(flow);
        column.close();
        assertThatThrownBy(pipeline::run)
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("gone is closed");
        assertThat(written).containsOnly(-7);

        Column input = pipeline.input(other);
        pipeline.close();
        assertThatThrownBy(pipeline::run).hasMessage("the pipeline is closed");
        assertThatThrownBy(input::toIntArray).hasMessage("the column is closed");
    }

    private void assertRefused(Pipeline pipeline, String message, int... input) {
        pipeline.input(other).copyFrom(input);
        assertThatThrownBy(pipeline::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
        assertThat(written).containsOnly(-7);
    }

    private void assertRuns(Pipeline pipeline, int[] input, int... expected) {
        pipeline.input(other).copyFrom(input);
        pipeline.run();
        assertThat(written).containsExactly(expected);
    }
}
