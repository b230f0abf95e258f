package io.winnow.formats.parquet;

import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;

/** The values of any vector of 1 to 8 bytes each, as signed integers. */
final class Bits {
    private Bits() {}

    static long get(BaseFixedWidthVector vector, int index) {
        ArrowBuf data = vector.getDataBuffer();
        long at = (long) index * vector.getTypeWidth();
        return switch (vector.getTypeWidth()) {
            case Byte.BYTES -> data.getByte(at);
            case Short.BYTES -> data.getShort(at);
            case Integer.BYTES -> data.getInt(at);
            default -> data.getLong(at);
        };
    }

    /** The vector grows as it needs to. */
    static void set(BaseFixedWidthVector vector, int index, long bits) {
        vector.setIndexDefined(index);
        ArrowBuf data = vector.getDataBuffer();
        long at = (long) index * vector.getTypeWidth();
        switch (vector.getTypeWidth()) {
            case Byte.BYTES -> data.setByte(at, (byte) bits);
            case Short.BYTES -> data.setShort(at, (short) bits);
            case Integer.BYTES -> data.setInt(at, (int) bits);
            default -> data.setLong(at, bits);
        }
    }
}
