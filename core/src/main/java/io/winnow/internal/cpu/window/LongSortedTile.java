package io.winnow.internal.cpu.window;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Shape;
import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.cpu.sort.LongPairs;
import io.winnow.internal.cpu.sort.LongRadixSort;
import io.winnow.internal.keys.Borders;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Stencil;
import io.winnow.internal.step.Tiling;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Sorts the keys of a tile by radix sort. Pixels of under 32 bits go to the twin for ints. */
@Twins(int.class)
final class LongSortedTile implements SortedTile {
    private final LongRadixSort radix;
    private final Tiling tiling;
    private final MemorySegment image;
    private final ColumnType type;
    private final int order;
    private final int border;
    private final long fill;
    private final LongPairs pairs;
    private final LongPairs spare;
    private final int[] ordinals;

    /** For each axis and each of the tile's places on it, what that adds to an index in the image, or {@link Borders#OUTSIDE}. */
    private final int[][] sources = new int[Stencil.AXES][];

    private LongPairs sorted;

    LongSortedTile(Source source, Tiling tiling, Workers workers) {
        this.tiling = tiling;
        image = source.image();
        type = source.type();
        order = KeyOrder.of(type, Direction.ASCENDING);
        border = Borders.code(source.border());
        fill = LongKeys.encode((long) source.fill(), order);
        radix = new LongRadixSort(workers.alone(), true);
        ordinals = new int[(int) tiling.length()];
        pairs = new LongPairs(ordinals.length, true);
        spare = new LongPairs(ordinals.length, true);
        sorted = pairs;
        Arrays.setAll(sources, axis -> new int[tiling.padded(axis)]);
    }

    @Override
    public int[] sort(Shape shape, int[] start) {
        findSources(shape, start);
        int at = 0;
        for (int outer : sources[tiling.axisAt(0)]) {
            for (int middle : sources[tiling.axisAt(1)]) {
                int[] row = sources[tiling.axisAt(2)];
                loadRow(Math.min(outer, middle) == Borders.OUTSIDE ? Borders.OUTSIDE : outer + middle, row, at);
                at += row.length;
            }
        }
        for (int i = 0; i < ordinals.length; i++) {
            pairs.positions[i] = i;
        }
        sorted = radix.sort(pairs, spare, 0, ordinals.length, _ -> {});
        int[] positions = sorted.positions;
        for (int ordinal = 0; ordinal < ordinals.length; ordinal++) {
            ordinals[positions[ordinal]] = ordinal;
        }
        return ordinals;
    }

    private void findSources(Shape shape, int[] start) {
        for (int axis = 0; axis < Stencil.AXES; axis++) {
            int size = Stencil.sidesOf(shape)[axis];
            int stride = Stencil.stridesOf(shape)[axis];
            int first = start[axis] - tiling.stencil().before(axis);
            int[] ofAxis = sources[axis];
            for (int i = 0; i < ofAxis.length; i++) {
                int source = Borders.source(first + i, size, border);
                ofAxis[i] = source == Borders.OUTSIDE ? source : source * stride;
            }
        }
    }

    private void loadRow(int rowStart, int[] row, int at) {
        long[] keys = pairs.keys;
        for (int x = 0; x < row.length; x++) {
            keys[at + x] = Math.min(rowStart, row[x]) == Borders.OUTSIDE
                    ? fill
                    : LongKeys.encodeDistinct((long) Elements.get(image, type, rowStart + row[x]), order);
        }
    }

    @Override
    public int numbers() {
        int numbers = ordinals.length;
        while (type.isFloating() && numbers > 0 && sorted.keys[numbers - 1] >= LongKeys.FIRST_NAN) {
            numbers--;
        }
        return numbers;
    }

    @Override
    public void store(int ordinal, MemorySegment out, int index) {
        Elements.set(out, type, index, ordinal < 0 ? LongKeys.NAN : LongKeys.decode(sorted.keys[ordinal], order));
    }

    @Override
    public void storeAll(int[] wanted, int count, MemorySegment out, int index) {
        long[] keys = sorted.keys;
        // The sort has no more use for its other array.
        long[] block = (sorted.equals(pairs) ? spare : pairs).keys;
        for (int done = 0; done < count; done += block.length) {
            int some = Math.min(block.length, count - done);
            for (int i = 0; i < some; i++) {
                block[i] = LongKeys.decode(keys[wanted[done + i]], order);
            }
            Elements.write(block, 0, out, Moves.LONG, index + done, some);
        }
    }
}
