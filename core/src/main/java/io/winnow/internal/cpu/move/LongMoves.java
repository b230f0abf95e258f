package io.winnow.internal.cpu.move;

import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;

/** Moves elements by index, in a loop of its own for each width. */
@Twins({byte.class, short.class, int.class})
final class LongMoves implements Moves {

    private static final int BLOCK = 1024;

    @Override
    public void gather(MemorySegment source, MemorySegment indices, MemorySegment out, int from, int to) {
        // The JIT checks each access to a segment, and more slowly once it has seen several kinds. Arrays spare two of
        // the three.
        int[] places = new int[Math.min(to - from, BLOCK)];
        long[] taken = new long[places.length];
        for (int start = from; start < to; ) {
            int count = Math.min(places.length, to - start);
            Elements.read(indices, INT, start, places, 0, count);
            take(source, places, taken, count);
            Elements.write(taken, 0, out, LONG, start, count);
            start += count;
        }
    }

    private static void take(MemorySegment source, int[] places, long[] taken, int count) {
        for (int i = 0; i < count; i++) {
            taken[i] = source.getAtIndex(LONG, places[i]);
        }
    }

    @Override
    public void extract(MemorySegment source, int first, int stride, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            out.setAtIndex(LONG, i, source.getAtIndex(LONG, first + i * stride));
        }
    }

    @Override
    public void reverse(MemorySegment values, int length) {
        for (int i = 0; i < length / 2; i++) {
            long value = values.getAtIndex(LONG, i);
            values.setAtIndex(LONG, i, values.getAtIndex(LONG, length - 1 - i));
            values.setAtIndex(LONG, length - 1 - i, value);
        }
    }

    @Override
    public void scatter(
            MemorySegment values, MemorySegment indices, int from, int to, MemorySegment out, int first, int end) {
        int[] mine = new int[Math.min(to - from, BLOCK)];
        for (int start = from; start < to; ) {
            int stop = start + Math.min(mine.length, to - start);
            // Listing them first leaves no branch to mispredict among the writes, which can then wait for memory
            // together.
            int count = 0;
            for (int i = start; i < stop; i++) {
                int index = Elements.getInt(indices, i);
                mine[count] = i;
                count += ((first - 1 - index) & (index - end)) >>> (Integer.SIZE - 1);
            }
            for (int m = 0; m < count; m++) {
                out.setAtIndex(LONG, Elements.getInt(indices, mine[m]), values.getAtIndex(LONG, mine[m]));
            }
            start = stop;
        }
    }
}
