package io.winnow.cpu;

import static io.winnow.cpu.LongLanes.LANES;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.winnow.NanPolicy;
import io.winnow.Shape;
import io.winnow.spi.Borders;
import io.winnow.spi.Elements;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Filter;
import io.winnow.spi.LongKeys;
import io.winnow.spi.Network;
import io.winnow.spi.Step;
import io.winnow.spi.Twins;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * A rank filter as a network with one pixel in each lane. Each wire is a place in the window, so its lanes are a
 * stretch of one image row, and loading it is a plain copy. An instance serves one worker.
 */
@Twins(int.class)
final class LongRankFilter {
    /** A tile is this many elements of each of {@link #TILE_ROWS} rows. Its padded keys stay in cache. */
    private static final int TILE_WIDTH = 16 * LANES;

    private static final int TILE_ROWS = 32;

    private final LongLanes lanes = LongLanes.fastest();
    private final Step.Rank step;
    private final Filter filter;
    private final Network network;
    private final int channels;
    private final int border;

    /** The padded keys of the window's rows. Image row {@code y} is at {@code y} modulo their number. */
    private final long[][] strips;

    private final long[] wires;
    private final long[] results = new long[TILE_WIDTH];

    private LongRankFilter(Step.Rank step, Network network) {
        this.step = step;
        this.network = network;
        filter = step.filter();
        channels = step.image().capacity().channels();
        border = Borders.code(filter.border());
        strips = new long[filter.rows()][TILE_WIDTH + (filter.columns() - 1) * channels];
        wires = new long[filter.area() * LANES];
    }

    static Stage stage(Step.Rank step, MemorySegment image, MemorySegment out, Workers workers) {
        Filter filter = step.filter();
        Network full = Network.batcher(filter.area());
        Network network = switch (filter.nan()) {
            case LAST -> full.selecting(filter.rank());
            case PROPAGATE -> full.selecting(filter.rank(), filter.area() - 1);
            case IGNORE -> full;
        };
        PerWorker<LongRankFilter> filters = new PerWorker<>(() -> new LongRankFilter(step, network));
        return new Stage("network of " + network.size() + " comparators, one pixel per lane", sizes -> {
            Shape shape = sizes.of(step.image());
            int across = Math.ceilDiv(shape.rowLength(), TILE_WIDTH);
            workers.run(
                    across * Math.ceilDiv(shape.rows(), TILE_ROWS),
                    (worker, tile) -> filters.get(worker)
                            .filterTile(image, shape, tile / across * TILE_ROWS, tile % across * TILE_WIDTH, out));
        });
    }

    private void filterTile(MemorySegment image, Shape shape, int top, int left, MemorySegment out) {
        int width = Math.min(TILE_WIDTH, shape.rowLength() - left);
        int above = filter.rows() / 2;
        for (int r = 0; r < filter.rows() - 1; r++) {
            loadStrip(image, shape, top - above + r, left, width);
        }
        for (int y = top; y - top < Math.min(TILE_ROWS, shape.rows() - top); y++) {
            loadStrip(image, shape, y - above + filter.rows() - 1, left, width);
            for (int x = 0; x < width; x += LANES) {
                loadWires(x);
                lanes.sort(network, wires);
                pick(x);
            }
            lanes.decode(results, 0, width, step.order());
            Elements.write(results, 0, out, JAVA_LONG_UNALIGNED, y * shape.rowLength() + left, width);
        }
    }

    private void loadStrip(MemorySegment image, Shape shape, int y, int left, int width) {
        long[] strip = strips[Math.floorMod(y, strips.length)];
        int length = width + (filter.columns() - 1) * channels;
        int row = Borders.source(y, shape.rows(), border);
        if (row == Borders.OUTSIDE) {
            Arrays.fill(strip, (long) filter.fill());
        } else {
            int first = left - filter.columns() / 2 * channels;
            int inside = Math.max(0, -first);
            int outside = inside + Math.min(length - inside, shape.rowLength() - first - inside);
            int rowStart = row * shape.rowLength();
            Elements.read(image, JAVA_LONG_UNALIGNED, rowStart + first + inside, strip, inside, outside - inside);
            for (int i = 0; i < inside; i++) {
                strip[i] = beyondEdge(image, shape, rowStart, first + i);
            }
            for (int i = outside; i < length; i++) {
                strip[i] = beyondEdge(image, shape, rowStart, first + i);
            }
        }
        lanes.encode(strip, 0, length, step.order());
    }

    private long beyondEdge(MemorySegment image, Shape shape, int rowStart, int element) {
        int column = Borders.source(Math.floorDiv(element, channels), shape.columns(), border);
        return column == Borders.OUTSIDE
                ? (long) filter.fill()
                : image.getAtIndex(
                        JAVA_LONG_UNALIGNED, rowStart + column * channels + Math.floorMod(element, channels));
    }

    private void loadWires(int x) {
        int wire = 0;
        for (long[] strip : strips) {
            for (int column = 0; column < filter.columns(); column++, wire++) {
                System.arraycopy(strip, x + column * channels, wires, wire * LANES, LANES);
            }
        }
    }

    private void pick(int x) {
        System.arraycopy(wires, filter.rank() * LANES, results, x, LANES);
        for (int lane = 0; filter.nan() != NanPolicy.LAST && lane < LANES; lane++) {
            int numbers = filter.area();
            while (numbers > 0 && wires[(numbers - 1) * LANES + lane] >= LongKeys.FIRST_NAN) {
                numbers = filter.nan() == NanPolicy.PROPAGATE ? 0 : numbers - 1;
            }
            results[x + lane] = numbers == 0
                    ? LongKeys.encode(LongKeys.NAN, step.order())
                    : wires[numbers * filter.numerator() / filter.denominator() * LANES + lane];
        }
    }
}
