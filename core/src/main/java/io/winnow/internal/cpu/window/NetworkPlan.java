package io.winnow.internal.cpu.window;

import io.winnow.NanPolicy;
import io.winnow.Shape;
import io.winnow.internal.keys.WindowNetwork;
import io.winnow.internal.step.WindowSpec;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The network for a window, and where its inputs lie.
 *
 * @param height how many windows it takes at once, one below the other
 * @param inputs for each input wire, its place among the planes, rows and columns under such a stack
 */
record NetworkPlan(WindowSpec window, Raster raster, int height, WindowNetwork network, List<Input> inputs) {
    /** Taller stacks share little more. */
    static final int TALLEST = 8;

    /** The last one is kept because one-line calls tend to repeat it, and a large one takes 0.1 s to build. */
    private static volatile @Nullable NetworkPlan last;

    record Input(int plane, int row, int column) {}

    static NetworkPlan of(WindowSpec window, Shape capacity) {
        Raster raster = Raster.of(window.stencil(), capacity);
        int rows = raster.axis(Raster.ROWS, capacity).size();
        boolean stacks = window.stencil().isBox() && window.nan() == NanPolicy.LAST && raster.extent(Raster.ROWS) > 1;
        int height = stacks ? Math.clamp(Integer.highestOneBit(rows), 2, TALLEST) : 1;
        NetworkPlan plan = last;
        if (plan == null || !plan.window.equals(window) || !plan.raster.equals(raster) || plan.height != height) {
            plan = stacks ? ofStack(window, raster, height) : ofOne(window, raster);
            last = plan;
        }
        return plan;
    }

    /** To the network, the same row of all the window's planes is one row. */
    private static NetworkPlan ofStack(WindowSpec window, Raster raster, int height) {
        int columns = raster.extent(Raster.COLUMNS);
        int across = raster.extent(Raster.PLANES) * columns;
        WindowNetwork network = WindowNetwork.of(raster.extent(Raster.ROWS), across, window.rank(), height);
        List<Input> inputs = IntStream.range(0, network.inputs())
                .mapToObj(wire -> new Input(wire % across / columns, wire / across, wire % columns))
                .toList();
        return new NetworkPlan(window, raster, height, network, inputs);
    }

    /** Where NaNs do not count, the rank differs from window to window, so the network sorts. */
    private static NetworkPlan ofOne(WindowSpec window, Raster raster) {
        int area = window.stencil().area();
        WindowNetwork network = window.nan() == NanPolicy.LAST
                ? WindowNetwork.of(1, area, window.rank(), 1)
                : WindowNetwork.sorting(1, area);
        List<Input> inputs = window.stencil().cells().stream()
                .mapToObj(cell -> new Input(
                        raster.coordinate(cell, Raster.PLANES),
                        raster.coordinate(cell, Raster.ROWS),
                        raster.coordinate(cell, Raster.COLUMNS)))
                .toList();
        return new NetworkPlan(window, raster, 1, network, inputs);
    }

    /** Whether it is the median of a square of that side. */
    boolean isSquareMedian(int side) {
        return window.isBoxMedian()
                && raster.extent(Raster.PLANES) == 1
                && raster.extent(Raster.ROWS) == side
                && raster.extent(Raster.COLUMNS) == side;
    }
}
