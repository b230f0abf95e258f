package io.winnow.arrow;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Texts;
import java.io.ByteArrayOutputStream;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Ranks the values of vectors that no column can hold: text, bytes and decimals. */
final class Ranks {
    private Ranks() {}

    static boolean takes(ValueVector vector) {
        return vector instanceof VariableWidthFieldVector
                || vector instanceof FixedSizeBinaryVector
                || vector instanceof NullVector
                || vector.getField().getType() instanceof ArrowType.Decimal;
    }

    static Column of(ValueVector vector) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        int[] offsets = new int[vector.getValueCount() + 1];
        for (int row = 0; row + 1 < offsets.length; row++) {
            if (!vector.isNull(row)) {
                all.writeBytes(bytes(vector, row));
            }
            offsets[row + 1] = all.size();
        }
        return ArrowColumns.withNullsOf(vector, Texts.ranks(all.toByteArray(), offsets, Backend.CPU));
    }

    private static byte[] bytes(ValueVector vector, int row) {
        return switch (vector) {
            case VariableWidthFieldVector text -> text.get(row);
            case FixedSizeBinaryVector binary -> binary.get(row);
            default -> ofDecimal((BaseFixedWidthVector) vector, row);
        };
    }

    /** With its highest byte first and its sign flipped, a two's complement number sorts as bytes do. */
    private static byte[] ofDecimal(BaseFixedWidthVector decimals, int row) {
        byte[] bytes = new byte[decimals.getTypeWidth()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = decimals.getDataBuffer().getByte((row + 1L) * bytes.length - 1 - i);
        }
        bytes[0] ^= Byte.MIN_VALUE;
        return bytes;
    }
}
