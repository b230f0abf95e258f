package io.winnow.internal.plan;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.UINT32;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Nulls;
import io.winnow.Operator;
import io.winnow.Ranking;
import io.winnow.Reduction;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Step.Scan.Form;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Lowers the operations that compare each row with the one before it: runs of equal keys, ranks and is-sorted. */
public record AdjacentPlanner(
        Elementwise elements, SegmentPlanner segments, MovePlanner moves, SortPlanner sorts, ScanPlanner scans) {

    /** True where a segment starts, or a key differs from the one before. In a whole column the first row is false. */
    public Buffer heads(List<SortKey> keys, Partition partition) {
        Buffer column = keys.getFirst().data();
        Buffer differs = SortKey.parts(keys).stream()
                .map(part -> toPrevious(part, Operator.NOT_EQUAL, column))
                .reduce(elements::or)
                .orElseThrow();
        return partition instanceof Partition.Whole ? differs : elements.or(segments.heads(column, partition), differs);
    }

    /** The {@link #heads} of the rows once they are in order. */
    public Buffer sortedHeads(List<SortKey> keys, Options options) {
        Buffer column = keys.getFirst().data();
        Buffer heads = heads(inOrder(keys, options), segments.divide(column, options));
        return segments.inUse(column, options)
                .map(used -> elements.or(heads, elements.not(used)))
                .orElse(heads);
    }

    /** The values of a single key of integers, at some places of its order. They need no positions. Other keys give nothing. */
    public Optional<Buffer> valuesInOrder(List<SortKey> keys, Options options, Buffer places) {
        ColumnType type = keys.getFirst().data().type();
        return SortKey.parts(keys).size() > 1 || type.isFloating()
                ? Optional.empty()
                : Optional.of(elements.cast(
                        moves.move(inOrder(keys, options).getFirst().data(), places), type));
    }

    /**
     * Keys of the same order and the same ties, with integers in place of floats. A sort can give back integer keys in their order, where
     * floats would have to be gathered.
     */
    public List<SortKey> asIntegers(List<SortKey> keys) {
        return keys.stream()
                .map(key -> key.data().type().isFloating()
                        ? new SortKey(
                                new Value(elements.keys(key), key.value().valid()), Direction.ASCENDING, key.nulls())
                        : key)
                .toList();
    }

    /** The keys as the sort takes them, which is packed and widened, in their order. */
    private List<SortKey> inOrder(List<SortKey> keys, Options options) {
        Buffer order = sorts.permutation(keys, options);
        return new KeyPacker(elements)
                .pack(keys, true).stream()
                        .map(key -> key.with(new Value(moves.move(elements.widen(key.data()), order))))
                        .toList();
    }

    public Buffer isSorted(List<SortKey> keys, Options options) {
        return elements.apply(
                scans.count(descents(keys, options), keys.getFirst().data(), options), Operator.EQUAL, 0);
    }

    /** True for each row that should come before the previous one of its segment. */
    Buffer outOfOrder(List<SortKey> keys, Options options) {
        return segments.zeroUnused(descents(keys, options), keys.getFirst().data(), options);
    }

    /** The same, with anything for what a slot does not use. */
    private Buffer descents(List<SortKey> keys, Options options) {
        Buffer column = keys.getFirst().data();
        Partition partition = segments.divide(column, options);
        Buffer descends = precedesPrevious(keys.getLast(), column);
        for (SortKey key : keys.reversed().subList(1, keys.size())) {
            descends = elements.choose(tiesWithPrevious(key, column), descends, precedesPrevious(key, column));
        }
        return partition instanceof Partition.Whole
                ? descends
                : elements.choose(segments.heads(column, partition), elements.scalar(BOOLEAN, 0), descends);
    }

    private Buffer precedesPrevious(SortKey key, Buffer column) {
        Buffer ofValues = valueToPrevious(key, Operator.LESS, column);
        Buffer valid = key.value().valid();
        if (valid == null) {
            return ofValues;
        }
        Buffer wasValid = elements.previous(valid, column);
        return key.nulls() == Nulls.LAST
                ? elements.and(valid, elements.choose(wasValid, ofValues, valid))
                : elements.and(wasValid, elements.choose(valid, ofValues, wasValid));
    }

    private Buffer tiesWithPrevious(SortKey key, Buffer column) {
        Buffer ofValues = valueToPrevious(key, Operator.EQUAL, column);
        Buffer valid = key.value().valid();
        if (valid == null) {
            return ofValues;
        }
        Buffer wasValid = elements.previous(valid, column);
        return elements.choose(valid, elements.and(wasValid, ofValues), elements.not(wasValid));
    }

    /** It gives anything where either is null, which spares a pass that writes zeros under the nulls. */
    private Buffer valueToPrevious(SortKey key, Operator comparison, Buffer column) {
        return toPrevious(key.with(new Value(elements.ignoringNulls(key.value()))), comparison, column);
    }

    /** Compares each key with the one before it, and the first with itself. */
    private Buffer toPrevious(SortKey part, Operator comparison, Buffer column) {
        SortKey before = part.with(new Value(elements.previous(part.data(), column)));
        return elements.apply(elements.keys(part), comparison, elements.keys(before));
    }

    public Buffer ranks(List<SortKey> given, Ranking ranking, Options options) {
        List<SortKey> keys = asIntegers(given);
        Buffer column = keys.getFirst().data();
        Partition partition = segments.divide(column, options);
        Buffer inOrder = ranksInOrder(ranking, sortedHeads(keys, options), partition);
        Buffer inColumn = moves.scatter(inOrder, sorts.permutation(keys, options), inOrder);
        // The sort keeps each row in its segment, so the start can be taken off now, in the formula that ends the work.
        UnaryOperator<Buffer> inSegment = positions -> partition instanceof Partition.Whole
                ? positions
                : elements.apply(
                        positions,
                        Operator.MINUS,
                        elements.apply(elements.positions(column), Operator.MINUS, segments.places(column, partition)));
        Buffer ranks = segments.zeroUnused(
                switch (ranking) {
                    case ORDINAL, MIN, DENSE -> inColumn;
                    case MAX -> inSegment.apply(inColumn);
                    case AVERAGE -> inSegment.apply(inSegment.apply(inColumn));
                },
                column,
                options);
        return ranking == Ranking.AVERAGE
                ? elements.apply(elements.convert(elements.cast(ranks, UINT32), FLOAT64), Operator.TIMES, 0.5)
                : ranks;
    }

    /**
     * A maximum and an average are still counted from the column's start. An average comes as twice its value, in the bits of a UINT32. That is a whole number,
     * and half as wide to move.
     */
    private Buffer ranksInOrder(Ranking ranking, Buffer heads, Partition partition) {
        Partition ties = segments.byFlags(heads);
        Buffer places = segments.places(heads, partition);
        return switch (ranking) {
            case ORDINAL -> places;
            case MIN -> elements.apply(places, Operator.MINUS, segments.places(heads, ties));
            case MAX -> segments.perElement(heads, ties, Step.Boundaries.Of.LASTS);
            case DENSE -> runNumbers(heads, partition);
            case AVERAGE -> segments.perElement(heads, ties, Step.Boundaries.Of.TWICE_MIDDLES);
        };
    }

    /** For each element, how many runs come before its own in its segment. The first row of a whole column is no head. */
    private Buffer runNumbers(Buffer heads, Partition partition) {
        Buffer runs = scans.fold(elements.widen(heads), Reduction.SUM, Form.INCLUSIVE, partition, 0);
        return partition instanceof Partition.Whole ? runs : elements.apply(runs, Operator.MINUS, 1);
    }
}
