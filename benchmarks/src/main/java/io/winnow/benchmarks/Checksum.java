package io.winnow.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.winnow.Column;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Compares outputs across processes. A column's checksum is the sum of each element's unsigned bits times twice its
 * position plus one, modulo 2^64. Before each further column is added, the sum so far is multiplied by 31. A null
 * counts as 0.
 */
final class Checksum {
    private Checksum() {}

    static long of(Column... columns) {
        long sum = 0;
        for (Column column : columns) {
            MemorySegment memory = (column.isNullable() ? column.orElse(0) : column).memory();
            int width = column.type().byteSize();
            sum = 31 * sum + of(column.length(), i -> bits(memory, width, i));
        }
        return sum;
    }

    /** Of the pixels whose windows lie within a float image, since peers treat its borders in their own ways. */
    static long ofInterior(Column image, int side) {
        MemorySegment memory = image.memory();
        int pitch = image.shape().columns();
        int width = pitch - side + 1;
        return of(
                (image.shape().rows() - side + 1) * width,
                i -> bits(memory, Float.BYTES, (i / width + side / 2) * pitch + i % width + side / 2));
    }

    static long bits(MemorySegment memory, int width, int index) {
        return switch (width) {
            case Byte.BYTES -> Byte.toUnsignedLong(memory.get(JAVA_BYTE, index));
            case Short.BYTES -> Short.toUnsignedLong(memory.getAtIndex(JAVA_SHORT, index));
            case Integer.BYTES -> Integer.toUnsignedLong(memory.getAtIndex(JAVA_INT, index));
            default -> memory.getAtIndex(JAVA_LONG, index);
        };
    }

    private static long of(int length, IntToLongFunction bits) {
        return IntStream.range(0, length)
                .parallel()
                .mapToLong(i -> bits.applyAsLong(i) * (2L * i + 1))
                .sum();
    }
}
