package io.winnow.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.winnow.ColumnType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads and writes elements by index, in memory of any alignment. */
public final class Elements {
    private Elements() {}

    public static long offset(int index, int width) {
        return (long) index * width;
    }

    public static int getInt(MemorySegment memory, int index) {
        return memory.getAtIndex(JAVA_INT_UNALIGNED, index);
    }

    public static void setInt(MemorySegment memory, int index, int value) {
        memory.setAtIndex(JAVA_INT_UNALIGNED, index, value);
    }

    /** An integer's value, 0 or 1 for a boolean, or a float's raw bits. */
    public static long get(MemorySegment memory, ColumnType type, int index) {
        return switch (type) {
            case BOOLEAN -> memory.get(JAVA_BYTE, index) != 0 ? 1 : 0;
            case INT8 -> memory.get(JAVA_BYTE, index);
            case UINT8 -> Byte.toUnsignedLong(memory.get(JAVA_BYTE, index));
            case INT16 -> memory.getAtIndex(JAVA_SHORT_UNALIGNED, index);
            case UINT16 -> Short.toUnsignedLong(memory.getAtIndex(JAVA_SHORT_UNALIGNED, index));
            case INT32, FLOAT32 -> getInt(memory, index);
            case UINT32 -> Integer.toUnsignedLong(getInt(memory, index));
            case INT64, UINT64, FLOAT64 -> memory.getAtIndex(JAVA_LONG_UNALIGNED, index);
        };
    }

    /** Stores as many of the low bits as the type has. */
    public static void set(MemorySegment memory, ColumnType type, int index, long bits) {
        switch (type.byteSize()) {
            case Byte.BYTES -> memory.set(JAVA_BYTE, index, (byte) bits);
            case Short.BYTES -> memory.setAtIndex(JAVA_SHORT_UNALIGNED, index, (short) bits);
            case Integer.BYTES -> setInt(memory, index, (int) bits);
            default -> memory.setAtIndex(JAVA_LONG_UNALIGNED, index, bits);
        }
    }

    /** The value of a floating type's bits. */
    public static double toDouble(ColumnType type, long bits) {
        return type == ColumnType.FLOAT32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    /** The bits of the nearest value of a floating type. */
    public static long toBits(ColumnType type, double value) {
        return type == ColumnType.FLOAT32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    /**
     * A number as {@link #get} would give it, rounded if the type is floating.
     *
     * @throws IllegalArgumentException if an integer type cannot hold it exactly
     */
    public static long bitsOf(String name, Number value, ColumnType type) {
        if (type.isFloating()) {
            return toBits(type, value.doubleValue());
        }
        double real = value.doubleValue();
        long whole = value.longValue();
        // A double is too coarse to tell whether a large BigDecimal has a fraction, or a BigInteger fits.
        boolean isLong = switch (value) {
            case Long _ -> true;
            case BigInteger integer -> integer.equals(BigInteger.valueOf(whole));
            case BigDecimal decimal -> decimal.compareTo(BigDecimal.valueOf(whole)) == 0;
            default -> real == Math.rint(real) && Math.abs(real) < 0x1p63;
        };
        if (isLong && (value instanceof Long || type.isSigned() || whole >= 0) && holds(type, whole)) {
            return whole;
        }
        throw new IllegalArgumentException("%s is %s, which %s cannot hold".formatted(name, value, type));
    }

    /** Whether an integer type can hold a value. The 64-bit ones take any bits. */
    public static boolean holds(ColumnType type, long value) {
        long rest = value >> (valueBits(type) - (type.isSigned() ? 1 : 0));
        return type.byteSize() == Long.BYTES || rest == 0 || (type.isSigned() && rest == -1);
    }

    /** How many low bits tell the values of a type apart. */
    public static int valueBits(ColumnType type) {
        return type == ColumnType.BOOLEAN ? 1 : type.byteSize() * Byte.SIZE;
    }

    /** Copies elements from {@code memory} to a primitive array of that layout. */
    public static void read(MemorySegment memory, ValueLayout layout, int from, Object array, int at, int count) {
        MemorySegment.copy(memory, layout, from * layout.byteSize(), array, at, count);
    }

    /** Copies elements from a primitive array of that layout to {@code memory}. */
    public static void write(Object array, int at, MemorySegment memory, ValueLayout layout, int to, int count) {
        MemorySegment.copy(array, at, memory, layout, to * layout.byteSize(), count);
    }

    /** Copies elements of {@code width} bytes. */
    public static void copy(MemorySegment source, int from, MemorySegment target, int to, int count, long width) {
        MemorySegment.copy(source, from * width, target, to * width, count * width);
    }

    /** The Java array whose first element starts this memory, if there is one. */
    public static @Nullable Object arrayOf(MemorySegment memory) {
        return memory.address() == 0 ? memory.heapBase().orElse(null) : null;
    }

    /** A zeroed Java array of that many elements. */
    public static MemorySegment onHeap(int length, int width) {
        return switch (width) {
            case Byte.BYTES -> MemorySegment.ofArray(new byte[length]);
            case Short.BYTES -> MemorySegment.ofArray(new short[length]);
            case Integer.BYTES -> MemorySegment.ofArray(new int[length]);
            default -> MemorySegment.ofArray(new long[length]);
        };
    }
}
