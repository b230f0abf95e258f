package io.winnow.cpu;

import io.winnow.Shape;
import io.winnow.spi.Buffer;
import io.winnow.spi.Checks;
import io.winnow.spi.Elements;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Partition;
import io.winnow.spi.Sizes;
import io.winnow.spi.Step;
import io.winnow.spi.Tuning;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Makes the CPU's stage for each primitive. */
public record CpuStages(Function<Buffer, MemorySegment> memory, ToIntFunction<Buffer> capacities, Workers workers) {

    public Stage stage(Step step) {
        CpuMaps maps = new CpuMaps(memory, workers);
        return switch (step) {
            case Step.Sort sort -> sort(sort);
            case Step.Localize localize -> localize(localize);
            case Step.Gather gather -> gather(gather);
            case Step.Gathers gathers -> gathers(gathers);
            case Step.Extract extract -> extract(extract);
            case Step.Scatter scatter -> scatter(scatter);
            case Step.Scan scan -> scan(scan);
            case Step.Cast cast -> maps.cast(cast);
            case Step.Combine combine -> maps.combine(combine);
            case Step.Own own ->
                own.code().onHost(own, own.sources().stream().map(memory).toList(), of(own.out()));
            case Step.Recode recode -> maps.recode(recode);
            case Step.Copy(Buffer source, Buffer out) -> maps.map("copy", source, out, bits -> bits);
            case Step.Fill(Buffer like, int value, Buffer out) -> maps.map("fill", like, out, _ -> value);
            case Step.Sequence sequence -> maps.sequence(sequence);
            case Step.Choose choose -> maps.choose(choose);
            case Step.Where where -> new CpuSelections(memory, workers).where(where);
            case Step.Search search -> new CpuSelections(memory, workers).search(search);
            case Step.Top top -> new CpuSelections(memory, workers).top(top);
            case Step.Rank rank -> rank(rank);
            case Step.SameLength _ -> Stage.NONE;
            case Step.ValidIndices check -> validIndices(check);
            case Step.ValidOffsets check -> validOffsets(check);
        };
    }

    private Stage sort(Step.Sort sort) {
        MemorySegment keys = of(sort.keys());
        MemorySegment out = of(sort.out());
        boolean wide = sort.keys().width() == Long.BYTES;
        if (Tuning.DEFAULT.takesNetwork(sort) && sort.partition() instanceof Partition.Fixed(int length)) {
            return wide
                    ? LongBatchSort.stage(sort, length, keys, out, workers)
                    : IntBatchSort.stage(sort, length, keys, out, workers);
        }
        Function<Sizes, Bounds> bounds = bounds(sort.partition(), sort.keys());

        return wide
                ? LongSegmentSort.stage(sort, bounds, keys, out, workers)
                : IntSegmentSort.stage(sort, bounds, keys, out, workers);
    }

    private Stage rank(Step.Rank rank) {
        MemorySegment image = of(rank.image());
        MemorySegment out = of(rank.out());
        boolean wide = rank.image().width() == Long.BYTES;
        if (rank.filter().area() <= Tuning.DEFAULT.cpuNetworkArea()) {
            return wide
                    ? LongNetworkFilter.stage(rank, image, out, workers)
                    : IntNetworkFilter.stage(rank, image, out, workers);
        }
        return wide
                ? LongSlidingFilter.stage(rank, image, out, workers)
                : IntSlidingFilter.stage(rank, image, out, workers);
    }

    private Stage localize(Step.Localize step) {
        MemorySegment positions = of(step.positions());
        MemorySegment out = of(step.out());
        Function<Sizes, Bounds> segments = bounds(step.partition(), step.positions());
        int span = Tuning.DEFAULT.cpuBlockLength();
        return new Stage("subtract segment starts", sizes -> {
            Bounds bounds = segments.apply(sizes);
            bounds.forBatches(workers, span, (_, first, end) -> {
                for (int segment = first; segment < end; segment++) {
                    int start = bounds.start(segment);
                    for (int i = bounds.start(segment + 1) - 1; i >= start; i--) {
                        Elements.setInt(out, i, Elements.getInt(positions, i) - start);
                    }
                }
            });
            bounds.forOutsiders(
                    workers,
                    span,
                    (_, from, to) -> out.asSlice(4L * from, 4L * (to - from)).fill((byte) 0));
        });
    }

