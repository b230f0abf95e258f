package io.winnow.internal.plan;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Nulls;
import io.winnow.Operator;
import io.winnow.Positions;
import io.winnow.Reduction;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;

/** Lowers the summaries that take more than one reduce. Each skips nulls, and what is not in use. */
public record SummaryPlanner(Elementwise elements, SegmentPlanner segments, SpreadPlanner spreads, ScanPlanner scans) {
    public Buffer count(Value values, Options options) {
        Buffer valid = values.valid();
        return valid == null ? segments.counts(values.data(), options) : scans.count(valid, values.data(), options);
    }

    /** Integers of up to 32 bits have an exact sum. Longer ones could wrap, and so are added as doubles. */
    public Value mean(Value values, Options options) {
        ColumnType type = values.data().type();
        Value addends = type.isFloating() || type.byteSize() == Long.BYTES
                ? new Value(elements.convert(values.data(), ColumnType.FLOAT64))
                : values;
        Buffer sums = scans.reduce(segments.forReduce(addends, values.data(), options), Reduction.SUM)
                .data();
        Buffer counts = count(values, options);
        Buffer means = elements.apply(
                elements.convert(sums, ColumnType.FLOAT64),
                Operator.DIVIDED_BY,
                elements.convert(counts, ColumnType.FLOAT64));
        return alwaysHasValues(segments.forReduce(values, values.data(), options))
                ? new Value(means)
                : elements.nullUnless(elements.apply(counts, Operator.GREATER, 0), means);
    }

    private static boolean alwaysHasValues(SegmentPlanner.Reduced reduced) {
        return reduced.values().valid() == null && !reduced.partition().mayBeEmpty();
    }

    /** The position of each segment's first element in a stable order. */
    public Value firstInOrder(Value values, Direction direction, Options options) {
        SegmentPlanner.Reduced reduced = segments.forReduce(values, values.data(), options);
        Partition partition = segments.divide(values.data(), options);
        Value keys = new Value(
                elements.keys(new SortKey(new Value(elements.ignoringNulls(reduced.values())), direction, Nulls.LAST)),
                reduced.values().valid());
        Buffer first = keys.data().width() == Long.BYTES
                ? firstOfLeast(keys, reduced.partition())
                : leastPair(keys, reduced.partition());
        Buffer counted = options.positions() == Positions.IN_COLUMN
                ? first
                : elements.apply(first, Operator.MINUS, segments.starts(keys.data(), partition));
        return alwaysHasValues(reduced)
                ? new Value(counted)
                : elements.nullUnless(elements.apply(first, Operator.LESS, Integer.MAX_VALUE), counted);
    }

    /** A key of 32 bits and its position fit in one long, so one reduce finds both. No keys give the greatest int. */
    private Buffer leastPair(Value keys, Partition partition) {
        Buffer pairs = elements.retype(keys.data(), ColumnType.INT64, out -> new Term.WithPosition(keys.data(), out));
        long none = (long) Integer.MAX_VALUE << Integer.SIZE | Integer.MAX_VALUE;
        Buffer least = scans.fold(
                elements.orElse(new Value(pairs, keys.valid()), none),
                Reduction.MIN,
                Step.Scan.Form.TOTAL,
                partition,
                none);
        return elements.cast(least, ColumnType.INT32);
    }

    /** The same for any keys: it finds each segment's least key, and then the least position that has it. */
    private Buffer firstOfLeast(Value keys, Partition partition) {
        Buffer data = keys.data();
        Buffer least = scans.extreme(keys, Reduction.MIN, Step.Scan.Form.TOTAL, partition, 0);
        Buffer isLeast = elements.apply(data, Operator.EQUAL, spreads.spread(least, data, partition));
        Value candidates = new Value(
                elements.positions(data), keys.valid() == null ? isLeast : elements.and(isLeast, keys.valid()));
        return scans.extreme(candidates, Reduction.MIN, Step.Scan.Form.TOTAL, partition, Integer.MAX_VALUE);
    }
}
