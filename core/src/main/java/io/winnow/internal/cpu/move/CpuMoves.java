package io.winnow.internal.cpu.move;

import io.winnow.Shape;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Compiles the steps that move elements by index. */
public record CpuMoves(Function<Buffer, MemorySegment> memory, ToIntFunction<Buffer> capacities, Workers workers) {
    /** A row of so many elements repays a call that copies it. */
    private static final int LONG_ROW = 16;

    public CompiledStep gather(Step.Gather step) {
        MemorySegment source = memory.apply(step.source());
        MemorySegment indices = memory.apply(step.indices());
        MemorySegment out = memory.apply(step.out());
        int width = step.out().width();
        PerWorker<Moves> moves = new PerWorker<>(() -> Moves.ofWidth(width));
        return new CompiledStep("gather", sizes -> {
            int span = step.span(sizes);
            workers.split(sizes.length(step.indices()), (worker, from, to) -> {
                if (span == 1) {
                    moves.get(worker).gather(source, indices, out, from, to);
                } else if (span > 1 && span < LONG_ROW) {
                    moves.get(worker).gatherRows(source, indices, span, out, from, to);
                } else {
                    for (int row = from; row < to; row++) {
                        Elements.copy(source, Elements.getInt(indices, row) * span, out, row * span, span, width);
                    }
                }
            });
        });
    }

    public CompiledStep gathers(Step.Gathers step) {
        List<List<Step.Gather>> groups = step.inRows(PackedGather.WORDS);
        int[] rows = new int
                [groups.stream()
                        .mapToInt(group -> PackedGather.room(group, capacities, workers.tuning()))
                        .max()
                        .orElseThrow()];
        List<Consumer<Sizes>> actions = new ArrayList<>();
        for (List<Step.Gather> group : groups) {
            List<CompiledStep> apart = group.stream().map(this::gather).toList();
            PackedGather packed = PackedGather.room(group, capacities, workers.tuning()) > 0
                    ? new PackedGather(group, memory, rows, workers)
                    : null;
            actions.add(sizes -> {
                if (packed == null || !packed.run(sizes)) {
                    apart.forEach(column -> column.action().accept(sizes));
                }
            });
        }
        String method = rows.length == 0 ? "gather" : "gather, with columns packed in rows";
        return new CompiledStep(method, sizes -> actions.forEach(action -> action.accept(sizes)));
    }

    public CompiledStep spread(Step.Spread step) {
        return switch (step.out().width()) {
            case Byte.BYTES -> ByteSpread.compile(step, memory, workers);
            case Short.BYTES -> ShortSpread.compile(step, memory, workers);
            case Integer.BYTES -> IntSpread.compile(step, memory, workers);
            default -> LongSpread.compile(step, memory, workers);
        };
    }

    public CompiledStep extract(Step.Extract step) {
        MemorySegment matrix = memory.apply(step.matrix());
        MemorySegment out = memory.apply(step.out());
        Moves moves = Moves.ofWidth(step.out().width());
        return new CompiledStep("strided copy", sizes -> {
            Shape shape = sizes.of(step.matrix());
            workers.split(
                    shape.rows(),
                    (_, from, to) -> moves.extract(matrix, step.column(), shape.columns(), out, from, to));
        });
    }

    public CompiledStep transpose(Step.Transpose step) {
        MemorySegment matrix = memory.apply(step.matrix());
        MemorySegment out = memory.apply(step.out());
        PerWorker<Moves> moves = new PerWorker<>(() -> Moves.ofWidth(step.out().width()));
        return new CompiledStep("transpose, tile by tile", sizes -> {
            Shape shape = sizes.of(step.matrix());
            if (shape.length() > 0) {
                int side = (int) Math.sqrt(Moves.TILE);
                // A narrow or a low matrix gets tiles of the same area.
                int rows = Math.min(shape.rows(), Math.max(side, Moves.TILE / shape.rowLength()));
                int columns = Math.max(1, Moves.TILE / rows / shape.channels());
                workers.forTiles(
                        shape,
                        rows,
                        columns * shape.channels(),
                        (worker, top, height, left, width) ->
                                moves.get(worker).transpose(matrix, shape, top, height, left, width, out));
            }
        });
    }

    public CompiledStep scatter(Step.Scatter step) {
        MemorySegment into = memory.apply(step.into());
        MemorySegment values = memory.apply(step.values());
        MemorySegment indices = memory.apply(step.indices());
        MemorySegment out = memory.apply(step.out());
        PerWorker<Moves> moves = new PerWorker<>(() -> Moves.ofWidth(step.out().width()));
        return new CompiledStep("copy, then scatter in order", sizes -> {
            int length = sizes.length(step.into());
            int count = sizes.length(step.values());
            boolean overwritesAll = step.distinct() && count == length;
            workers.split(
                    overwritesAll ? 0 : length,
                    (_, from, to) -> Elements.copy(
                            into, from, out, from, to - from, step.out().width()));
            if (step.distinct()) {
                workers.split(
                        count,
                        (worker, from, to) -> moves.get(worker).scatter(values, indices, from, to, out, 0, length));
            } else {
                // Each thread reads every index, and writes only its own part of the output, so the last of equal
                // indices still wins.
                int parts = workers.parts(Math.min(length, count));
                workers.run(
                        parts,
                        (worker, part) -> moves.get(worker)
                                .scatter(
                                        values,
                                        indices,
                                        0,
                                        count,
                                        out,
                                        Workers.cut(length, parts, part),
                                        Workers.cut(length, parts, part + 1)));
            }
        });
    }
}
