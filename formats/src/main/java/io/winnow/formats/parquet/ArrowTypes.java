package io.winnow.formats.parquet;

import io.winnow.formats.table.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Gives Parquet's columns their Arrow types. A file that Arrow wrote has a hint for each, its Arrow field, which tells what Parquet cannot: a
 * zone, a duration, or that text is categorical.
 *
 * @param longText whether text gets offsets of 64 bits, and so may pass 2 GB, whatever its hint
 * @param hasNanos whether a column of Hive's and Spark's 96-bit timestamps has digits below the microsecond
 */
record ArrowTypes(boolean longText, Predicate<ColumnDescriptor> hasNanos) {
    private static final int DIGITS_IN_128_BITS = 38;
    private static final int DIGITS_IN_256_BITS = 76;

    /** A categorical column gets a dictionary with this id. */
    Field ofColumn(Part column, @Nullable Field hint, long id) {
        Field field = of(column, hint);
        if (hint == null || hint.getDictionary() == null || !isBytes(field.getType())) {
            return field;
        }
        DictionaryEncoding encoding =
                new DictionaryEncoding(id, hint.getDictionary().isOrdered(), new ArrowType.Int(Integer.SIZE, true));
        return new Field(
                field.getName(),
                new FieldType(field.isNullable(), field.getType(), encoding, field.getMetadata()),
                null);
    }

    static boolean isBytes(ArrowType type) {
        return switch (type.getTypeID()) {
            case Utf8, LargeUtf8, Utf8View, Binary, LargeBinary, BinaryView -> true;
            default -> false;
        };
    }

    private Field of(Part part, @Nullable Field hint) {
        boolean hintFits =
                hint != null && hint.getChildren().size() == part.children().size();
        List<Field> hints = hint != null && hintFits ? hint.getChildren() : List.of();
        List<Field> children = IntStream.range(0, part.children().size())
                .mapToObj(i -> of(part.children().get(i), hints.isEmpty() ? null : hints.get(i)))
                .toList();
        ArrowType type = switch (part.kind()) {
            case LEAF -> ofLeaf(part.leaves().getFirst(), hint == null ? null : hint.getType());
            case STRUCT -> ArrowType.Struct.INSTANCE;
            case LIST -> ArrowType.List.INSTANCE;
            case MAP -> new ArrowType.Map(false);
        };
        Map<String, String> metadata = new LinkedHashMap<>(hint == null ? Map.of() : hint.getMetadata());
        // An extension type belongs to its own storage type, which may not be this one.
        metadata.keySet().removeIf(key -> key.startsWith("ARROW:extension"));
        return new Field(part.type().getName(), new FieldType(part.nullable(), type, null, metadata), children);
    }

    private ArrowType ofLeaf(ColumnDescriptor leaf, @Nullable ArrowType hint) {
        return switch (leaf.getPrimitiveType().getLogicalTypeAnnotation()) {
            case StringLogicalTypeAnnotation _, EnumLogicalTypeAnnotation _, JsonLogicalTypeAnnotation _ ->
                longText || hint instanceof ArrowType.LargeUtf8
                        ? ArrowType.LargeUtf8.INSTANCE
                        : ArrowType.Utf8.INSTANCE;
            case IntLogicalTypeAnnotation integer
            when !(hint instanceof ArrowType.Duration) -> new ArrowType.Int(integer.getBitWidth(), integer.isSigned());
            case DecimalLogicalTypeAnnotation decimal -> ofDecimal(decimal, leaf);
            case DateLogicalTypeAnnotation _ -> new ArrowType.Date(DateUnit.DAY);
            case TimeLogicalTypeAnnotation time ->
                new ArrowType.Time(
                        unit(time.getUnit()),
                        time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS ? Integer.SIZE : Long.SIZE);
            case TimestampLogicalTypeAnnotation stamp ->
                new ArrowType.Timestamp(
                        unit(stamp.getUnit()),
                        stamp.isAdjustedToUTC() ? zone(hint).orElse("UTC") : null);
            case Float16LogicalTypeAnnotation _ -> new ArrowType.FloatingPoint(FloatingPointPrecision.HALF);
            case UnknownLogicalTypeAnnotation _ -> ArrowType.Null.INSTANCE;
            case null, default -> ofPhysical(leaf, hint);
        };
    }

    private ArrowType ofPhysical(ColumnDescriptor leaf, @Nullable ArrowType hint) {
        PrimitiveType type = leaf.getPrimitiveType();
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case INT32 -> new ArrowType.Int(Integer.SIZE, true);
            case INT64 -> hint instanceof ArrowType.Duration duration ? duration : new ArrowType.Int(Long.SIZE, true);
            // Nanoseconds reach only the years 1678 to 2261, and warehouses write 9999-12-31 for "not yet".
            case INT96 ->
                new ArrowType.Timestamp(
                        hasNanos.test(leaf) ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND,
                        zone(hint).orElse(null));
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case BINARY ->
                longText || hint instanceof ArrowType.LargeBinary
                        ? ArrowType.LargeBinary.INSTANCE
                        : ArrowType.Binary.INSTANCE;
            case FIXED_LEN_BYTE_ARRAY -> new ArrowType.FixedSizeBinary(type.getTypeLength());
        };
    }

    private static ArrowType ofDecimal(DecimalLogicalTypeAnnotation decimal, ColumnDescriptor leaf) {
        if (decimal.getPrecision() > DIGITS_IN_256_BITS) {
            throw new UnsupportedOperationException("the column %s has decimals of %d digits, and the limit is %d"
                    .formatted(Names.shown(leaf.getPath()[0]), decimal.getPrecision(), DIGITS_IN_256_BITS));
        }
        return new ArrowType.Decimal(
                decimal.getPrecision(), decimal.getScale(), decimal.getPrecision() > DIGITS_IN_128_BITS ? 256 : 128);
    }

    private static Optional<String> zone(@Nullable ArrowType hint) {
        return hint instanceof ArrowType.Timestamp stamp ? Optional.ofNullable(stamp.getTimezone()) : Optional.empty();
    }

    private static TimeUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> TimeUnit.MILLISECOND;
            case MICROS -> TimeUnit.MICROSECOND;
            case NANOS -> TimeUnit.NANOSECOND;
        };
    }
}
