package io.winnow.internal.cpu.window;

import io.winnow.NanPolicy;
import io.winnow.Shape;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.RunMonitor;
import io.winnow.internal.step.Stencil;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tiling;
import io.winnow.internal.step.WindowSpec;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A rank filter for large windows, whose cost for each pixel grows only with their side. The pixels of a tile are sorted once. The window then snakes
 * over it as an {@link OrdinalSet}, and each move changes only the cells on two of its edges. An instance serves one worker.
 *
 * <p>Source: the ordinal transform of Weiss, "Fast isotropic median filtering" (2025).
 */
final class SlidingFilter {
    /** Sorting a shorter tile would spend its time on the radix sort's counters. */
    private static final int SHORTEST_TILE = 4096;

    /** For each axis, the offsets of the cells that enter in a move towards its end, and in one towards its start. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Edges(int[] all, int[][] leading, int[][] trailing) {
        static Edges of(Tiling tiling) {
            Stencil stencil = tiling.stencil();
            int[] pitches = tiling.pitches();
            Function<IntStream, int[]> offsets =
                    cells -> cells.map(cell -> stencil.offset(cell, pitches)).toArray();
            IntFunction<int[][]> edges = direction -> IntStream.range(0, Stencil.AXES)
                    .mapToObj(axis ->
                            offsets.apply(tiling.outputs(axis) > 1 ? stencil.edge(axis, direction) : IntStream.empty()))
                    .toArray(int[][]::new);
            return new Edges(offsets.apply(stencil.cells().stream()), edges.apply(1), edges.apply(-1));
        }
    }

    private final WindowSpec window;
    private final Tiling tiling;
    private final Edges edges;
    private final SortedTile tile;
    private final MemorySegment out;
    private final OrdinalSet members;
    private final int[] pitches;
    private final int fullRank;

    /** The axes from the one that it moves along least often to the one that it does most. */
    private final int[] nesting;

    private int[] ordinals = {};
    private int firstNan;
    private int nans;

    /** Where the window's corner is in the tile, and its result in the output. */
    private int corner;

    private int index;

    private SlidingFilter(WindowSpec window, Tiling tiling, Edges edges, SortedTile tile, MemorySegment out) {
        this.window = window;
        this.tiling = tiling;
        this.edges = edges;
        this.tile = tile;
        this.out = out;
        pitches = tiling.pitches();
        fullRank = window.rank();
        nesting = IntStream.range(0, Stencil.AXES)
                .boxed()
                .sorted(Comparator.comparingInt(
                        axis -> tiling.outputs(axis) > 1 ? -edges.leading[axis].length : Integer.MIN_VALUE))
                .mapToInt(axis -> axis)
                .toArray();
        members = new OrdinalSet((int) tiling.length(), edges.leading[nesting[2]].length);
    }

    /** Tiles that are four times the window on each axis, so that few pixels are sorted twice. */
    static Tiling tilingFor(Stencil stencil, Shape capacity) {
        return Tiling.within(
                Math.max(SHORTEST_TILE, (long) stencil.volume() << (2 * stencil.dimensions())), stencil, capacity);
    }

    static CompiledStep compile(Step.WindowFilter step, MemorySegment image, MemorySegment out, Workers workers) {
        WindowSpec window = step.window();
        Tiling tiling = tilingFor(window.stencil(), step.image().capacity());
        Edges edges = Edges.of(tiling);
        SortedTile.Source source = new SortedTile.Source(image, step.image().type(), window.border(), window.fill());
        PerWorker<SlidingFilter> filters = new PerWorker<>(
                () -> new SlidingFilter(window, tiling, edges, SortedTile.of(source, tiling, workers), out));
        return new CompiledStep("a window that slides over the sorted order of each tile", sizes -> {
            Shape shape = sizes.of(step.image());
            workers.run(
                    tiling.tiles(shape),
                    (worker, tile) -> filters.get(worker).filter(shape, tiling.start(tile, shape), workers.monitor()));
        });
    }

    private void filter(Shape shape, int[] start, RunMonitor monitor) {
        int[] strides = Stencil.stridesOf(shape);
        int[] counts = new int[Stencil.AXES];
        Arrays.setAll(counts, axis -> Math.min(tiling.outputs(axis), Stencil.sidesOf(shape)[axis] - start[axis]));
        ordinals = tile.sort(shape, start);
        firstNan = window.nan() == NanPolicy.LAST ? ordinals.length : tile.numbers();
        members.clear();
        nans = 0;
        corner = 0;
        index = start[0] * strides[0] + start[1] * strides[1] + start[2];
        for (int offset : edges.all) {
            members.add(ordinals[offset]);
        }
        countNans(edges.all, 1);
        int outer = nesting[0];
        int middle = nesting[1];
        int inner = nesting[2];
        for (int line = 0, lines = counts[outer] * counts[middle]; line < lines; line++) {
            monitor.check();
            if (line % counts[middle] > 0) {
                move(middle, line / counts[middle] % 2 == 0 ? 1 : -1, strides);
            } else if (line > 0) {
                move(outer, 1, strides);
            }
            pick();
            for (int step = 1; step < counts[inner]; step++) {
                move(inner, line % 2 == 0 ? 1 : -1, strides);
                pick();
            }
            monitor.advance(counts[inner]);
        }
    }

    private void move(int axis, int direction, int[] strides) {
        int[] leaving = direction > 0 ? edges.trailing[axis] : edges.leading[axis];
        int[] entering = direction > 0 ? edges.leading[axis] : edges.trailing[axis];
        members.move(ordinals, corner, leaving, corner + direction * pitches[axis], entering);
        countNans(leaving, -1);
        corner += direction * pitches[axis];
        index += direction * strides[axis];
        countNans(entering, 1);
    }

    private void countNans(int[] offsets, int sign) {
        if (firstNan < ordinals.length) {
            for (int offset : offsets) {
                nans += ordinals[corner + offset] >= firstNan ? sign : 0;
            }
        }
    }

    private void pick() {
        int area = edges.all.length;
        int rank = nans == 0 ? fullRank : window.rankAmong(area - nans, area);
        tile.store(rank < 0 ? rank : members.select(rank), out, index);
    }
}
