package io.winnow.spark.run;

import io.winnow.Column;
import io.winnow.ColumnType;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.TimeType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Spark's types of a fixed width as Winnow's, and back. */
public final class SparkTypes {
    private SparkTypes() {}

    /** The type of a value's bits in a row: days or microseconds for a date or time, and a short decimal's digits. */
    public static Optional<ColumnType> storedAs(DataType type) {
        return Optional.ofNullable(
                switch (type) {
                    case BooleanType _, NullType _ -> ColumnType.BOOLEAN;
                    case ByteType _ -> ColumnType.INT8;
                    case ShortType _ -> ColumnType.INT16;
                    case IntegerType _, DateType _, YearMonthIntervalType _ -> ColumnType.INT32;
                    case LongType _, TimestampType _, TimestampNTZType _, TimeType _, DayTimeIntervalType _ ->
                        ColumnType.INT64;
                    case DecimalType decimal when decimal.precision() <= Decimal.MAX_LONG_DIGITS() -> ColumnType.INT64;
                    case FloatType _ -> ColumnType.FLOAT32;
                    case DoubleType _ -> ColumnType.FLOAT64;
                    default -> null;
                });
    }

    /** The narrowest that holds every value. */
    public static Optional<DataType> holding(ColumnType type) {
        return Optional.ofNullable(
                switch (type) {
                    case BOOLEAN -> DataTypes.BooleanType;
                    case INT8 -> DataTypes.ByteType;
                    case INT16, UINT8 -> DataTypes.ShortType;
                    case INT32, UINT16 -> DataTypes.IntegerType;
                    case INT64, UINT32 -> DataTypes.LongType;
                    case UINT64 -> null;
                    case FLOAT32 -> DataTypes.FloatType;
                    case FLOAT64 -> DataTypes.DoubleType;
                });
    }

    /** A field that is stored as an integer or a boolean. */
    public static long getLong(InternalRow row, int field, ColumnType stored) {
        return switch (stored.byteSize()) {
            case Byte.BYTES -> row.getByte(field);
            case Short.BYTES -> row.getShort(field);
            case Integer.BYTES -> row.getInt(field);
            default -> row.getLong(field);
        };
    }

    /** Copies a field to an element of the type that it is stored as. */
    public static void copy(InternalRow row, int field, Column column, int index) {
        if (row.isNullAt(field)) {
            column.setNull(index);
            return;
        }
        switch (column.type()) {
            case FLOAT32 -> column.setDouble(index, row.getFloat(field));
            case FLOAT64 -> column.setDouble(index, row.getDouble(field));
            default -> column.setLong(index, getLong(row, field, column.type()));
        }
    }

    /** Copies an element to a field of the type {@link #holding} it. */
    public static void copy(Column column, int index, InternalRow row, int field) {
        if (column.isNull(index)) {
            row.setNullAt(field);
            return;
        }
        switch (column.type()) {
            case BOOLEAN -> row.setBoolean(field, column.getBoolean(index));
            case INT8 -> row.setByte(field, (byte) column.getLong(index));
            case INT16, UINT8 -> row.setShort(field, (short) column.getLong(index));
            case INT32, UINT16 -> row.setInt(field, (int) column.getLong(index));
            case INT64, UINT32, UINT64 -> row.setLong(field, column.getLong(index));
            case FLOAT32 -> row.setFloat(field, (float) column.getDouble(index));
            case FLOAT64 -> row.setDouble(field, column.getDouble(index));
        }
    }
}
