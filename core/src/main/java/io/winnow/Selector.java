package io.winnow;

import static io.winnow.ColumnType.INT32;

import io.winnow.spi.Buffer;
import io.winnow.spi.Partition;
import io.winnow.spi.Step;
import io.winnow.spi.Step.Scan.Form;
import io.winnow.spi.Tuning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the operations that keep some elements of each segment. */
record Selector(
        Steps steps,
        Elementwise elements,
        Divider divider,
        Mover mover,
        Sorter sorter,
        Folder folder,
        Searcher searcher) {
    /**
     * The positions of the kept elements, and how they divide.
     *
     * @param regular their segments, if those can be told without the offsets
     */
    record Kept(Buffer positions, Buffer offsets, @Nullable Segments regular) {}

    /** A null in the mask counts as false, which its data is. */
    Kept filter(Buffer column, Value mask, Options options) {
        Buffer kept =
                mover.where(mask.data(), column.capacity().length(), List.of(new Step.SameLength(column, mask.data())));
        return kept(kept, kept, divider.divide(column, options));
    }

    /** The elements of an order at some of its ascending slots. */
    Kept kept(Buffer positions, Buffer slots, Division division) {
        return new Kept(
                positions,
                searcher.offsetsAmong(slots, division),
                division.partition() instanceof Partition.Whole ? Segments.whole() : null);
    }

    Kept top(List<SortKey> keys, int k, Options options) {
        requireNotNegative(k);
        Division division = divider.divide(keys.getFirst().data(), options);
        boolean plain = SortKey.parts(keys).size() == 1 && options.algorithm() == Algorithm.AUTO && k > 0;
        if (plain
                && division.partition() instanceof Partition.Fixed(int length)
                && Step.Top.takes(length, Math.min(k, length))) {
            int each = Math.min(k, length);
            Buffer best = bestOfTiles(keys.getFirst(), division.partition(), length, each);
            return new Kept(
                    best,
                    divider.offsets(new Division(best, new Partition.Fixed(each), List.of(), false)),
                    Segments.ofLength(each));
        }
        int tile = Tuning.topTile(k);
        if (plain
                && division.partition() instanceof Partition.Whole
                && Step.Top.takes(tile, k)
                && division.column().capacity().length() > tile) {
            SortKey key = keys.getFirst();
            Buffer candidates = bestOfTiles(key, division.partition(), tile, k);
            Kept among = top(List.of(key.with(new Value(mover.move(key.data(), candidates)))), k, options);
            return new Kept(mover.move(candidates, among.positions), among.offsets, among.regular);
        }
        int most = (int) Math.min(
                (long) k * division.most(), division.column().capacity().length());
        Buffer slots = mover.where(leading(k, division), most, List.of());
        return kept(mover.move(sorter.permutation(keys, options), slots), slots, division);
    }

    private Buffer bestOfTiles(SortKey key, Partition partition, int tile, int k) {
        Buffer wide = elements.widen(key.data());
        Shape capacity = Shape.of(Step.Top.count(wide.capacity().length(), tile, k));
        return steps.add(
                "top", INT32, capacity, List.of(), out -> new Step.Top(wide, key.order(true), partition, tile, k, out));
    }

    /** True for the first {@code k} elements of each segment, and false for those that are in none. */
    private Buffer leading(int k, Division division) {
        Buffer early = elements.apply(divider.places(division), Operator.LESS, k);
        if (!(division.partition() instanceof Partition.Ragged(Buffer offsets)) || !division.mayBeEmpty()) {
            return early;
        }
        Buffer positions = elements.positions(division.column());
        Buffer first = folder.fold(offsets, Reduction.MIN, Form.TOTAL, Division.whole(offsets), 0);
        Buffer end = folder.fold(offsets, Reduction.MAX, Form.TOTAL, Division.whole(offsets), 0);
        return elements.and(
                early,
                elements.and(
                        elements.apply(positions, Operator.AT_LEAST, first),
                        elements.apply(positions, Operator.LESS, end)));
    }

    Value kth(Value values, int k, Options options) {
        requireNotNegative(k);
        Division division = divider.divide(values.data(), options);
        Buffer there = elements.apply(divider.lengths(division), Operator.GREATER, k);
        Buffer positions = elements.apply(divider.starts(division), Operator.PLUS, k);
        Value found = sorter.sort(values, options).map(part -> mover.moveWhere(there, part, positions));
        return found.valid() != null ? found : new Value(found.data(), there);
    }

    private static void requireNotNegative(int k) {
        if (k < 0) {
            throw new IllegalArgumentException("k is " + k + ", but must not be negative");
        }
    }
}
