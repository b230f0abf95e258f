package io.winnow.formats.parquet;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import io.winnow.formats.table.Names;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** Gives Arrow's fields their Parquet types, as pyarrow does. A dictionary-encoded field must have the type of its values. */
final class ParquetTypes {
    private ParquetTypes() {}

    static Type of(Field field) {
        return of(field, Objects.requireNonNullElse(field.getName(), ""));
    }

    private static Type of(Field field, String name) {
        Repetition repetition = field.isNullable() || field.getType() instanceof ArrowType.Null
                ? Repetition.OPTIONAL
                : Repetition.REQUIRED;
        List<Field> children = field.getChildren();
        return switch (field.getType()) {
            case ArrowType.Struct _
            when !children.isEmpty() ->
                Types.buildGroup(repetition)
                        .addFields(children.stream().map(ParquetTypes::of).toArray(Type[]::new))
                        .named(name);
            case ArrowType.List _, ArrowType.LargeList _, ArrowType.FixedSizeList _ ->
                Types.list(repetition)
                        .element(of(children.getFirst(), "element"))
                        .named(name);
            case ArrowType.Map _ -> {
                List<Field> pair = children.getFirst().getChildren();
                yield Types.map(repetition)
                        .key(of(pair.getFirst(), "key"))
                        .value(of(pair.getLast(), "value"))
                        .named(name);
            }
            default -> ofLeaf(field.getType(), name, repetition).named(name);
        };
    }

    private static Types.PrimitiveBuilder<PrimitiveType> ofLeaf(ArrowType type, String name, Repetition repetition) {
        Function<PrimitiveTypeName, Types.PrimitiveBuilder<PrimitiveType>> stored =
                physical -> Types.primitive(physical, repetition);
        return switch (type) {
            case ArrowType.Null _ -> stored.apply(INT32).as(LogicalTypeAnnotation.unknownType());
            case ArrowType.Bool _ -> stored.apply(BOOLEAN);
            case ArrowType.Int integer ->
                stored.apply(integer.getBitWidth() == Long.SIZE ? INT64 : INT32)
                        .as(LogicalTypeAnnotation.intType(integer.getBitWidth(), integer.getIsSigned()));
            case ArrowType.FloatingPoint floating ->
                switch (floating.getPrecision()) {
                    case HALF ->
                        stored.apply(FIXED_LEN_BYTE_ARRAY).length(Short.BYTES).as(LogicalTypeAnnotation.float16Type());
                    case SINGLE -> stored.apply(FLOAT);
                    case DOUBLE -> stored.apply(DOUBLE);
                };
            case ArrowType.Decimal decimal
            when decimal.getScale() >= 0 && decimal.getScale() <= decimal.getPrecision() ->
                stored.apply(FIXED_LEN_BYTE_ARRAY)
                        .length(BigInteger.TEN.pow(decimal.getPrecision()).toByteArray().length)
                        .as(LogicalTypeAnnotation.decimalType(decimal.getScale(), decimal.getPrecision()));
            case ArrowType.Date _ -> stored.apply(INT32).as(LogicalTypeAnnotation.dateType());
            case ArrowType.Time time ->
                stored.apply(time.getBitWidth() == Long.SIZE ? INT64 : INT32)
                        .as(LogicalTypeAnnotation.timeType(false, unit(time.getUnit())));
            case ArrowType.Timestamp stamp ->
                stored.apply(INT64)
                        .as(LogicalTypeAnnotation.timestampType(
                                stamp.getTimezone() != null
                                        && !stamp.getTimezone().isEmpty(),
                                unit(stamp.getUnit())));
            case ArrowType.Duration _ -> stored.apply(INT64);
            case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ ->
                stored.apply(BINARY).as(LogicalTypeAnnotation.stringType());
            case ArrowType.Binary _, ArrowType.LargeBinary _, ArrowType.BinaryView _ -> stored.apply(BINARY);
            case ArrowType.FixedSizeBinary bytes ->
                stored.apply(FIXED_LEN_BYTE_ARRAY).length(bytes.getByteWidth());
            default ->
                throw new UnsupportedOperationException(
                        "Parquet has no type for %s, which is %s: write Arrow, or cast it"
                                .formatted(Names.shown(name), type));
        };
    }

    /** Parquet has no seconds, so those become milliseconds. */
    private static LogicalTypeAnnotation.TimeUnit unit(TimeUnit unit) {
        return switch (unit) {
            case SECOND, MILLISECOND -> LogicalTypeAnnotation.TimeUnit.MILLIS;
            case MICROSECOND -> LogicalTypeAnnotation.TimeUnit.MICROS;
            case NANOSECOND -> LogicalTypeAnnotation.TimeUnit.NANOS;
        };
    }
}
