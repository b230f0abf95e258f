package io.winnow.tornado.window;

import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asByteArray;
import static io.winnow.tornado.launch.Argument.asIntArray;

import io.winnow.Shape;
import io.winnow.internal.keys.Network;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Stencil;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tiling;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Chooses the algorithm for a window filter, and makes its passes. */
public final class WindowLowering {
    /** Sorting a shorter tile saves little, and leaves each window too few moves to repay its start. */
    private static final int SHORTEST_TILE = 1024;

    /** Tiles of a plane gain from being wider up to this length. */
    private static final int LONGEST_WIDE_TILE = 1 << 15;

    /** Fewer moves would not repay counting a thread's first window. */
    private static final int FEWEST_MOVES = 4;

    private final LoweringContext context;
    private final Step.WindowFilter step;
    private final Stencil stencil;
    private final Description description;
    private final WindowLauncher launcher;

    public WindowLowering(LoweringContext context, Step.WindowFilter step) {
        this.context = context;
        this.step = step;
        stencil = step.window().stencil();
        description = new Description(step.image().type(), step.window());
        launcher = WindowLauncher.ofWidth(step.image().width());
    }

    /** A tree takes passes for each of its levels, for which a caller's graph has no room. */
    public CompiledStep compile() {
        return squareMedian().orElseGet(() -> {
            if (stencil.area() <= Network.REGISTERS) {
                return network();
            }
            return stencil.isLine() && context.isLive() ? LineLowering.filter(context, step) : sliding();
        });
    }

    private Optional<CompiledStep> squareMedian() {
        boolean isSquare = stencil.extent(0) == stencil.extent(1) && stencil.extent(2) == 1;
        if (!isSquare
                || !step.window().isBoxMedian()
                || stencil.extent(0) >= LongMedians.WIDTH
                || groups(step.image().capacity()) * Control.THREADS > Grid.MAX_LENGTH) {
            return Optional.empty();
        }
        return launcher.median(stencil.extent(0), context.of(step.image()), context.of(step.out()))
                .map(task -> context.batched(
                        "a network shared by neighbouring windows, in registers", List.of(task), (pass, sizes) -> {
                            Shape shape = sizes.of(step.image());
                            for (int axis = 0; axis < Stencil.AXES; axis++) {
                                pass.set(WindowSlots.SIZE + axis, Stencil.sidesOf(shape)[axis])
                                        .set(WindowSlots.BEFORE + axis, stencil.before(axis));
                            }
                            description
                                    .ofWindow(pass)
                                    .set(Slots.COUNT, groupsAcross(shape))
                                    .run((int) groups(shape));
                        }));
    }

    private int groupsAcross(Shape shape) {
        return Math.ceilDiv(shape.columns(), LongMedians.WIDTH - stencil.extent(1) + 1);
    }

    private long groups(Shape shape) {
        return (long) groupsAcross(shape) * Math.ceilDiv(shape.rows(), LongMedians.HEIGHT) * shape.channels();
    }

    private CompiledStep network() {
        long capacity = Tiling.whole(stencil, step.image().capacity()).length();
        TornadoNativeArray tile = context.scratch(
                Math.clamp(capacity, 0, Integer.MAX_VALUE),
                description.keyType().byteSize());
        List<Task> tasks = List.of(
                launcher.cutTiles(context.of(step.image()), tile),
                launcher.selectByNetwork(tile, context.of(step.out()), step.window()));
        int[] cells = stencil.cells().stream().toArray();
        return context.batched("pruned network in registers", tasks, (pass, sizes) -> {
            Shape shape = sizes.of(step.image());
            Tiling whole = Tiling.whole(stencil, shape);
            int[] pitches = whole.pitches();
            for (int k = 0; k < cells.length; k++) {
                pass.set(WindowSlots.OFFSETS + k, stencil.offset(cells[k], pitches));
            }
            int cutters = shape.length() == 0 ? 0 : Description.cutters(whole);
            description
                    .ofTiles(pass, whole, shape)
                    .set(Slots.COUNT, cutters)
                    .set(Slots.LENGTH, shape.length())
                    .run(cutters, shape.length());
        });
    }

    /** A larger tile has less margin to sort, but more elements outside each window, which every walk must pass. */
    private long tileLength() {
        long volume = stencil.volume();
        long wanted = switch (stencil.dimensions()) {
            case 2 -> Math.max(12 * volume, Math.min(36 * volume, LONGEST_WIDE_TILE));
            case 3 -> 16 * volume;
            default -> 6 * volume;
        };
        return Math.max(SHORTEST_TILE, Long.highestOneBit(wanted));
    }

    /** A thread for each line would leave much of a GPU idle. So a line is shared among threads that each move the window by about its own length. */
    private static int movesOfThread(int outputs, int extent) {
        return Math.ceilDiv(outputs, Math.ceilDiv(outputs, Math.max(extent, FEWEST_MOVES)));
    }

    private CompiledStep sliding() {
        Tiling tiling = Tiling.within(tileLength(), stencil, step.image().capacity());
        int runs = step.runs().capacity().length() / Stencil.RUN_INTS;
        int along = stencil.slidingAxis();
        int alongPlace = IntStream.range(0, Stencil.AXES)
                .filter(place -> tiling.axisAt(place) == along)
                .sum();
        int moves = movesOfThread(tiling.outputs(along), stencil.extent(along));
        int threadsPerTile = tiling.outputs() / tiling.outputs(along) * Math.ceilDiv(tiling.outputs(along), moves);
        long reads = (long) tiling.outputs() * (2 * runs + (stencil.isLine() ? 0 : stencil.volume()));
        SortedTiles sorted =
                new SortedTiles(context, step.image(), step.image().capacity(), description, tiling, reads, 1);
        TornadoNativeArray ends = context.scratch(2 * runs, Integer.BYTES);
        TornadoNativeArray members = context.scratch((int) tiling.length() + 1, Byte.BYTES);
        Pass slide = context.pass(
                Task.of(Grid.LOOP, Runs::clearMembers, CONTROL, asByteArray(members)),
                Task.of(
                        Grid.LOOP,
                        Runs::layOutRuns,
                        CONTROL,
                        asIntArray(context.of(step.runs())),
                        asIntArray(ends),
                        asByteArray(members)),
                launcher.slideWindows(sorted.arrays(), ends, members, context.of(step.out())));
        return new CompiledStep(
                "a window that slides over the sorted order of each tile, " + sorted.describeBatches(),
                sizes -> sorted.forBatches(sizes.of(step.image()), (tiles, describe) -> {
                    for (int axis = 0; axis < Stencil.AXES; axis++) {
                        slide.set(WindowSlots.OFFSETS + axis, tiling.pitches()[axis]);
                    }
                    describe.apply(slide)
                            .set(WindowSlots.SLIDING_AXIS, alongPlace)
                            .set(WindowSlots.RUNS, runs)
                            .set(WindowSlots.MOVES, moves)
                            .set(Slots.COUNT, tiles * threadsPerTile)
                            .run((int) tiling.length() + 1, runs, tiles * threadsPerTile);
                }));
    }
}
