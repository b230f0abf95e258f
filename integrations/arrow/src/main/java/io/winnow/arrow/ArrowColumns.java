package io.winnow.arrow;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;

import io.winnow.Column;
import io.winnow.ColumnType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Vectors of numbers, booleans, dates and times as columns, and back.
 *
 * {@snippet :
 * int[] order = Winnow.argsort(ArrowColumns.toColumn(vector));
 * }
 */
public final class ArrowColumns {
    /** Arrow hands out views of its memory as {@code ByteBuffer}s, so larger vectors are copied in pieces of this size. */
    private static final int PIECE = 1 << 30;

    private ArrowColumns() {}

    /**
     * A read-only column of a vector's values, nullable if it has nulls. It shares the vector's memory, and so must not be
     * used once that is closed or reallocated. Dates, times, timestamps and durations give their counts of days or other
     * units, and a dictionary-encoded vector gives its indices.
     *
     * @throws IllegalArgumentException for any other type: {@link ArrowTable#key} takes more
     */
    public static Column toColumn(ValueVector vector) {
        ColumnType type = typeOf(vector)
                .orElseThrow(
                        () -> new IllegalArgumentException("%s is %s, but must hold numbers, booleans, dates or times"
                                .formatted(vector.getName(), vector.getField().getType())));
        int length = vector.getValueCount();
        Column column;
        if (vector instanceof BitVector) {
            column = Column.of(new byte[length]).as(type);
            IntStream.range(0, length)
                    .forEach(i -> column.setBoolean(i, BitVectorHelper.get(vector.getDataBuffer(), i) != 0));
        } else if (vector instanceof Float2Vector) {
            column = Column.of(new float[length]);
            IntStream.range(0, length)
                    .forEach(i -> column.setDouble(
                            i, Float.float16ToFloat(vector.getDataBuffer().getShort((long) i * Short.BYTES))));
        } else {
            column = Column.of(
                    type,
                    bytes(vector.getDataBuffer(), (long) length * type.byteSize())
                            .asReadOnly());
        }
        return withNullsOf(vector, column);
    }

    /** Copies a column to a new vector of its own type, which the caller closes. */
    public static FieldVector toVector(String name, Column column, BufferAllocator allocator) {
        ArrowType type = switch (column.type()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case FLOAT32 -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case FLOAT64 -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            default ->
                new ArrowType.Int(
                        column.type().byteSize() * Byte.SIZE, column.type().isSigned());
        };
        return toVector(Field.nullable(name, type), column, allocator);
    }

    /** Copies a column to a new vector of a field whose vectors give columns of its type, such as a timestamp. */
    public static FieldVector toVector(Field field, Column column, BufferAllocator allocator) {
        return Vectors.filled(field, allocator, vector -> {
            if (!typeOf(vector).equals(Optional.of(column.type()))) {
                throw new IllegalArgumentException("%s cannot hold a column of %s".formatted(field, column.type()));
            }
            copy(column, (BaseFixedWidthVector) vector);
        });
    }

    static void copy(Column column, BaseFixedWidthVector vector) {
        vector.allocateNew(column.length());
        ArrowBuf data = vector.getDataBuffer();
        Column bits = column.as(column.type() == FLOAT32 ? INT32 : column.type() == FLOAT64 ? INT64 : column.type());
        for (int i = 0; i < column.length(); i++) {
            long value = bits.getLong(i);
            long at = (long) i * vector.getTypeWidth();
            if (vector instanceof BitVector booleans) {
                booleans.set(i, (int) value);
            } else if (vector instanceof Float2Vector) {
                data.setShort(at, Float.floatToFloat16(Float.intBitsToFloat((int) value)));
            } else {
                switch (vector.getTypeWidth()) {
                    case Byte.BYTES -> data.setByte(at, (byte) value);
                    case Short.BYTES -> data.setShort(at, (short) value);
                    case Integer.BYTES -> data.setInt(at, (int) value);
                    default -> data.setLong(at, value);
                }
            }
            BitVectorHelper.setValidityBit(vector.getValidityBuffer(), i, column.isNull(i) ? 0 : 1);
        }
        vector.setValueCount(column.length());
    }

    static Optional<ColumnType> typeOf(ValueVector vector) {
        return Optional.ofNullable(
                switch (vector.getMinorType()) {
                    case BIT -> ColumnType.BOOLEAN;
                    case TINYINT -> ColumnType.INT8;
                    case UINT1 -> ColumnType.UINT8;
                    case SMALLINT -> ColumnType.INT16;
                    case UINT2 -> ColumnType.UINT16;
                    case INT, DATEDAY, TIMESEC, TIMEMILLI, INTERVALYEAR -> INT32;
                    case UINT4 -> ColumnType.UINT32;
                    case BIGINT, DATEMILLI, TIMEMICRO, TIMENANO, DURATION -> INT64;
                    case UINT8 -> ColumnType.UINT64;
                    case FLOAT2, FLOAT4 -> FLOAT32;
                    case FLOAT8 -> FLOAT64;
                    default -> vector instanceof TimeStampVector ? INT64 : null;
                });
    }

    static Column withNullsOf(ValueVector vector, Column column) {
        if (vector.getNullCount() > 0) {
            column.makeNullable();
            IntStream.range(0, column.length()).filter(vector::isNull).forEach(column::setNull);
        }
        return column;
    }

    private static MemorySegment bytes(ArrowBuf buffer, long size) {
        if (size <= Integer.MAX_VALUE) {
            return MemorySegment.ofBuffer(buffer.nioBuffer(0, (int) size));
        }
        MemorySegment copy = Arena.ofAuto().allocate(size);
        for (long done = 0; done < size; done += PIECE) {
            copy.asSlice(done).copyFrom(MemorySegment.ofBuffer(buffer.nioBuffer(done, (int)
                    Math.min(PIECE, size - done))));
        }
        return copy;
    }
}
