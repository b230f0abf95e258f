package io.winnow;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    record Row(float key, boolean flag, byte tiny, short small, char letter, int count, long id, double weight) {}

    record Named(Object name) {}

    @Test
    void recordsGoThroughASortAndBack() {
        Row first = new Row(-0f, true, (byte) -1, (short) -2, '\uffff', -3, Long.MIN_VALUE, 0.1);
        Row second = new Row(0f, false, (byte) 1, (short) 2, 'a', 3, 4, Double.NaN);
        Table table = Table.fromRecords(List.of(second, first), Row.class);
        Winnow.sortByKey(table, "key");
        assertThat(table.toRecords(Row.class)).containsExactly(first, second);
        assertThat(Table.fromRecords(List.of(), Row.class).toRecords(Row.class)).isEmpty();
    }

    @Test
    void structsOfEitherByteOrderGoThroughASortAndBack() {
        StructLayout layout = MemoryLayout.structLayout(
                JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN).withName("key"),
                JAVA_BOOLEAN.withName("flag"),
                MemoryLayout.paddingLayout(1),
                JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN).withName("id"));
        byte[] bytes = {1, 0, 1, 99, 7, 0, 0, 0, 0, 2, 0, 98, 0, 1, 0, 0};
        Table table = Table.fromStructs(MemorySegment.ofArray(bytes), layout);
        assertThat(table.column("key").toShortArray()).containsExactly(256, 2);
        assertThat(table.column("id").toIntArray()).containsExactly(7, 256);
        Winnow.sortByKey(table, "key");
        table.toStructs(MemorySegment.ofArray(bytes), layout);
        assertThat(bytes).containsExactly(0, 2, 0, 99, 0, 1, 0, 0, 1, 0, 1, 98, 7, 0, 0, 0);
    }

    @Test
    void whatDoesNotFitIsRefusedByName() {
        Table table = Table.of("key", Column.of(new int[2]));
        assertThatThrownBy(() -> table.with("id", Column.of(new int[3])))
                .hasMessage("columns of unequal length: key has 2 elements but id has 3");
        assertThatThrownBy(() -> table.with("key", Column.of(new int[2])))
                .hasMessageContaining("already has a column named key");
        assertThatThrownBy(() -> table.column("Key")).hasMessageContaining("no column named Key, only [key]");
        assertThatThrownBy(() -> table.toRecords(Row.class))
                .hasMessage("the column key is INT32, but its field is FLOAT32");
        assertThatThrownBy(() -> Table.fromRecords(List.of(), Named.class))
                .hasMessageContaining("name must be a primitive");
        assertThatThrownBy(() -> Table.fromStructs(
                        MemorySegment.ofArray(new byte[5]), MemoryLayout.structLayout(JAVA_INT.withName("a"))))
                .hasMessageContaining("whole structs of 4");
    }
}
