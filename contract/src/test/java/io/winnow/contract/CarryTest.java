package io.winnow.contract;

import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** State that one run leaves for the next. */
class CarryTest {
    private final Flow flow = new Flow();

    @Test
    void stateMovesOnlyWhenTheHostTouchesIt() {
        Node older = flow.input("older", INT64, 2000);
        Node newer = flow.input("newer", INT64, 2000);
        flow.carry(newer, older);
        flow.carry(older.plus(newer), newer);
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.input(older).copyFrom(new long[] {0, 2});
            pipeline.input(newer).copyFrom(new long[] {1, 1});
            IntStream.range(0, 10).forEach(_ -> pipeline.run());
            assertThat(transferredBytes(pipeline)).isZero();
            assertThat(pipeline.input(older).toLongArray()).containsExactly(55, 123);
            pipeline.run();
            assertThat(transferredBytes(pipeline)).isZero();
            pipeline.input(newer).setLong(0, 1000);
            pipeline.run();
            assertThat(pipeline.input(newer).toLongArray()).containsExactly(1089, 521);
        }
    }

    private static long transferredBytes(Pipeline pipeline) {
        return pipeline.profile().steps().stream()
                .mapToLong(step -> step.upload().bytes() + step.download().bytes())
                .sum();
    }

    @Test
    void aColumnOfTheCallersGetsEachRunsLengthAndNulls() {
        Column values = Column.of(new int[] {1, 2, 3, 4}).makeNullable();
        Node x = flow.input("x", values);
        Node less = x.minus(1);
        flow.carry(less.nullIf(less.equalTo(0)).filter(x.isNull().not()).values(), x);
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            pipeline.run();
        }
        assertThat(PlainColumn.of(values).values()).containsExactly(null, 1L, 2L);
    }

    @Test
    void aRunThatFailsLeavesTheState() {
        Node state = flow.input("state", INT32, 3);
        Node indices = flow.input("indices", INT32, 5);
        flow.carry(state.gather(indices).plus(1), state);
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.input(state).copyFrom(new int[] {10, 20, 30});
            pipeline.input(indices).copyFrom(new int[] {2, 0});
            pipeline.run();
            assertThatThrownBy(pipeline::run).hasMessageContaining("index out of range");
            pipeline.input(indices).copyFrom(new int[] {0, 0, 1, 1});
            assertThatThrownBy(pipeline::run)
                    .hasMessage("carry needs a capacity of 4 for plus(gather(state)), but state has one of 3");
            assertThat(pipeline.input(state).toIntArray()).containsExactly(31, 11);
        }
    }

    @Test
    void stateThatBreaksARuleIsNamedWithItsValue() {
        Node cursor = flow.input("cursor", INT32, 1);
        Node isFirst = flow.nullableInput("isFirst", INT32, 1);
        int[] told = {9};
        flow.output(flow.constant(Column.of(new int[2])).gather(cursor));
        flow.carry(cursor.plus(1), cursor);
        flow.output(flow.carry(flow.constant(7), isFirst), Column.of(told));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            pipeline.run();
            assertThatThrownBy(pipeline::run).hasMessageStartingWith("index out of range: cursor[0] is 2");
            assertThat(pipeline.input(isFirst).toIntArray()).isEqualTo(told).containsExactly(7);
        }
    }

    @Test
    void whatCannotBeCarriedIsRefusedAtOnce() {
        Node x = flow.input("x", INT32, 3);
        assertThatThrownBy(() -> flow.carry(x, x.plus(1))).hasMessageContaining("not an input");
        assertThatThrownBy(() -> flow.carry(x.sum(), x))
                .hasMessage("what is carried to x must be INT32, but sum(x) is INT64");
        assertThatThrownBy(() -> flow.carry(x.max(), x)).hasMessageContaining("needs a nullable input");
        flow.carry(x.plus(1), x);
        assertThatThrownBy(() -> flow.carry(x.plus(2), x)).hasMessageContaining("x is taken");
    }
}
