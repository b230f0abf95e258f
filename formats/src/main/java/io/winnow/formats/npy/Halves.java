package io.winnow.formats.npy;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.winnow.Column;
import io.winnow.ColumnType;
import java.lang.foreign.MemorySegment;

/** Floats of 16 bits, as {@code UINT16}, to {@code FLOAT32} and back. Every one comes back with its bits. */
final class Halves {
    private static final int HALF_FRACTION = 0x3FF;
    private static final int HALF_INFINITY = 0x7C00;
    private static final int HALF_SIGN = 0x8000;
    private static final int INFINITY = 0x7F800000;

    /** How many more bits of fraction a float has. */
    private static final int SHIFT = 13;

    private Halves() {}

    static Column widen(Column halves) {
        Column floats = Column.allocate(ColumnType.FLOAT32, halves.shape());
        MemorySegment from = halves.memory();
        MemorySegment to = floats.memory();
        for (int i = 0, length = halves.length(); i < length; i++) {
            short half = from.getAtIndex(JAVA_SHORT, i);
            float value = Float.float16ToFloat(half);
            // The processor's conversions change the bits of a signalling NaN.
            to.setAtIndex(
                    JAVA_INT,
                    i,
                    Float.isNaN(value)
                            ? (half & HALF_SIGN) << Short.SIZE | INFINITY | (half & HALF_FRACTION) << SHIFT
                            : Float.floatToRawIntBits(value));
        }
        return floats;
    }

    static Column narrow(Column floats) {
        Column halves = Column.allocate(ColumnType.UINT16, floats.shape());
        MemorySegment from = floats.memory();
        MemorySegment to = halves.memory();
        for (int i = 0, length = floats.length(); i < length; i++) {
            int bits = from.getAtIndex(JAVA_INT, i);
            float value = Float.intBitsToFloat(bits);
            to.setAtIndex(
                    JAVA_SHORT,
                    i,
                    Float.isNaN(value)
                            ? (short)
                                    ((bits >> Short.SIZE & HALF_SIGN) | HALF_INFINITY | (bits >> SHIFT & HALF_FRACTION))
                            : Float.floatToFloat16(value));
        }
        return halves;
    }
}
