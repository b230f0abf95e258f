package io.winnow;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies between columns and Java's objects: boxed primitives, strings and enums, any of which may be null. */
final class Boxed {
    /** Columns of one enum share their levels, so that they can be compared. */
    private static final ClassValue<Levels> ENUMS = new ClassValue<>() {
        @Override
        protected Levels computeValue(Class<?> type) {
            return Levels.ofLabels(
                    type.getSimpleName(),
                    Stream.of(type.getEnumConstants())
                            .map(constant -> ((Enum<?>) constant).name())
                            .toList());
        }
    };

    private Boxed() {}

    static boolean suits(Class<?> type) {
        return type == String.class || type.isEnum() || Field.typeOf(type).isPresent();
    }

    /** The values are of a class that {@link #suits}. The column is nullable if one of them is null. */
    @SuppressWarnings("EnumOrdinal") // An enum sorts by its ordinal.
    static Column toColumn(List<?> values, Class<?> type) {
        if (type == String.class) {
            return Texts.ranks(values.stream().map(String.class::cast).toList());
        }
        Column column = Column.onHeap(Field.typeOf(type).orElse(ColumnType.INT32), Shape.of(values.size()));
        int row = 0;
        for (Object value : values) {
            if (value == null) {
                column.makeNullable().setNull(row++);
            } else {
                column.setBits(row++, value instanceof Enum<?> constant ? constant.ordinal() : Field.bits(value));
            }
        }
        return type.isEnum() ? column.asRanks(ENUMS.get(type)) : column;
    }

    /** A column that sorts as some keys do. Those of a class that no column holds become their ranks in their natural order. */
    static <K extends Comparable<? super K>> Column keysOf(List<? extends @Nullable K> keys) {
        List<Class<?>> types = keys.stream()
                .filter(Objects::nonNull)
                .<Class<?>>map(key -> key instanceof Enum<?> constant ? constant.getDeclaringClass() : key.getClass())
                .distinct()
                .toList();
        if (types.size() == 1 && suits(types.getFirst())) {
            return toColumn(keys, types.getFirst());
        }
        Map<K, Integer> ranks = new TreeMap<>();
        keys.stream().filter(Objects::nonNull).forEach(key -> ranks.put(key, 0));
        AtomicInteger next = new AtomicInteger();
        ranks.replaceAll((_, _) -> next.getAndIncrement());
        return toColumn(
                keys.stream().map(key -> key == null ? null : ranks.get(key)).toList(), Integer.class);
    }

    /** What gives each element of a column as an object of a class that {@link #suits}. It throws at once if they are of another. */
    static IntFunction<@Nullable Object> reader(String name, Column column, Class<?> type) {
        if (type == String.class || type.isEnum()) {
            if (column.levels().flatMap(Levels::labels).isEmpty()) {
                throw new IllegalArgumentException(
                        "the column %s has no labels, but its field is a %s".formatted(name, type.getSimpleName()));
            }
            return type == String.class ? column::getString : constants(name, column, type);
        }
        Field field = new Field(name, Field.typeOf(type).orElseThrow());
        Column view = type.isPrimitive() ? field.view(column) : field.nullableView(column);
        return row -> view.isNull(row) ? null : box(field.type(), view.bits(row));
    }

    private static IntFunction<@Nullable Object> constants(String name, Column column, Class<?> type) {
        Map<String, Object> byName = Stream.of(type.getEnumConstants())
                .collect(Collectors.toMap(constant -> ((Enum<?>) constant).name(), constant -> constant));
        return row -> {
            String label = column.getString(row);
            if (label != null && !byName.containsKey(label)) {
                throw new IllegalArgumentException(
                        "%s[%d] is the label of no constant of %s".formatted(name, row, type.getSimpleName()));
            }
            return byName.get(label);
        };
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
}
