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

/** Lowers the summaries that take more than one reduce. Each skips nulls, and what is not in use. */
public record SummaryPlanner(Elementwise elements, SegmentPlanner segments, SpreadPlanner spreads, ScanPlanner scans) {
    public Buffer count(Value values, Options options) {
        Buffer valid = values.valid();
        return valid == null
                ? segments.counts(values.data(), options)
                : scans.count(
                        segments.zeroUnused(valid, values.data(), options), segments.divide(values.data(), options));
    }

    /** Integers of up to 32 bits have an exact sum. Longer ones could wrap, and so are added as doubles. */
    public Value mean(Value values, Options options) {
        ColumnType type = values.data().type();
        Value used = segments.skipUnused(values, options);
        Value addends = type.isFloating() || type.byteSize() == Long.BYTES
                ? new Value(elements.convert(used.data(), ColumnType.FLOAT64))
                : used;
        Partition partition = segments.divide(values.data(), options);
        Buffer sums = scans.scan(addends, Reduction.SUM, Step.Scan.Form.TOTAL, partition)
                .data();
        Buffer counts = count(values, options);
        Buffer means = elements.apply(
                elements.convert(sums, ColumnType.FLOAT64),
                Operator.DIVIDED_BY,
                elements.convert(counts, ColumnType.FLOAT64));
        return used.valid() == null && !partition.mayBeEmpty()
                ? new Value(means)
                : elements.nullUnless(elements.apply(counts, Operator.GREATER, 0), means);
    }

    /** It finds each segment's first key in a stable order, and then the least position that has that key. */
    public Value firstInOrder(Value values, Direction direction, Options options) {
        Value used = segments.skipUnused(values, options);
        Partition partition = segments.divide(values.data(), options);
        Buffer keys = elements.keys(new SortKey(new Value(elements.ignoringNulls(used)), direction, Nulls.LAST));
        Buffer least = scans.extreme(new Value(keys, used.valid()), Reduction.MIN, Step.Scan.Form.TOTAL, partition, 0);
        Buffer isLeast = elements.apply(keys, Operator.EQUAL, spreads.spread(least, keys, partition));
        Value candidates = new Value(
                elements.positions(keys), used.valid() == null ? isLeast : elements.and(isLeast, used.valid()));
        Buffer first = scans.extreme(candidates, Reduction.MIN, Step.Scan.Form.TOTAL, partition, Integer.MAX_VALUE);
        Buffer counted = options.positions() == Positions.IN_COLUMN
                ? first
                : elements.apply(first, Operator.MINUS, segments.starts(keys, partition));
        return used.valid() == null && !partition.mayBeEmpty()
                ? new Value(counted)
                : elements.nullUnless(elements.apply(first, Operator.LESS, Integer.MAX_VALUE), counted);
    }
}
