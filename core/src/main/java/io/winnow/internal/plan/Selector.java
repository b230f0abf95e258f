package io.winnow.internal.plan;

import static io.winnow.ColumnType.INT32;

import io.winnow.Algorithm;
import io.winnow.Operator;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.internal.keys.TileSizes;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Step.Scan.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the operations that keep some elements of each segment. */
public record Selector(
        ProgramBuilder steps,
        Elementwise elements,
        SegmentPlanner segments,
        MovePlanner moves,
        SortPlanner sorts,
        ScanPlanner scans,
        SearchPlanner searches) {
    /**
     * The positions of the kept elements, and how they divide.
     *
     * @param regular their segments, if those can be told without the offsets
     */
    public record Kept(
            Buffer positions, Buffer offsets, @Nullable Segments regular) {}

    /** A null in the mask counts as false, which its data is. */
    public Kept filter(Buffer column, Value mask, Options options) {
        Buffer kept =
                moves.where(mask.data(), column.capacity().length(), List.of(new Step.SameLength(column, mask.data())));
        return kept(kept, kept, column, segments.divide(column, options));
    }

    /** The elements of an order at some of its ascending slots. */
    public Kept kept(Buffer positions, Buffer slots, Buffer column, Partition partition) {
        return new Kept(
                positions,
                searches.offsetsAmong(slots, column, partition),
                partition instanceof Partition.Whole ? Segments.whole() : null);
    }

    public Kept top(List<SortKey> keys, int k, Options options) {
        requireNotNegative(k);
        Buffer column = keys.getFirst().data();
        Partition partition = segments.divide(column, options);
        boolean plain = SortKey.parts(keys).size() == 1 && options.algorithm() == Algorithm.AUTO && k > 0;
        if (plain && partition instanceof Partition.Fixed(int length) && Step.Top.takes(length, Math.min(k, length))) {
            int each = Math.min(k, length);
            Buffer best = bestOfTiles(keys.getFirst(), partition, length, each);
            return new Kept(best, segments.offsets(best, new Partition.Fixed(each)), Segments.ofLength(each));
        }
        int tile = TileSizes.topTile(k);
        if (plain
                && partition instanceof Partition.Whole
                && Step.Top.takes(tile, k)
                && column.capacity().length() > tile) {
            SortKey key = keys.getFirst();
            Buffer candidates = bestOfTiles(key, partition, tile, k);
            Kept among = top(List.of(key.with(new Value(moves.move(key.data(), candidates)))), k, options);
            return new Kept(moves.move(candidates, among.positions), among.offsets, among.regular);
        }
        int most = (int) Math.min(
                (long) k * partition.mostSegments(column), column.capacity().length());
        Buffer slots = moves.where(leading(k, column, partition), most, List.of());
        return kept(moves.move(sorts.permutation(keys, options), slots), slots, column, partition);
    }

    private Buffer bestOfTiles(SortKey key, Partition partition, int tile, int k) {
        Buffer wide = elements.widen(key.data());
        Shape capacity = Shape.of(Step.Top.count(wide.capacity().length(), tile, k));
        return steps.add(
                "top", INT32, capacity, List.of(), out -> new Step.Top(wide, key.order(true), partition, tile, k, out));
    }

    /** True for the first {@code k} elements of each segment, and false for those that are in none. */
    private Buffer leading(int k, Buffer column, Partition partition) {
        Buffer early = elements.apply(segments.places(column, partition), Operator.LESS, k);
        if (!(partition instanceof Partition.Ragged ragged) || !partition.mayBeEmpty()) {
            return early;
        }
        Buffer offsets = ragged.offsets();
        Buffer positions = elements.positions(column);
        Buffer first = scans.fold(offsets, Reduction.MIN, Form.TOTAL, new Partition.Whole(), 0);
        Buffer end = scans.fold(offsets, Reduction.MAX, Form.TOTAL, new Partition.Whole(), 0);
        return elements.and(
                early,
                elements.and(
                        elements.apply(positions, Operator.AT_LEAST, first),
                        elements.apply(positions, Operator.LESS, end)));
    }

    public Value kth(Value values, int k, Options options) {
        requireNotNegative(k);
        Partition partition = segments.divide(values.data(), options);
        Buffer there = elements.apply(segments.lengths(values.data(), partition), Operator.GREATER, k);
        Buffer positions = elements.apply(segments.starts(values.data(), partition), Operator.PLUS, k);
        Value found = sorts.sort(values, options).map(part -> moves.moveWhere(there, part, positions));
        return found.valid() != null ? found : new Value(found.data(), there);
    }

    private static void requireNotNegative(int k) {
        if (k < 0) {
            throw new IllegalArgumentException("k is " + k + ", but must not be negative");
        }
    }
}
