package io.winnow;

import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.stream.IntStream;

/** Copies between columns and 2-D arrays of a primitive, whose rows may differ in length. */
final class RowArrays {
    private RowArrays() {}

    static int[] lengths(Object[] rows) {
        typeOf(rows);
        return IntStream.range(0, rows.length)
                .map(row -> {
                    if (rows[row] == null) {
                        throw new IllegalArgumentException("rows must not be null, but row " + row + " is");
                    }
                    return Array.getLength(rows[row]);
                })
                .toArray();
    }

    /** Whether there are rows, and all have one length that is not 0. */
    static boolean areEqual(int[] lengths) {
        return lengths.length > 0 && IntStream.of(lengths).allMatch(length -> length == lengths[0] && length > 0);
    }

    static Column read(Object[] rows) {
        int[] lengths = lengths(rows);
        long total = IntStream.of(lengths).asLongStream().sum();
        if (total > Shape.MAX_LENGTH) {
            throw new IllegalArgumentException(
                    "the rows have %d elements, but a column holds up to %d".formatted(total, Shape.MAX_LENGTH));
        }
        Column column = Column.onHeap(
                typeOf(rows), areEqual(lengths) ? Shape.of(rows.length, lengths[0]) : Shape.of((int) total));
        MemorySegment memory = column.forWriting();
        ValueLayout layout = layoutOf(column.type());
        for (int row = 0, start = 0; row < rows.length; start += lengths[row++]) {
            if (rows[row] instanceof boolean[] flags) {
                column.slice(start, start + flags.length).copyFrom(flags);
            } else {
                Elements.write(rows[row], 0, memory, layout, start, lengths[row]);
            }
        }
        return column;
    }

    static void write(Column column, Object[] rows) {
        int[] lengths = lengths(rows);
        long total = IntStream.of(lengths).asLongStream().sum();
        if (total != column.length()) {
            throw new IllegalArgumentException("copyToRows needs room for exactly %d elements, but the rows have %d"
                    .formatted(column.length(), total));
        }
        Shape shape = column.shape();
        if (shape.rows() > 1 && total > 0 && (rows.length != shape.rows() || !areEqual(lengths))) {
            throw new IllegalArgumentException("copyToRows needs %d rows of %d for a matrix of that shape"
                    .formatted(shape.rows(), shape.rowLength()));
        }
        Field field = new Field("for copyToRows", typeOf(rows));
        MemorySegment memory = field.view(column.type().isFloating() ? column.orElse(Double.NaN) : column)
                .forReading();
        ValueLayout layout = layoutOf(field.type());
        for (int row = 0, start = 0; row < rows.length; start += lengths[row++]) {
            if (rows[row] instanceof boolean[] flags) {
                System.arraycopy(column.slice(start, start + flags.length).toBooleanArray(), 0, flags, 0, flags.length);
            } else {
                Elements.read(memory, layout, start, rows[row], 0, lengths[row]);
            }
        }
    }

    /** Copies one element of each row. */
    static Column columnOf(Object[] rows, int index) {
        Column column = Column.onHeap(typeOf(rows), Shape.of(rows.length));
        for (int row = 0; row < rows.length; row++) {
            int length = rows[row] == null ? 0 : Array.getLength(rows[row]);
            if (index < 0 || index >= length) {
                throw new IllegalArgumentException("column %d is out of range: row %d has %d columns, numbered from 0"
                        .formatted(index, row, length));
            }
            column.setBits(row, Field.bits(Array.get(rows[row], index)));
        }
        return column;
    }

    private static ColumnType typeOf(Object[] rows) {
        Class<?> element = rows.getClass().componentType().componentType();
        if (element == null || !element.isPrimitive()) {
            throw new IllegalArgumentException("rows must be a 2-D array of a primitive, but are a "
                    + rows.getClass().getSimpleName());
        }
        return Field.of("rows", element).type();
    }

    /** Java's only unsigned primitive is {@code char}. */
    private static ValueLayout layoutOf(ColumnType type) {
        return switch (type) {
            case BOOLEAN, INT8, UINT8 -> ValueLayout.JAVA_BYTE;
            case INT16 -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case UINT16 -> ValueLayout.JAVA_CHAR_UNALIGNED;
            case INT32, UINT32 -> ValueLayout.JAVA_INT_UNALIGNED;
            case INT64, UINT64 -> ValueLayout.JAVA_LONG_UNALIGNED;
            case FLOAT32 -> ValueLayout.JAVA_FLOAT_UNALIGNED;
            case FLOAT64 -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
        };
    }
}
