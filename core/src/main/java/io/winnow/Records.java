package io.winnow;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** Copies between a list of records and columns. */
final class Records<R extends Record> {
    private final Class<R> type;
    private final List<RecordComponent> components;
    private final List<Field> fields;

    Records(Class<R> type) {
        this.type = type;
        components = type.isRecord() ? List.of(type.getRecordComponents()) : List.of();
        fields =
                components.stream().map(c -> Field.of(c.getName(), c.getType())).toList();
        if (fields.isEmpty()) {
            throw new IllegalArgumentException(type.getName() + " must be a record with at least one component");
        }
    }

    SequencedMap<String, Column> read(List<R> records) {
        SequencedMap<String, Column> columns = new LinkedHashMap<>();
        try {
            for (int f = 0; f < fields.size(); f++) {
                Method accessor = open(components.get(f).getAccessor());
                Column column = Column.onHeap(fields.get(f).type(), Shape.of(records.size()));
                int row = 0;
                for (R record : records) {
                    if (record == null) {
                        throw new IllegalArgumentException("records must not be null, but record " + row + " is");
                    }
                    column.setBits(row++, Field.bits(accessor.invoke(record)));
                }
                columns.put(fields.get(f).name(), column);
            }
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
        return columns;
    }

    List<R> write(Table table) {
        List<Column> columns = fields.stream().map(field -> field.in(table)).toList();
        Stream<Class<?>> parameters = components.stream().map(RecordComponent::getType);
        int length = table.length();
        List<R> records = new ArrayList<>(length);
        try {
            Constructor<R> constructor = open(type.getDeclaredConstructor(parameters.toArray(Class<?>[]::new)));
            Object[] values = new Object[columns.size()];
            for (int row = 0; row < length; row++) {
                for (int f = 0; f < values.length; f++) {
                    values[f] = box(columns.get(f).type(), columns.get(f).bits(row));
                }
                records.add(constructor.newInstance(values));
            }
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
        return records;
    }

    private static Object box(ColumnType type, long bits) {
        return switch (type) {
            case BOOLEAN -> bits != 0;
            case INT8, UINT8 -> (byte) bits;
            case INT16 -> (short) bits;
            case UINT16 -> (char) bits;
            case INT32, UINT32 -> (int) bits;
            case INT64, UINT64 -> bits;
            case FLOAT32 -> Float.intBitsToFloat((int) bits);
            case FLOAT64 -> Double.longBitsToDouble(bits);
        };
    }

    private <M extends AccessibleObject> M open(M member) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException("%s is out of reach: add 'opens %s to io.winnow' to its module"
                    .formatted(type.getName(), type.getPackageName()));
        }
        return member;
    }

    private RuntimeException failure(ReflectiveOperationException e) {
        return e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException thrown
                ? thrown
                : new IllegalArgumentException("cannot use the record " + type.getName(), e);
    }
}
