package io.winnow.internal.cpu.window;

import io.winnow.Border;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.Tiling;
import java.lang.foreign.MemorySegment;

/** Sorts one tile of an image at a time, whatever the type of its pixels. An instance serves one worker. */
interface SortedTile {
    /** An image, and what lies beyond its edges. */
    record Source(MemorySegment image, ColumnType type, Border border, long fill) {}

    static SortedTile of(Source source, Tiling tiling, Workers workers) {
        return source.type.byteSize() == Long.BYTES
                ? new LongSortedTile(source, tiling, workers)
                : new IntSortedTile(source, tiling, workers);
    }

    /** Sorts the tile whose outputs start there, and returns the ordinal of each of its elements. */
    int[] sort(Shape shape, int[] start);

    /** How many of its elements are not NaN. Those have the lowest ordinals. */
    int numbers();

    /** Writes the pixel that has an ordinal, or NaN for a negative one. */
    void store(int ordinal, MemorySegment out, int index);

    /** Writes the pixels that have some ordinals, one after another. They must have 32 or 64 bits. */
    void storeAll(int[] ordinals, int count, MemorySegment out, int index);
}
