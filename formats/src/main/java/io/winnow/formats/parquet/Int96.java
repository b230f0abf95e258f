package io.winnow.formats.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.parquet.io.api.Binary;

/** The timestamps of Hive, and of Spark by default: eight bytes of nanoseconds since midnight, and then four of the Julian day. */
final class Int96 {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int NANOS_PER_MICRO = 1000;
    private static final long NANOS_PER_DAY = Duration.ofDays(1).toNanos();

    private Int96() {}

    static boolean hasNanos(Binary value) {
        return littleEndian(value.getBytes()).getLong() % NANOS_PER_MICRO != 0;
    }

    /** The microseconds or nanoseconds since 1970. */
    static long count(Binary value, TimeUnit unit) {
        ByteBuffer bytes = littleEndian(value.getBytes());
        long ofDay = bytes.getLong() / nanosIn(unit);
        try {
            return Math.addExact(
                    Math.multiplyExact((long) bytes.getInt() - JULIAN_DAY_OF_1970, NANOS_PER_DAY / nanosIn(unit)),
                    ofDay);
        } catch (ArithmeticException _) {
            throw new UnsupportedOperationException(
                    "its timestamps span more than 64 bits can count; write them in microseconds");
        }
    }

    static Binary of(long count, TimeUnit unit) {
        long perDay = NANOS_PER_DAY / nanosIn(unit);
        return Binary.fromConstantByteArray(littleEndian(new byte[Long.BYTES + Integer.BYTES])
                .putLong(Math.floorMod(count, perDay) * nanosIn(unit))
                .putInt((int) Math.floorDiv(count, perDay) + JULIAN_DAY_OF_1970)
                .array());
    }

    private static long nanosIn(TimeUnit unit) {
        return unit == TimeUnit.NANOSECOND ? 1 : NANOS_PER_MICRO;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
