package io.winnow;

import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.Optional;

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

    /** The type of a primitive, or of its box. */
    static Optional<ColumnType> typeOf(Class<?> carrier) {
        return Optional.ofNullable(
                TYPES.get(MethodType.methodType(carrier).unwrap().returnType()));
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
        return view(table.column(name));
    }

    /** A column that holds no nulls, as this field's type. */
    Column view(Column column) {
        Column view = nullableView(column);
        column.requireNoNulls(name);
        return view;
    }

    Column nullableView(Column column) {
        ColumnType found = column.type();
        if (found.byteSize() != type.byteSize()
                || found.isFloating() != type.isFloating()
                || (found == ColumnType.BOOLEAN) != (type == ColumnType.BOOLEAN)) {
            throw new IllegalArgumentException("the column %s is %s, but its field is %s".formatted(name, found, type));
        }
        column.requireOpen(name);
        return column.as(type);
    }
}
