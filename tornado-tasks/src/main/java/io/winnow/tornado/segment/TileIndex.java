package io.winnow.tornado.segment;

import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Tells a kernel which offsets lie in each tile of a column, so that a work-group has only those to search. Ragged segments need a task that looks them up
 * first, and for the others {@link Segmentation#offsetsUpToTile} calculates them.
 */
public final class TileIndex {
    private final Offsets offsets;
    private final int tile;
    private final boolean isLookedUp;
    private final TornadoNativeArray array;

    public TileIndex(LoweringContext context, Offsets offsets, int tile) {
        this.offsets = offsets;
        this.tile = tile;
        isLookedUp = offsets.partition() instanceof Partition.Ragged;
        array = isLookedUp
                ? context.scratch(ends(offsets.column().capacity().length()), Integer.BYTES)
                : context.unused(Integer.BYTES, 2);
    }

    /** An empty column has one tile too. */
    private int ends(int length) {
        return Math.max(Math.ceilDiv(length, tile), 1) + 1;
    }

    public TornadoNativeArray array() {
        return array;
    }

    /** The tasks of a pass that uses the index in these. */
    public List<Task> before(List<Task> users) {
        return isLookedUp
                ? Stream.concat(Stream.of(SegmentLauncher.indexTiles(offsets.array(), array)), users.stream())
                        .toList()
                : users;
    }

    /** Runs such a pass, given the items of those tasks. */
    public void run(Pass pass, Sizes sizes, int... items) {
        int ends = ends(sizes.length(offsets.column()));
        pass.set(SegmentSlots.TILE, tile)
                .set(SegmentSlots.TILE_ENDS, ends)
                .run(
                        isLookedUp
                                ? IntStream.concat(IntStream.of(ends), IntStream.of(items))
                                        .toArray()
                                : items);
    }
}
