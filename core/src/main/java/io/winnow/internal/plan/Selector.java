package io.winnow.internal.plan;

import static io.winnow.ColumnType.INT32;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Nulls;
import io.winnow.Operator;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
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
        SearchPlanner searches,
        SpreadPlanner spreads) {
    /**
     * The positions of the kept elements, and how they divide.
     *
     * @param regular their segments, if those can be told without the offsets
     */
    public record Kept(
            Buffer positions, Buffer offsets, @Nullable Segments regular) {}

    /** A null in the mask counts as false, which its data is. */
    public Kept filter(Buffer column, Value mask, Options options) {
        Buffer kept = moves.where(
                segments.zeroUnused(mask.data(), column, options),
                column.capacity().length(),
                List.of(new Check.SameLength(column, mask.data())));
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
        Kept first = top(column, sorts.permutation(keys, options), segments.divide(column, options), k);
        return segments.inUse(column, options)
                .map(used -> withoutUnused(first, used))
                .orElse(first);
    }

    /** A slot that uses fewer than {@code k} elements has others among its first. */
    private Kept withoutUnused(Kept first, Buffer used) {
        Buffer places = moves.where(
                moves.move(used, first.positions), first.positions.capacity().length(), List.of());
        return new Kept(
                moves.move(first.positions, places),
                searches.offsetsAmong(places, first.positions, new Partition.Ragged(first.offsets)),
                null);
    }

    /** The positions of the kept elements, counted from the start of each one's segment. */
    public Buffer inSegments(Kept kept, Buffer column, Options options) {
        Partition partition = segments.divide(column, options);
        if (partition instanceof Partition.Whole) {
            return kept.positions;
        }
        Buffer starts = partition instanceof Partition.Fixed(int length)
                ? elements.apply(elements.apply(kept.positions, Operator.DIVIDED_BY, length), Operator.TIMES, length)
                : spreads.spread(
                        segments.starts(column, partition), kept.positions, new Partition.Ragged(kept.offsets));
        return elements.apply(kept.positions, Operator.MINUS, starts);
    }

    private Kept top(Buffer column, Buffer order, Partition partition, int k) {
        if (partition instanceof Partition.Whole) {
            Buffer top = top(order, partition, k, partition);
            return new Kept(top, segments.offsets(top, partition), Segments.whole());
        } else if (partition instanceof Partition.Fixed(int length) && k > 0) {
            Partition.Fixed kept = new Partition.Fixed(Math.min(k, length));
            Buffer top = top(order, partition, k, kept);
            return new Kept(top, segments.offsets(top, kept), Segments.ofLength(kept.length()));
        }
        Buffer offsets = segments.offsets(column, partition);
        Buffer lengths = elements.apply(offsets, Operator.MINUS, elements.previous(offsets, offsets));
        Buffer kept = scans.fold(
                elements.apply(lengths, Operator.MIN, k), Reduction.SUM, Form.INCLUSIVE, new Partition.Whole(), 0);
        return new Kept(top(order, partition, k, new Partition.Ragged(kept)), kept, null);
    }

    private Buffer top(Buffer order, Partition partition, int k, Partition kept) {
        int length = order.capacity().length();
        long most = (long) Math.min(k, partition.longest(length)) * partition.mostSegments(order);
        return steps.add(
                INT32,
                Shape.of((int) Math.min(most, length)),
                List.of(),
                out -> new Step.Top(order, partition, k, kept, out));
    }

    /** Nulls become the value that sorts last, and those that should come first are taken off the place instead. */
    public Value kth(Value given, int k, Options options) {
        requireNotNegative(k);
        Value values = segments.skipUnused(given, options);
        ColumnType type = values.data().type();
        Buffer lengths = segments.counts(given.data(), options);
        Buffer present = given.valid() != null ? scans.count(given.valid(), given.data(), options) : lengths;
        Buffer place = elements.operand(INT32, k);
        Buffer there = elements.apply(present, Operator.GREATER, k);
        if (given.valid() != null && options.nulls() == Nulls.FIRST) {
            place = elements.apply(elements.apply(present, Operator.MINUS, lengths), Operator.PLUS, k);
            there = elements.and(
                    elements.apply(place, Operator.AT_LEAST, 0), elements.apply(lengths, Operator.GREATER, k));
        }
        Buffer found = select(elements.orElse(values, sortsLast(type, options.direction())), place, 1, options);
        return elements.nullUnless(there, elements.cast(found, type));
    }

    /** For each segment, so many values from a place in its sorted order. They are widened to at least 32 bits. */
    Buffer select(Buffer values, Buffer places, int count, Options options) {
        Partition partition = segments.divide(values, options);
        Buffer sorted = sorts.sortWidened(values, options);
        return steps.add(
                sorted.type(),
                Step.Select.shape(partition.mostSegments(values), count),
                List.of(),
                out -> new Step.Select(sorted, partition, places, count, out));
    }

    /** The bits of the value that sorts last. For floats that ascend it is a NaN. */
    static long sortsLast(ColumnType type, Direction direction) {
        boolean ascends = direction == Direction.ASCENDING;
        if (type.isFloating()) {
            return ascends ? -1 : Elements.toBits(type, Double.NEGATIVE_INFINITY);
        }
        long greatest = -1L >>> (Long.SIZE - Elements.valueBits(type) + (type.isSigned() ? 1 : 0));
        long least = type.isSigned() ? ~greatest : 0;
        return ascends ? greatest : least;
    }

    private static void requireNotNegative(int k) {
        if (k < 0) {
            throw new IllegalArgumentException("k is " + k + ", but must not be negative");
        }
    }
}
