package io.winnow.internal.cpu.scan;

import io.winnow.internal.keys.IntKeys;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;

/** Finds the least {@link io.winnow.internal.step.Term.WithPosition} of a column of 32 bits. It compares whole chunks by their least keys, and looks for a position in only one. */
record FirstLeast(MemorySegment column, int order) implements ColumnReducer {
    private static final int CHUNK = 1024;

    @Override
    public int shortestSegment() {
        return 4 * CHUNK;
    }

    @Override
    public long reduce(int from, int to) {
        int least = Integer.MAX_VALUE;
        int position = from;
        for (int start = from; start < to; ) {
            int end = start + Math.min(CHUNK, to - start);
            int key = VectorIntExtremes.key(column, order, true, start, end);
            position = key < least ? start : position;
            least = Math.min(key, least);
            start = end;
        }
        while (position < to - 1 && IntKeys.encode(Elements.getInt(column, position), order) != least) {
            position++;
        }
        return (long) least << Integer.SIZE | position;
    }
}
