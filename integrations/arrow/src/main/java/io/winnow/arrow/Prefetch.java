package io.winnow.arrow;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseLargeVariableWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.FieldVector;

/**
 * Reads the memory of some rows before they are copied. A copy makes several reads that each wait for the one before, and rows in sorted
 * order lie all over memory. In these short loops the waits overlap.
 */
final class Prefetch {
    /** So many rows stay in the cache. */
    static final int ROWS = 256;

    /** What was read goes here, or the JIT would drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private static long sink;

    private Prefetch() {}

    /** A negative row stands for a null. */
    static void rows(FieldVector vector, int[] rows, int from, int to) {
        if (vector.getValueCount() <= ROWS) {
            return;
        }
        switch (vector) {
            case BaseFixedWidthVector fixed ->
                touch(fixed.getDataBuffer(), rows, from, to, row -> row * fixed.getTypeWidth());
            case BaseVariableWidthVector text ->
                touchText(text, rows, from, to, row -> text.getOffsetBuffer().getInt(row * Integer.BYTES));
            case BaseLargeVariableWidthVector text ->
                touchText(text, rows, from, to, row -> text.getOffsetBuffer().getLong(row * Long.BYTES));
            default -> {
                return;
            }
        }
        touch(vector.getValidityBuffer(), rows, from, to, row -> row / Byte.SIZE);
    }

    private static void touchText(FieldVector text, int[] rows, int from, int to, LongUnaryOperator startOf) {
        long[] starts = new long[to - from];
        for (int i = from; i < to; i++) {
            starts[i - from] = startOf.applyAsLong(Math.max(rows[i], 0));
        }
        touch(text.getDataBuffer(), starts);
    }

    private static void touch(ArrowBuf buffer, int[] rows, int from, int to, LongUnaryOperator placeOf) {
        long[] places = new long[to - from];
        Arrays.setAll(places, i -> placeOf.applyAsLong(Math.max(rows[from + i], 0)));
        touch(buffer, places);
    }

    private static void touch(ArrowBuf buffer, long[] places) {
        long sum = 0;
        for (long place : places) {
            sum += place >= 0 && place < buffer.capacity() ? buffer.getByte(place) : 0;
        }
        sink = sum;
    }
}
