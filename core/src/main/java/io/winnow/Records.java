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
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies between a list of records and columns. */
final class Records<R extends Record> {
    private final Class<R> type;
    private final List<RecordComponent> components;

    Records(Class<R> type) {
        this.type = type;
        components = type.isRecord() ? List.of(type.getRecordComponents()) : List.of();
        for (RecordComponent component : components) {
            if (!Boxed.suits(component.getType())) {
                throw new IllegalArgumentException(
                        "the field %s must be a primitive, its box, a String or an enum, but is a %s"
                                .formatted(
                                        component.getName(), component.getType().getSimpleName()));
            }
        }
        if (components.isEmpty()) {
            throw new IllegalArgumentException(type.getName() + " must be a record with at least one component");
        }
    }

    SequencedMap<String, Column> read(List<R> records) {
        SequencedMap<String, Column> columns = new LinkedHashMap<>();
        try {
            for (RecordComponent component : components) {
                Method accessor = open(component.getAccessor());
                List<@Nullable Object> values = new ArrayList<>(records.size());
                for (R record : records) {
                    if (record == null) {
                        throw new IllegalArgumentException(
                                "records must not be null, but record " + values.size() + " is");
                    }
                    values.add(accessor.invoke(record));
                }
                columns.put(component.getName(), Boxed.toColumn(values, component.getType()));
            }
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
        return columns;
    }

    List<R> write(Table table) {
        List<IntFunction<@Nullable Object>> columns = components.stream()
                .map(c -> Boxed.reader(c.getName(), table.column(c.getName()), c.getType()))
                .toList();
        Stream<Class<?>> parameters = components.stream().map(RecordComponent::getType);
        int length = table.length();
        List<R> records = new ArrayList<>(length);
        try {
            Constructor<R> constructor = open(type.getDeclaredConstructor(parameters.toArray(Class<?>[]::new)));
            @Nullable Object[] values = new Object[columns.size()];
            for (int row = 0; row < length; row++) {
                for (int f = 0; f < values.length; f++) {
                    values[f] = columns.get(f).apply(row);
                }
                records.add(constructor.newInstance(values));
            }
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
        return records;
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
