package io.winnow.internal.run.pieces;

import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Sorts a column piece by piece. A piece ends where a segment does, unless that one is longer than a piece. Such a
 * segment is sorted in runs of a piece's length from its start, which the host then merges.
 */
final class SortInPieces {
    /** Ragged pieces have room for one offset to so many keys, and end early if their segments are shorter. */
    private static final int KEYS_PER_OFFSET = 4;

    private final PiecewiseExecutable host;
    private final Step.Sort sort;
    private final MemorySegment keys;
    private final MemorySegment out;
    private final int capacity;
    private final Piece piece;
    private final SortedRuns runs;

    SortInPieces(PiecewiseExecutable host, Step.Sort sort) {
        this.host = host;
        this.sort = sort;
        keys = host.of(sort.keys());
        out = host.of(sort.out());
        int length = sort.keys().capacity().length();
        capacity = host.share().largest(Piece.LEAST, Math.clamp(length, Piece.LEAST, Piece.MOST), this::program);
        piece = host.compile(program(capacity));
        int longest = sort.partition().longest(length);
        MemorySegment spare =
                host.allocate(longest > capacity ? longest : 0, sort.out().width());
        runs = new SortedRuns(sort, keys, spare, host.workers());
    }

    private Program program(int size) {
        Buffer offsets = new Buffer(1, "offsets", ColumnType.INT32, Shape.of(size / KEYS_PER_OFFSET + 1));
        Partition partition = switch (sort.partition()) {
            case Partition.Ragged _ -> new Partition.Ragged(offsets);
            case Partition.Fixed fixed when fixed.length() <= size -> fixed;
            case Partition.Slots _ -> throw new IllegalArgumentException("only a reduce takes slots");
            case Partition.Fixed _, Partition.Whole _ -> new Partition.Whole();
        };
        return Piece.programOf(
                new Step.Sort(
                        new Buffer(0, sort.keys().name(), sort.keys().type(), Shape.of(size)),
                        sort.order(),
                        sort.origin(),
                        partition,
                        sort.algorithm(),
                        sort.indexed(),
                        new Buffer(
                                partition instanceof Partition.Ragged ? 2 : 1,
                                "piece",
                                sort.out().type(),
                                Shape.of(size))),
                host.workers().tuning());
    }

    CompiledStep compile() {
        return new CompiledStep(
                "in pieces of %d, merged on the host if need be: %s".formatted(capacity, piece.method()), this::run);
    }

    private void run(Sizes sizes) {
        int length = sizes.length(sort.keys());
        SegmentBounds bounds =
                SegmentBounds.finder(sort.partition(), sort.keys(), host::of).apply(sizes);
        keep(0, bounds.start(0));
        for (int first = 0; first < bounds.count(); ) {
            int start = bounds.start(first);
            int end = bounds.lastWithin(start + (long) capacity);
            if (end == first) {
                sortLongSegment(start, bounds.start(++first));
            } else {
                end = bounds.offsets() == null ? end : (int) Math.min(end, (long) first + capacity / KEYS_PER_OFFSET);
                int base = first;
                sortPiece(start, bounds.start(end), end - first, s -> bounds.start(base + s) - start);
                first = end;
            }
        }
        keep(bounds.start(bounds.count()), length);
    }

    private void sortLongSegment(int start, int end) {
        for (int from = start; from < end; ) {
            int count = Math.min(capacity, end - from);
            sortPiece(from, from + count, 1, s -> s * count);
            from += count;
        }
        runs.merge(out.asSlice(Elements.offset(start, sort.out().width())), end - start, capacity);
    }

    private void sortPiece(int from, int to, int segments, IntUnaryOperator offset) {
        if (from == to) {
            return;
        }
        host.workers().monitor().check();
        host.copy(keys, from, piece.input(0), 0, to - from, sort.keys().width());
        if (sort.partition() instanceof Partition.Ragged) {
            MemorySegment offsets = piece.input(1);
            IntStream.rangeClosed(0, segments).forEach(s -> Elements.setInt(offsets, s, offset.applyAsInt(s)));
        }
        MemorySegment sorted = piece.run(Shape.of(to - from), Shape.of(segments + 1));
        if (sort.indexed()) {
            setPositions(from, to, i -> from + Elements.getInt(sorted, i));
        } else {
            host.copy(sorted, 0, out, from, to - from, sort.keys().width());
        }
        host.workers().monitor().advance(to - from);
    }

    /** For the elements that are in no segment. */
    private void keep(int from, int to) {
        if (sort.indexed()) {
            setPositions(from, to, i -> from + i);
        } else {
            host.copy(keys, from, out, from, to - from, sort.keys().width());
        }
    }

    private void setPositions(int from, int to, IntUnaryOperator position) {
        host.workers().split(to - from, (_, first, end) -> {
            for (int i = first; i < end; i++) {
                Elements.setInt(out, from + i, position.applyAsInt(i));
            }
        });
    }
}
