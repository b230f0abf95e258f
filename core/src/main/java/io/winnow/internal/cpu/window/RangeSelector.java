package io.winnow.internal.cpu.window;

import io.winnow.Border;
import io.winnow.Shape;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tiling;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/** Does a {@link Step.RangeSelect}. It sorts a tile once, and moves both ends of a {@link SparseOrdinalSet} along it. An instance serves one worker. */
final class RangeSelector {
    private final Tiling tiling;
    private final SortedTile tile;
    private final SparseOrdinalSet members;
    private final RangeBlock ranges;
    private final int[] neighbours;

    private RangeSelector(Tiling tiling, SortedTile tile, RangeBlock.Columns columns) {
        this.tiling = tiling;
        this.tile = tile;
        members = new SparseOrdinalSet((int) tiling.length());
        ranges = new RangeBlock(columns, tiling.outputs());
        neighbours = new int[2 * tiling.outputs()];
    }

    static CompiledStep compile(Step.RangeSelect step, Function<Buffer, MemorySegment> memory, Workers workers) {
        Tiling tiling = SlidingFilter.tilingFor(
                step.stencil(), Shape.of(step.values().capacity().length()));
        SortedTile.Source source =
                new SortedTile.Source(memory.apply(step.values()), step.values().type(), Border.NEAREST, 0);
        RangeBlock.Columns columns = RangeBlock.Columns.of(step, memory);
        MemorySegment out = memory.apply(step.out());
        PerWorker<RangeSelector> selectors =
                new PerWorker<>(() -> new RangeSelector(tiling, SortedTile.of(source, tiling, workers), columns));
        return new CompiledStep("a range that slides over the sorted order of each tile", sizes -> {
            Shape column = Shape.of(sizes.length(step.values()));
            workers.split(column.length(), tiling.outputs(), (worker, start, end) -> {
                workers.monitor().check();
                selectors.get(worker).select(column, start, end - start, out);
                workers.monitor().advance(end - start);
            });
        });
    }

    private void select(Shape column, int start, int count, MemorySegment out) {
        int[] ordinals = tile.sort(column, new int[] {0, start, 0});
        int tileStart = start - tiling.stencil().before(1);
        ranges.read(start, count);
        members.clear();
        int first = ranges.firsts[0];
        int end = first;
        for (int i = 0; i < count; i++) {
            for (; end <= ranges.lasts[i]; end++) {
                members.add(ordinals[end - tileStart]);
            }
            for (; first < ranges.firsts[i]; first++) {
                members.remove(ordinals[first - tileStart]);
            }
            int low = members.select(ranges.places[i]);
            neighbours[2 * i] = low;
            neighbours[2 * i + 1] = ranges.places[i] + 1 < end - first ? members.firstFrom(low + 1) : low;
        }
        tile.storeAll(neighbours, 2 * count, out, 2 * start);
    }
}
