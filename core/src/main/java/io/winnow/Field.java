package io.winnow;

import java.lang.reflect.Array;
import java.util.Map;

/** A member of a struct, a component of a record or a place in a row: a primitive that becomes a column. */
record Field(String name, ColumnType type) {
    private static final Map<Class<?>, ColumnType> TYPES = Map.of(
            boolean.class, ColumnType.BOOLEAN,
            byte.class, ColumnType.INT8,
            short.class, ColumnType.INT16,
            char.class, ColumnType.UINT16,
            int.class, ColumnType.INT32,
            long.class, ColumnType.INT64,
            float.class, ColumnType.FLOAT32,
            double.class, ColumnType.FLOAT64);

    static Field of(String name, Class<?> carrier) {
        ColumnType type = TYPES.get(carrier);
        if (type == null) {
            throw new IllegalArgumentException(
                    "the field %s must be a primitive, but is a %s".formatted(name, carrier.getSimpleName()));
        }
        return new Field(name, type);
    }

    /** Copies one element of each row of a 2-D array. */
    static Column columnOf(Object[] rows, int index) {
        Class<?> element = rows.getClass().componentType().componentType();
        if (element == null || !element.isPrimitive()) {
            throw new IllegalArgumentException("rows must be a 2-D array of a primitive, but are a "
                    + rows.getClass().getSimpleName());
        }
        Column column = Column.onHeap(of("rows", element).type, Shape.of(rows.length));
        for (int row = 0; row < rows.length; row++) {
            int length = rows[row] == null ? 0 : Array.getLength(rows[row]);
            if (index < 0 || index >= length) {
                throw new IllegalArgumentException("column %d is out of range: row %d has %d columns, numbered from 0"
                        .formatted(index, row, length));
            }
            column.setBits(row, bits(Array.get(rows[row], index)));
        }
        return column;
    }

    static long bits(Object boxed) {
        return switch (boxed) {
            case Boolean flag -> flag ? 1 : 0;
            case Character character -> character;
            case Float number -> Float.floatToRawIntBits(number);
            case Double number -> Double.doubleToRawLongBits(number);
            default -> ((Number) boxed).longValue();
        };
    }

    /** This field's column, viewed as its type. Java has no unsigned primitives, so only the sign may differ. */
    Column in(Table table) {
        Column column = table.column(name);
        ColumnType found = column.type();
        if (found.byteSize() != type.byteSize()
                || found.isFloating() != type.isFloating()
                || (found == ColumnType.BOOLEAN) != (type == ColumnType.BOOLEAN)) {
            throw new IllegalArgumentException("the column %s is %s, but its field is %s".formatted(name, found, type));
        }
        column.requireOpen(name);
        column.requireNoNulls(name);
        return column.as(type);
    }
}