    private Stage gather(Step.Gather step) {
        MemorySegment source = of(step.source());
        MemorySegment indices = of(step.indices());
        MemorySegment out = of(step.out());
        int width = step.out().width();
        Moves moves = Moves.ofWidth(width);
        return new Stage("gather", sizes -> {
            int span = step.span(sizes);
            workers.split(sizes.length(step.indices()), (_, from, to) -> {
                if (span == 1) {
                    moves.gather(source, indices, out, from, to);
                } else {
                    for (int row = from; row < to; row++) {
                        Elements.copy(source, Elements.getInt(indices, row) * span, out, row * span, span, width);
                    }
                }
            });
        });
    }

    private Stage gathers(Step.Gathers step) {
        List<List<Step.Gather>> groups = step.inRows(PackedGather.WORDS);
        int[] rows = new int
                [groups.stream()
                        .mapToInt(group -> PackedGather.room(group, capacities))
                        .max()
                        .orElseThrow()];
        List<Consumer<Sizes>> actions = new ArrayList<>();
        for (List<Step.Gather> group : groups) {
            List<Stage> apart = group.stream().map(this::gather).toList();
            PackedGather packed =
                    PackedGather.room(group, capacities) > 0 ? new PackedGather(group, memory, rows, workers) : null;
            actions.add(sizes -> {
                if (packed == null || !packed.run(sizes)) {
                    apart.forEach(column -> column.action().accept(sizes));
                }
            });
        }
        String method = rows.length == 0 ? "gather" : "gather, with columns packed in rows";
        return new Stage(method, sizes -> actions.forEach(action -> action.accept(sizes)));
    }

    private Stage extract(Step.Extract step) {
        MemorySegment matrix = of(step.matrix());
        MemorySegment out = of(step.out());
        Moves moves = Moves.ofWidth(step.out().width());
        return new Stage("strided copy", sizes -> {
            Shape shape = sizes.of(step.matrix());
            workers.split(
                    shape.rows(),
                    (_, from, to) -> moves.extract(matrix, step.column(), shape.columns(), out, from, to));
        });
    }

    private Stage scatter(Step.Scatter step) {
        MemorySegment into = of(step.into());
        MemorySegment values = of(step.values());
        MemorySegment indices = of(step.indices());
        MemorySegment out = of(step.out());
        Moves moves = Moves.ofWidth(step.out().width());
        return new Stage("copy, then scatter in order", sizes -> {
            Elements.copy(into, 0, out, 0, sizes.length(step.into()), step.out().width());
            moves.scatter(values, indices, out, sizes.length(step.values()));
        });
    }

    private Stage scan(Step.Scan scan) {
        Folds folds = new Folds(scan, of(scan.values()), of(scan.out()));
        Function<Sizes, Bounds> bounds = bounds(scan.partition(), scan.values());
        return new Stage(scan.reduction() + " from left to right", sizes -> folds.run(bounds.apply(sizes), workers));
    }

    private Stage validIndices(Step.ValidIndices check) {
        MemorySegment indices = of(check.indices());
        return new Stage("indices in range", sizes -> {
            if (!check.holdsUnread(sizes)) {
                Checks.indices(check, indices, sizes);
            }
        });
    }

    private Stage validOffsets(Step.ValidOffsets check) {
        MemorySegment offsets = of(check.offsets());
        return new Stage("offsets in order and in range", sizes -> Checks.offsets(check, offsets, sizes));
    }

    private Function<Sizes, Bounds> bounds(Partition partition, Buffer column) {
        MemorySegment offsets = partition instanceof Partition.Ragged(Buffer marks) ? of(marks) : null;
        return sizes -> Bounds.of(partition, sizes.length(column), sizes, offsets);
    }

    private MemorySegment of(Buffer buffer) {
        return memory.apply(buffer);
    }
}
