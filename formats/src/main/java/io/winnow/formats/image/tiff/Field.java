package io.winnow.formats.image.tiff;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.imageio.plugins.tiff.TIFFTag;

/**
 * The values of one TIFF tag, in the bytes that the file has for them, so that a tag we do not know is copied exactly.
 *
 * @param type one of the constants of {@link TIFFTag}, or one that BigTIFF adds
 */
public record Field(int type, MemorySegment bytes) {
    static final int LONG8 = 16;
    static final int SLONG8 = 17;
    static final int IFD8 = 18;

    public static Field of(int type, ByteOrder order, long... integers) {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * integers.length).order(order);
        for (long integer : integers) {
            switch (type) {
                case TIFFTag.TIFF_SHORT -> bytes.putShort((short) integer);
                case LONG8 -> bytes.putLong(integer);
                default -> bytes.putInt((int) integer);
            }
        }
        return new Field(type, MemorySegment.ofBuffer(bytes.flip()));
    }

    /** The bytes of one value, or 0 for a type that is not known. */
    static int sizeOf(int type) {
        if (type >= TIFFTag.MIN_DATATYPE && type <= TIFFTag.MAX_DATATYPE) {
            return TIFFTag.getSizeOfType(type);
        }
        return type >= LONG8 && type <= IFD8 ? Long.BYTES : 0;
    }

    boolean needsBigTiff() {
        return type >= LONG8;
    }

    int count() {
        return Math.toIntExact(bytes.byteSize() / sizeOf(type));
    }

    /** A value that is not negative, or NaN if the field has no number at that index. */
    double number(int index, ByteOrder order) {
        if (index >= count()) {
            return Double.NaN;
        }
        int size = sizeOf(type);
        ByteBuffer value =
                bytes.asSlice((long) index * size, size).asByteBuffer().order(order);
        return switch (type) {
            case TIFFTag.TIFF_BYTE -> Byte.toUnsignedInt(value.get());
            case TIFFTag.TIFF_SHORT, TIFFTag.TIFF_SSHORT -> value.getChar();
            case TIFFTag.TIFF_LONG, TIFFTag.TIFF_SLONG, TIFFTag.TIFF_IFD_POINTER ->
                (double) Integer.toUnsignedLong(value.getInt());
            case TIFFTag.TIFF_RATIONAL, TIFFTag.TIFF_SRATIONAL ->
                (double) Integer.toUnsignedLong(value.getInt()) / Integer.toUnsignedLong(value.getInt());
            case LONG8, SLONG8, IFD8 -> (double) value.getLong();
            case TIFFTag.TIFF_FLOAT -> value.getFloat();
            case TIFFTag.TIFF_DOUBLE -> value.getDouble();
            default -> Double.NaN;
        };
    }
}
