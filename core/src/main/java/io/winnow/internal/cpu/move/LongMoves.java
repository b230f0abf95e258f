package io.winnow.internal.cpu.move;

import io.winnow.Shape;
import io.winnow.internal.cpu.parallel.IntLanes;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;

/** Moves elements by index, in a loop of its own for each width. An instance serves one worker. */
@Twins({byte.class, short.class, int.class})
public final class LongMoves implements Moves {

    private static final int BLOCK = 1024;
    private static final int BAND = 16;

    private final IntLanes lanes = IntLanes.fastest();
    private int[] places = {};
    private long[] taken = {};

    private long[] tile = {};
    private long[] turned = {};

    private void makeRoom(int count) {
        if (places.length < count) {
            places = new int[count];
            taken = new long[count];
        }
    }

    @Override
    public void gather(MemorySegment source, MemorySegment indices, MemorySegment out, int from, int to) {
        makeRoom(Math.min(to - from, BLOCK));
        for (int start = from; start < to; ) {
            int count = Math.min(BLOCK, to - start);
            Elements.read(indices, INT, start, places, 0, count);
            take(source, places, taken, count);
            Elements.write(taken, 0, out, LONG, start, count);
            start += count;
        }
    }

    @Override
    public void gatherRows(MemorySegment source, MemorySegment indices, int span, MemorySegment out, int from, int to) {
        int[] rows = new int[Math.min(to - from, BLOCK / span)];
        makeRoom(rows.length * span);
        for (int start = from; start < to; ) {
            int count = Math.min(rows.length, to - start);
            Elements.read(indices, INT, start, rows, 0, count);
            for (int column = 0; column < span; column++) {
                for (int row = 0; row < count; row++) {
                    places[row * span + column] = rows[row] * span + column;
                }
            }
            take(source, places, taken, count * span);
            Elements.write(taken, 0, out, LONG, start * span, count * span);
            start += count;
        }
    }

    @Override
    public void keep(MemorySegment source, int from, int count, int[] words, int kept, MemorySegment out, int to) {
        makeRoom(count + Integer.SIZE);
        if (!FlagBits.vectorsPayOff(kept, count)) {
            FlagBits.positions(words, from, places);
            take(source, places, taken, kept);
        } else {
            Elements.read(source, LONG, from, taken, 0, count);
            VectorLongCompress.compress(taken, count, words, taken);
        }
        Elements.write(taken, 0, out, LONG, to, kept);
    }

    /** The tile is turned in the cache, so that memory is read and written in runs. */
    @Override
    public void transpose(
            MemorySegment matrix, Shape shape, int top, int rows, int left, int width, MemorySegment out) {
        int channels = shape.channels();
        int height = rows * channels;
        if (tile.length < rows * width) {
            tile = new long[rows * width];
            turned = new long[rows * width];
        }
        int rowsPerRun = width == shape.rowLength() ? rows : 1;
        for (int row = 0; row < rows; row += rowsPerRun) {
            Elements.read(matrix, LONG, (top + row) * shape.rowLength() + left, tile, row * width, rowsPerRun * width);
        }
        // Only this class's twin for bytes takes the first way.
        if (channels == 1 && ByteSquares.fit(rows, width) && (Object) tile instanceof byte[] bytes) {
            ByteSquares.turn(bytes, rows, width, (byte[]) (Object) turned);
        } else {
            turn(tile, rows, width, channels, turned);
        }
        int columns = width / channels;
        int columnsPerRun = rows == shape.rows() ? columns : 1;
        for (int column = 0; column < columns; column += columnsPerRun) {
            int to = ((left / channels + column) * shape.rows() + top) * channels;
            Elements.write(turned, column * height, out, LONG, to, columnsPerRun * height);
        }
    }

    /** It takes a few rows at a time, so that the lines of the cache that it reads are used whole before they are replaced. */
    private static void turn(long[] tile, int rows, int width, int channels, long[] turned) {
        int band = Math.max(BAND, BLOCK / width);
        for (int top = 0; top < rows; top += band) {
            int bottom = Math.min(top + band, rows);
            for (int x = 0; x < width; x++) {
                if (channels == 1) {
                    for (int row = top, from = top * width + x; row < bottom; row++, from += width) {
                        turned[x * rows + row] = tile[from];
                    }
                } else {
                    int first = x / channels * rows * channels + x % channels;
                    for (int row = top; row < bottom; row++) {
                        turned[first + row * channels] = tile[row * width + x];
                    }
                }
            }
        }
    }

    /**
     * Reads the elements at some places. Arrays have a loop of their own, since the JIT makes a call for each access once a loop has
     * seen several kinds of memory.
     */
    public static void take(MemorySegment source, int[] places, long[] taken, int count) {
        if (Elements.arrayOf(source) instanceof long[] array) {
            for (int i = 0; i < count; i++) {
                taken[i] = array[places[i]];
            }
        } else {
            for (int i = 0; i < count; i++) {
                taken[i] = source.getAtIndex(LONG, places[i]);
            }
        }
    }

    /** The reverse of {@link #take}. */
    public static void put(long[] values, int[] places, MemorySegment target, int count) {
        if (Elements.arrayOf(target) instanceof long[] array) {
            for (int i = 0; i < count; i++) {
                array[places[i]] = values[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                target.setAtIndex(LONG, places[i], values[i]);
            }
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
        makeRoom(Math.min(to - from, BLOCK));
        for (int start = from; start < to; ) {
            int count = Math.min(BLOCK, to - start);
            Elements.read(indices, INT, start, places, 0, count);
            Elements.read(values, LONG, start, taken, 0, count);
            boolean areWithin = lanes.least(places, 0, count) >= first && lanes.greatest(places, 0, count) < end;
            put(taken, places, out, areWithin ? count : keepWithin(places, taken, count, first, end));
            start += count;
        }
    }

    /** Dropping the others first leaves no branch to mispredict among the writes, which can then wait for memory together. */
    private static int keepWithin(int[] places, long[] values, int count, int first, int end) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int place = places[i];
            places[kept] = place;
            values[kept] = values[i];
            kept += ((first - 1 - place) & (place - end)) >>> (Integer.SIZE - 1);
        }
        return kept;
    }
}
