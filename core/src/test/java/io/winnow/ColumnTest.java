package io.winnow;

import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT8;
import static io.winnow.ColumnType.UINT32;
import static io.winnow.ColumnType.UINT64;
import static io.winnow.ColumnType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTest {

    @Test
    void wrappingAndSlicingShareMemory() {
        byte[] bytes = {1, -1, 3};
        Column tail = Column.of(bytes).as(UINT8).slice(1, 3);
        assertThat(tail.getLong(0)).isEqualTo(255);
        tail.setLong(1, 200);
        assertThat(bytes).containsExactly(1, -1, -56);
    }

    @Test
    void copyingAnArraySetsTheLengthOrTheNumberOfRows() {
        try (Column column = Column.allocate(UINT32, Shape.of(2, 2))) {
            column.copyFrom(new int[] {1, 2});
            assertThat(column.shape()).isEqualTo(Shape.of(1, 2));
            column.copyFrom(new int[] {1, 2, 3, -1});
            assertThat(column.shape()).isEqualTo(Shape.of(2, 2));
            assertThat(column.getDouble(3)).isEqualTo(4_294_967_295.0);
            assertThatThrownBy(() -> column.copyFrom(new int[3])).hasMessageContaining("whole rows of a 2x2 matrix");
            assertThatThrownBy(() -> column.copyFrom(new int[6])).hasMessageContaining("capacity is 4");
            assertThatThrownBy(() -> column.copyFrom(new float[4]))
                    .hasMessage("cannot copy FLOAT32 values to a UINT32 column");
            assertThat(column.toIntArray()).containsExactly(1, 2, 3, -1);

            column.reshape(Shape.of(4)).copyFrom(new int[] {7});
            assertThat(column.toIntArray()).containsExactly(7);
            assertThat(column.capacity()).isEqualTo(4);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "INT8,-128,127",
        "UINT8,0,255",
        "INT16,-32768,32767",
        "UINT16,0,65535",
        "INT32,-2147483648,2147483647",
        "UINT32,0,4294967295",
        "BOOLEAN,0,1"
    })
    void integersHoldTheirRangeAndNoMore(ColumnType type, long least, long most) {
        try (Column column = Column.allocate(type, 2)) {
            column.setLong(0, least);
            column.setLong(1, most);
            assertThatThrownBy(() -> column.setLong(0, least - 1)).hasMessageContaining("cannot hold");
            assertThatThrownBy(() -> column.setLong(1, most + 1)).hasMessageContaining("cannot hold");
            assertThat(List.of(column.getLong(0), column.getLong(1))).containsExactly(least, most);
        }
    }

    @Test
    void writingANullGivesItAValue() {
        Column least = Winnow.reduce(Column.of(new int[] {5}), Reduction.MIN, Segments.ofOffsets(0, 0, 0, 1));
        assertThatThrownBy(() -> Column.of(new int[3]).copyFrom(least))
                .hasMessageEndingWith("must hold no nulls, but element 0 is null");
        least.setLong(0, 7);
        assertThat(List.of(least.isNull(0), least.isNull(1))).containsExactly(false, true);
        least.copyFrom(new int[] {3, 2, 1});
        Winnow.sort(least);
        assertThat(least.toIntArray()).containsExactly(1, 2, 3);
    }

    @Test
    void theGreatestUnsignedLongIsPositive() {
        assertThat(Column.of(new long[] {-1}).as(UINT64).getDouble(0)).isEqualTo(0x1p64);
    }

    @Test
    void closingEndsTheColumnAndItsViews() {
        Column column = Column.allocate(INT32, 2);
        Column view = column.slice(0, 1);
        column.close();
        assertThatThrownBy(() -> view.getLong(0))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("the column is closed");
        assertThatThrownBy(() -> Winnow.sort(column)).hasMessage("values is closed");
    }

    @Test
    void tooLongAColumnIsRefusedAtOnce() {
        assertThatThrownBy(() -> Column.allocate(INT8, Integer.MAX_VALUE - 62))
                .hasMessageContaining("up to 2147483584");
        assertThatThrownBy(() -> Shape.of(65_536, 65_536)).hasMessageContaining("too large");
    }
}
