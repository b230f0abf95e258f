package io.winnow.internal.cpu.window;

import static io.winnow.internal.cpu.window.LongWires.LANES;

import io.winnow.NanPolicy;
import io.winnow.Shape;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.keys.WindowNetwork;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A rank filter as a {@link WindowNetwork} with one stack of windows in each lane. The lanes of an input wire are then a
 * stretch of one padded row, and are read where they lie. An instance serves one worker.
 */
@Twins({byte.class, short.class, int.class})
final class LongNetworkFilter {
    /** A tile is this many elements wide: long enough for the hardware to prefetch, and with its rows in the second cache. */
    private static final int TILE_WIDTH = 32 * LANES;

    private static final int TILE_ROWS = 64;

    private final LongWires wires = LongWires.fastest();
    private final LongPixels pixels;
    private final MemorySegment out;
    private final NetworkPlan plan;
    private final WindowNetwork network;
    private final boolean isThreeByThree;
    private final boolean isFiveByFive;
    private final int pitch;

    /** For each plane the padded rows under a stack, then the stack's results, then the other wires. */
    private final long[] memory;

    /** Where each of the first plane's rows is. */
    private final int[] rowsAt;

    private final int resultsAt;
    private final int wiresAt;

    /** Where each wire is, and for each comparator its four wires. */
    private final int[] places;

    private final int[] comparators;

    private LongNetworkFilter(Step.WindowFilter step, NetworkPlan plan, MemorySegment out) {
        this.plan = plan;
        this.out = out;
        pixels = new LongPixels(step.image().type());
        network = plan.network();
        boolean hasVectors = Simd.isUsed();
        isThreeByThree = hasVectors && plan.isSquareMedian(3);
        isFiveByFive = hasVectors && plan.isSquareMedian(5);
        Raster raster = plan.raster();
        Raster.Axis columns = raster.axis(Raster.COLUMNS, step.image().capacity());
        int width = Math.min(TILE_WIDTH, raster.rowLength(step.image().capacity()));
        // An odd number of lanes apart, rows do not compete for the same sets of the cache.
        pitch = (Math.ceilDiv(width, LANES) + Math.ceilDiv((columns.extent() - 1) * columns.stride(), LANES) | 1)
                * LANES;
        rowsAt = new int[raster.extent(Raster.ROWS) + plan.height() - 1];
        resultsAt = raster.extent(Raster.PLANES) * rowsAt.length * pitch;
        wiresAt = resultsAt + plan.height() * pitch;
        memory = new long[wiresAt + Math.max(network.wires() - network.inputs(), VectorLongMedians.WIRES) * LANES];
        places = new int[network.wires()];
        Arrays.setAll(places, wire -> wiresAt + (wire - network.inputs()) * LANES);
        comparators = network.comparators().stream()
                .flatMapToInt(c -> IntStream.of(c.a(), c.b(), c.least(), c.greatest()))
                .toArray();
    }

    static CompiledStep compile(
            Step.WindowFilter step, NetworkPlan plan, MemorySegment source, MemorySegment out, Workers workers) {
        Raster raster = plan.raster();
        PerWorker<LongNetworkFilter> filters = new PerWorker<>(() -> new LongNetworkFilter(step, plan, out));
        return new CompiledStep("a network on sorted rows, with neighbouring windows in the lanes", sizes -> {
            Shape shape = sizes.of(step.image());
            if (shape.length() == 0) {
                return;
            }
            LongPaddedImage image = new LongPaddedImage(step, raster, shape, source);
            int rows = raster.axis(Raster.ROWS, shape).size();
            Shape allRows = Shape.of(shape.length() / raster.rowLength(shape), raster.rowLength(shape));
            workers.forTiles(allRows, TILE_ROWS, TILE_WIDTH, (worker, top, height, left, width) -> {
                // A tile of all the planes' rows may hold the end of one plane and the start of the next.
                for (int row = top; row < top + height; ) {
                    int count = Math.min(top + height - row, rows - row % rows);
                    filters.get(worker)
                            .filter(
                                    image,
                                    new Tile(row / rows, row % rows, count, left, width),
                                    row * allRows.columns() + left,
                                    allRows.columns());
                    row += count;
                }
            });
        });
    }

    private record Tile(int plane, int top, int rows, int left, int width) {}

    /** The padded rows go round a ring, in which each stack replaces the oldest. The results go to rows of the output, of which the first is at {@code first}. */
    private void filter(LongPaddedImage image, Tile tile, int first, int rowLength) {
        int ring = rowsAt.length;
        int height = plan.height();
        int planes = plan.raster().extent(Raster.PLANES);
        for (int y = 0; y < tile.rows; y += height) {
            for (int r = 0; r < ring; r++) {
                rowsAt[r] = (y + r) % ring * pitch;
                for (int z = 0; z < planes && (y == 0 || r >= ring - height); z++) {
                    image.load(
                            tile.plane + z,
                            tile.top + y + r,
                            tile.left,
                            tile.width,
                            memory,
                            rowsAt[r] + z * ring * pitch);
                }
            }
            filterStack(tile.width, image.channels());
            for (int r = 0; r < Math.min(height, tile.rows - y); r++) {
                pixels.store(memory, resultsAt + r * pitch, out, first + (y + r) * rowLength, tile.width);
            }
        }
    }

    private void filterStack(int width, int channels) {
        if (isThreeByThree) {
            VectorLongMedians.threes(memory, rowsAt, channels, resultsAt, pitch, width);
        } else if (isFiveByFive) {
            VectorLongMedians.fives(memory, rowsAt, channels, resultsAt, pitch, width, wiresAt);
        } else {
            runNetwork(width, channels);
        }
    }

    private void runNetwork(int width, int channels) {
        for (int wire = 0; wire < network.inputs(); wire++) {
            NetworkPlan.Input input = plan.inputs().get(wire);
            places[wire] = rowsAt[input.row()] + input.plane() * rowsAt.length * pitch + input.column() * channels;
        }
        for (int x = 0; x < width; x += LANES) {
            wires.compare(comparators, places, memory);
            if (plan.window().nan() == NanPolicy.LAST) {
                for (int r = 0; r < plan.height(); r++) {
                    System.arraycopy(memory, places[network.result(r)], memory, resultsAt + r * pitch + x, LANES);
                }
            } else {
                pickAmongNumbers(x);
            }
            for (int wire = 0; wire < network.inputs(); wire++) {
                places[wire] += LANES;
            }
        }
    }

    private void pickAmongNumbers(int x) {
        int area = network.inputs();
        for (int lane = 0; lane < LANES; lane++) {
            int numbers = area;
            while (numbers > 0 && pixels.isNan(memory[places[network.result(numbers - 1)] + lane])) {
                numbers--;
            }
            int rank = plan.window().rankAmong(numbers, area);
            memory[resultsAt + x + lane] = rank < 0 ? pixels.nan() : memory[places[network.result(rank)] + lane];
        }
    }
}
