package io.winnow.tornado.window;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asIntArray;

import io.winnow.Border;
import io.winnow.Direction;
import io.winnow.NanPolicy;
import io.winnow.Shape;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.Network;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Stencil;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tiling;
import io.winnow.internal.step.WindowSpec;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.scan.TableScanLauncher;
import java.util.List;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes for long windows of one dimension, which build a {@link WaveletTree} of each tile and then ask it. */
public final class LineLowering {
    /** Shorter tiles would save a level, but not the host's time for it. */
    private static final int SHORTEST_TILE = 64;

    /** If a range has no more bytes than this, a thread sorts it sooner than the tiles are sorted. */
    private static final int BYTES_IN_REGISTERS = Network.REGISTERS * Integer.BYTES;

    /** Ranges of up to this length need no tree, since a tile that one work-group holds as {@link LongRangeSets} still has enough outputs. */
    private static final int LONGEST_IN_SETS = 192;

    private final Description description;
    private final Tiling tiling;
    private final SortedTiles sorted;
    private final int levels;
    private final TornadoNativeArray table;
    private final Pass level;

    private LineLowering(LoweringContext context, Buffer image, Shape capacity, WindowSpec window) {
        Stencil line = window.stencil();
        int length = tileLength(line, capacity);
        levels = Integer.numberOfTrailingZeros(length);
        description = new Description(image.type(), window);
        tiling = Tiling.ofLength(length, line);
        sorted = new SortedTiles(context, image, capacity, description, tiling, 8L * levels * length, 2);
        int words = sorted.capacity() / Integer.SIZE + 1;
        table = context.scratch(2 * words * (levels + 1), Integer.BYTES);
        TornadoNativeArray ordinals = sorted.arrays().ordinals();
        TornadoNativeArray inGroup = context.scratch(words, Integer.BYTES);
        TornadoNativeArray groups = context.scratch(Math.ceilDiv(words, Control.THREADS) + 1, Integer.BYTES);
        level = context.pass(
                Task.of(
                        Grid.groupPer(Control.THREADS),
                        UnrolledWaveletTree::markLevel,
                        CONTEXT,
                        CONTROL,
                        asIntArray(ordinals),
                        asIntArray(table),
                        asIntArray(inGroup),
                        asIntArray(groups)),
                TableScanLauncher.scanColumns(groups, 1),
                Task.of(
                        Grid.LOOP,
                        UnrolledWaveletTree::splitLevel,
                        CONTROL,
                        asIntArray(ordinals),
                        asIntArray(table),
                        asIntArray(inGroup),
                        asIntArray(groups)));
    }

    /** A tile is three to six times the window, or else just long enough for a whole line. */
    private static int tileLength(Stencil line, Shape capacity) {
        int whole = Stencil.sidesOf(capacity)[line.slidingAxis()] + line.area() - 1;
        return Math.max(SHORTEST_TILE, Integer.highestOneBit(2 * Math.clamp(whole, line.area(), 3 * line.area()) - 1));
    }

    static CompiledStep filter(LoweringContext context, Step.WindowFilter step) {
        LineLowering lines =
                new LineLowering(context, step.image(), step.image().capacity(), step.window());
        Task select = WindowLauncher.ofWidth(step.image().width())
                .selectInLines(lines.sorted.arrays(), lines.table, context.of(step.out()));
        return lines.compile(context.pass(select), 1, sizes -> sizes.of(step.image()));
    }

    /** The ranges never reach the border, and bring their own ranks, so any of those would do. */
    public static CompiledStep ranges(LoweringContext context, Step.RangeSelect step) {
        WindowSpec window = new WindowSpec(step.stencil(), 0, 1, Border.NEAREST, 0, NanPolicy.LAST);
        Shape capacity = Shape.of(step.values().capacity().length());
        if (window.stencil().area() <= BYTES_IN_REGISTERS / step.values().width()) {
            return inRegisters(context, step);
        } else if (window.stencil().area() <= LONGEST_IN_SETS) {
            return inSets(context, step, capacity, window);
        }
        LineLowering lines = new LineLowering(context, step.values(), capacity, window);
        Task select = WindowLauncher.ofWidth(step.values().width())
                .selectInRanges(lines.sorted.arrays(), lines.table, arraysOf(context, step));
        return lines.compile(context.pass(select), 2, sizes -> Shape.of(sizes.length(step.values())));
    }

    private static WindowLauncher.Ranges arraysOf(LoweringContext context, Step.RangeSelect step) {
        return new WindowLauncher.Ranges(
                context.of(step.from()), context.of(step.last()), context.of(step.places()), context.of(step.out()));
    }

    private static CompiledStep inRegisters(LoweringContext context, Step.RangeSelect step) {
        Buffer values = step.values();
        int longest = step.stencil().area();
        Task select = WindowLauncher.ofWidth(values.width())
                .selectInRegisters(context.of(values), arraysOf(context, step), longest);
        return context.batched(
                "a network of " + longest + " for each range",
                List.of(select),
                (pass, sizes) -> pass.set(Slots.ORDER, KeyOrder.of(values.type(), Direction.ASCENDING))
                        .runOver(sizes.length(values)));
    }

    private static CompiledStep inSets(
            LoweringContext context, Step.RangeSelect step, Shape capacity, WindowSpec window) {
        int length = Math.min(tileLength(window.stencil(), capacity), Control.THREADS);
        SortedTiles sorted = new SortedTiles(
                context,
                step.values(),
                capacity,
                new Description(step.values().type(), window),
                Tiling.ofLength(length, window.stencil()),
                length,
                0);
        Pass select = context.pass(
                WindowLauncher.ofWidth(step.values().width()).selectInSets(sorted.arrays(), arraysOf(context, step)));
        return new CompiledStep(
                "sets of the ordinals in each sorted tile, " + sorted.describeBatches(),
                sizes -> sorted.forBatches(
                        Shape.of(sizes.length(step.values())),
                        (tiles, describe) -> describe.apply(select).run(tiles * length)));
    }

    private CompiledStep compile(Pass select, int threadsPerOutput, Function<Sizes, Shape> shape) {
        return new CompiledStep(
                "a wavelet tree of each sorted tile, in %d levels, %s".formatted(levels, sorted.describeBatches()),
                sizes -> sorted.forBatches(shape.apply(sizes), (tiles, describe) -> {
                    buildTree(tiles * (int) tiling.length());
                    int outputs = tiles * tiling.outputs();
                    describe.apply(select)
                            .set(WindowSlots.LEVEL, levels)
                            .set(Slots.COUNT, outputs)
                            .run(threadsPerOutput * outputs);
                }));
    }

    /** The ordinals go back and forth between the two halves of their array. */
    private void buildTree(int length) {
        if (description.window().nan() != NanPolicy.LAST) {
            buildLevel(length, levels, Tiles.NAN_BIT, 0);
        }
        for (int bit = levels - 1; bit >= 0; bit--) {
            buildLevel(length, bit, bit, (levels - 1 - bit) % 2);
        }
    }

    private void buildLevel(int length, int place, int bit, int half) {
        int words = length / Integer.SIZE + 1;
        level.set(Slots.LENGTH, length)
                .set(Slots.COUNT, Math.ceilDiv(words, Control.THREADS))
                .set(WindowSlots.LEVEL, place)
                .set(WindowSlots.BIT, bit)
                .set(WindowSlots.SOURCE, half * length)
                .set(WindowSlots.TARGET, (1 - half) * length)
                .run(words, 1, length + 1);
    }
}
