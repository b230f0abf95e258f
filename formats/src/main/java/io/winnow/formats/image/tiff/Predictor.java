package io.winnow.formats.image.tiff;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Undoes the differences that a TIFF stores in place of its samples, so that they compress better. */
record Predictor(int code, int bits, int channels, ByteOrder order) {
    static final int NONE = 1;
    private static final int OF_INTEGERS = 2;
    private static final int OF_FLOATS = 3;

    void requireKnown() throws IOException {
        if (code != NONE && !((code == OF_INTEGERS || code == OF_FLOATS) && bits % Byte.SIZE == 0)) {
            throw new IOException(
                    "its %d-bit samples use predictor %d, which Winnow cannot undo: save it with no predictor"
                            .formatted(bits, code));
        }
    }

    void undo(byte[] bytes, int size, int rowBytes) {
        for (int row = 0; code != NONE && row < size; row += rowBytes) {
            if (code == OF_INTEGERS) {
                addUp(bytes, row, rowBytes, bits / Byte.SIZE);
            } else {
                addUp(bytes, row, rowBytes, 1);
                interleave(bytes, row, rowBytes);
            }
        }
    }

    /** Each number was stored as its difference from the one to its left in the same channel. */
    private void addUp(byte[] bytes, int row, int rowBytes, int width) {
        int stride = channels * width;
        for (int number = row + stride; number < row + rowBytes; number += width) {
            int carry = 0;
            for (int k = 0; k < width; k++) {
                int at = number + placeOf(k, width);
                int sum = Byte.toUnsignedInt(bytes[at]) + Byte.toUnsignedInt(bytes[at - stride]) + carry;
                bytes[at] = (byte) sum;
                carry = sum >> Byte.SIZE;
            }
        }
    }

    /** A row of floats was stored as the highest bytes of all its samples, then the next bytes, and so on. */
    private void interleave(byte[] bytes, int row, int rowBytes) {
        int width = bits / Byte.SIZE;
        int samples = rowBytes / width;
        byte[] planes = Arrays.copyOfRange(bytes, row, row + rowBytes);
        for (int k = 0; k < width; k++) {
            for (int i = 0; i < samples; i++) {
                bytes[row + i * width + placeOf(k, width)] = planes[(width - 1 - k) * samples + i];
            }
        }
    }

    /** Where a number has its k-th lowest byte. */
    private int placeOf(int k, int width) {
        return order.equals(ByteOrder.LITTLE_ENDIAN) ? k : width - 1 - k;
    }
}
