package io.winnow.internal.cpu.move;

import io.winnow.Shape;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Moves elements of one width by index. */
public interface Moves {
    ValueLayout.OfByte BYTE = ValueLayout.JAVA_BYTE;
    ValueLayout.OfShort SHORT = ValueLayout.JAVA_SHORT_UNALIGNED;
    ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED;
    ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;

    /** About so many elements of a matrix are transposed at a time. */
    int TILE = 1 << 14;

    static Moves ofWidth(int width) {
        return switch (width) {
            case Byte.BYTES -> new ByteMoves();
            case Short.BYTES -> new ShortMoves();
            case Integer.BYTES -> new IntMoves();
            default -> new LongMoves();
        };
    }

    /** {@code out[i] = source[indices[i]]} over a range. */
    void gather(MemorySegment source, MemorySegment indices, MemorySegment out, int from, int to);

    /** As {@link #gather}, for short rows of {@code span} elements. */
    void gatherRows(MemorySegment source, MemorySegment indices, int span, MemorySegment out, int from, int to);

    /** Of {@code count} elements from a position on, writes the {@code kept} whose {@link FlagBits} are true, side by side from {@code to} on. */
    void keep(MemorySegment source, int from, int count, int[] words, int kept, MemorySegment out, int to);

    /** Writes a tile of a matrix to its place in the transpose. Its columns are counted in elements, and make whole pixels. */
    void transpose(MemorySegment matrix, Shape shape, int top, int rows, int left, int width, MemorySegment out);

    /** {@code out[i] = source[first + i * stride]} over a range. */
    void extract(MemorySegment source, int first, int stride, MemorySegment out, int from, int to);

    void reverse(MemorySegment values, int length);

    /** {@code out[indices[i]] = values[i]} in order over a range, for the indices from {@code first} up to {@code end}. */
    void scatter(MemorySegment values, MemorySegment indices, int from, int to, MemorySegment out, int first, int end);
}
