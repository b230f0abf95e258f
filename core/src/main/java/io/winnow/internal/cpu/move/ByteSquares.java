package io.winnow.internal.cpu.move;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Transposes bytes in squares of eight by eight, with a long for each row. Each of three rounds swaps the two quarters off the diagonal of squares half as
 * large as in the round before.
 *
 * <p>Source: Warren, "Hacker's Delight", section 7-3.
 */
final class ByteSquares {
    private static final int SIDE = Long.BYTES;
    private static final VarHandle ROWS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteSquares() {}

    static boolean fit(int rows, int width) {
        return Math.min(rows, width) >= SIDE;
    }

    /** The last squares in each direction overlap those before them. */
    static void turn(byte[] tile, int rows, int width, byte[] turned) {
        long[] square = new long[SIDE];
        for (int y = 0; y < rows; y += SIDE) {
            int top = Math.min(y, rows - SIDE);
            for (int x = 0; x < width; x += SIDE) {
                int left = Math.min(x, width - SIDE);
                for (int k = 0; k < SIDE; k++) {
                    square[k] = (long) ROWS.get(tile, (top + k) * width + left);
                }
                swapQuarters(square, 4, 0x0000_0000_FFFF_FFFFL);
                swapQuarters(square, 2, 0x0000_FFFF_0000_FFFFL);
                swapQuarters(square, 1, 0x00FF_00FF_00FF_00FFL);
                for (int k = 0; k < SIDE; k++) {
                    ROWS.set(turned, (left + k) * rows + top, square[k]);
                }
            }
        }
    }

    private static void swapQuarters(long[] square, int side, long leftHalves) {
        for (int pair = 0; pair < SIDE / 2; pair++) {
            int upper = pair + (pair & -side);
            long difference = ((square[upper] >>> (side * Byte.SIZE)) ^ square[upper + side]) & leftHalves;
            square[upper] ^= difference << (side * Byte.SIZE);
            square[upper + side] ^= difference;
        }
    }
}
