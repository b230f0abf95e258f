package io.winnow.spark.run;

import io.winnow.Column;
import io.winnow.ColumnType;
import java.lang.foreign.MemorySegment;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Copies stretches of Spark's column vectors to Winnow's columns, and back, many values at a time. */
public final class SparkVectors {
    private SparkVectors() {}

    /** Whether {@link #read} takes a vector. Others than Spark's own, such as Arrow's, may throw when asked for what lies under a null. */
    public static boolean canRead(ColumnVector vector) {
        return !vector.hasNull()
                || (vector instanceof WritableColumnVector && !(vector.dataType() instanceof NullType));
    }

    /** Fills a column, which has the type that the vector is {@linkplain SparkTypes#storedAs stored as}, from a row on. */
    public static void read(ColumnVector vector, int first, Column column) {
        int count = column.length();
        Column values = switch (column.type()) {
            case BOOLEAN -> Column.copyOf(vector.getBooleans(first, count));
            case INT8, UINT8 -> Column.of(vector.getBytes(first, count));
            case INT16, UINT16 -> Column.of(vector.getShorts(first, count));
            case INT32, UINT32 -> Column.of(vector.getInts(first, count));
            case INT64, UINT64 -> Column.of(vector.getLongs(first, count));
            case FLOAT32 -> Column.of(vector.getFloats(first, count));
            case FLOAT64 -> Column.of(vector.getDoubles(first, count));
        };
        if (vector.hasNull()) {
            byte[] present = new byte[count];
            for (int i = 0; i < count; i++) {
                present[i] = vector.isNullAt(first + i) ? (byte) 0 : 1;
            }
            values.makeNullable(Column.of(present).as(ColumnType.BOOLEAN));
        }
        column.copyFrom(values);
    }

    /** Writes a column of booleans, signed integers or floats to a vector of its type that has no nulls from that row on. */
    public static void write(Column column, WritableColumnVector vector, int first) {
        int count = column.length();
        byte[] bytes = new byte[count * column.type().byteSize()];
        byte[] present = new byte[count];
        Column.of(column.type(), MemorySegment.ofArray(bytes))
                .makeNullable(Column.of(present).as(ColumnType.BOOLEAN))
                .copyFrom(column);
        switch (column.type()) {
            case BOOLEAN, INT8, UINT8 -> vector.putBytes(first, count, bytes, 0);
            case INT16, UINT16 -> vector.putShorts(first, count, bytes, 0);
            case INT32, UINT32 -> vector.putInts(first, count, bytes, 0);
            case INT64, UINT64 -> vector.putLongs(first, count, bytes, 0);
            case FLOAT32 -> vector.putFloats(first, count, bytes, 0);
            case FLOAT64 -> vector.putDoubles(first, count, bytes, 0);
        }
        for (int i = 0; i < count; i++) {
            if (present[i] == 0) {
                vector.putNull(first + i);
            }
        }
    }
}
