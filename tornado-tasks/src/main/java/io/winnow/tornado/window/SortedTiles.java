package io.winnow.tornado.window;

import io.winnow.Algorithm;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tiling;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.sort.SortLowering;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes that cut an image into tiles and sort them. It takes the tiles in batches, which bounds both the scratch and the time of a launch. */
final class SortedTiles {
    /** A longer batch would be no faster. */
    private static final int LONGEST_BATCH = 1 << 24;

    /** The tiles of a batch, their positions in order, and the ordinal of each element. */
    record Arrays(TornadoNativeArray keys, TornadoNativeArray order, TornadoNativeArray ordinals) {}

    /** What a filter does with so many sorted tiles. It is given what tells a pass about them. */
    interface Work {
        void run(int tiles, UnaryOperator<Pass> describe);
    }

    private final Description description;
    private final Tiling tiling;
    private final int mostTiles;
    private final Buffer keys;
    private final Arrays arrays;
    private final Pass cut;
    private final CompiledStep sort;
    private final @Nullable Pass invert;

    /**
     * Makes the passes, which must come before those that use their results.
     *
     * @param readsPerTile what the longest of those reads for each tile
     * @param copies for how many sets of ordinals there is room. With none they are not found
     */
    SortedTiles(
            LoweringContext context,
            Buffer image,
            Shape capacity,
            Description description,
            Tiling tiling,
            long readsPerTile,
            int copies) {
        this.description = description;
        this.tiling = tiling;
        int length = (int) tiling.length();
        // In a caller's graph each batch would add its own tasks, and the graph holds few.
        long fitting = context.isLive()
                ? Math.min(LONGEST_BATCH / length, context.traits().readsPerLaunch() / readsPerTile)
                : Integer.MAX_VALUE;
        mostTiles = Math.max(1, evenBatch(tiling.tiles(capacity), Math.clamp(fitting, 1, Integer.MAX_VALUE)));
        int elements = Math.multiplyExact(mostTiles, length);
        keys = context.temporary(image, description.keyType(), elements);
        Buffer order = context.temporary(image, ColumnType.INT32, elements);
        WindowLauncher launcher = WindowLauncher.ofWidth(image.width());
        cut = context.pass(launcher.cutTiles(context.of(image), context.of(keys)));
        sort = context.briefly(() -> new SortLowering(
                        context,
                        new Step.Sort(
                                keys,
                                KeyOrder.PLAIN,
                                keys.type(),
                                new Partition.Fixed(length),
                                Algorithm.AUTO,
                                true,
                                order))
                .compile());
        arrays = new Arrays(
                context.of(keys),
                context.of(order),
                copies == 0
                        ? context.unused(Integer.BYTES)
                        : context.scratch(Math.multiplyExact(copies, elements), Integer.BYTES));
        invert = copies == 0 ? null : context.pass(launcher.findOrdinals(arrays.keys, arrays.order, arrays.ordinals));
    }

    private static int evenBatch(int tiles, int most) {
        return Math.ceilDiv(tiles, Math.max(1, Math.ceilDiv(tiles, most)));
    }

    Arrays arrays() {
        return arrays;
    }

    /** The end of a method's name. */
    String describeBatches() {
        return mostTiles + " at a time";
    }

    /** How many elements the longest batch has. */
    int capacity() {
        return keys.capacity().length();
    }

    /** All batches are equally long, so that their launches can be replayed. The last may then repeat some tiles of the one before. */
    void forBatches(Shape shape, Work work) {
        int all = tiling.tiles(shape);
        int tiles = evenBatch(all, mostTiles);
        int length = tiles * (int) tiling.length();
        int cutters = tiles * Description.cutters(tiling);
        Sizes sizes = new Sizes(keys.id() + 1);
        sizes.set(keys, Shape.of(length));
        for (int done = 0; done < all; done += tiles) {
            int first = Math.min(done, all - tiles);
            UnaryOperator<Pass> describe = pass -> description
                    .ofTiles(pass, tiling, shape)
                    .set(WindowSlots.FIRST_TILE, first)
                    .set(Slots.LENGTH, length);
            describe.apply(cut).set(Slots.COUNT, cutters).run(cutters);
            sort.action().accept(sizes);
            if (invert != null) {
                describe.apply(invert).run(length);
            }
            work.run(tiles, describe);
        }
    }
}
