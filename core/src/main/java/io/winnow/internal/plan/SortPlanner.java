package io.winnow.internal.plan;

import static io.winnow.ColumnType.INT32;

import io.winnow.Algorithm;
import io.winnow.Nulls;
import io.winnow.Positions;
import io.winnow.Segments;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Checks;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lowers sorts. Several keys are packed into as few as hold them, and sorted by one after another, stably, from the last. */
public final class SortPlanner {
    private record Result(SortKey key, Segments segments) {}

    private final ProgramBuilder steps;
    private final Elementwise elements;
    private final SegmentPlanner segments;
    private final MovePlanner moves;
    private final Set<Result> results = new HashSet<>();

    SortPlanner(ProgramBuilder steps, Elementwise elements, SegmentPlanner segments, MovePlanner moves) {
        this.steps = steps;
        this.elements = elements;
        this.segments = segments;
        this.moves = moves;
    }

    public Value sort(Value values, Options options) {
        SortKey key = new SortKey(values, options);
        Value sorted;
        if (values.valid() != null) {
            Buffer order = permutation(List.of(key), options, false);
            sorted = values.map(part -> moves.move(part, order));
        } else {
            Buffer inOrder = elements.cast(
                    sortWidened(unusedLast(key, options).data(), options),
                    key.data().type());
            sorted = new Value(segments.inUse(key.data(), options)
                    .map(used -> elements.choose(used, inOrder, key.data()))
                    .orElse(inOrder));
        }
        results.add(new Result(key.with(sorted), options.segments()));
        return sorted;
    }

    /** What a slot does not use gets the key that sorts last. It stands last already, so a stable sort leaves it where it is. */
    private SortKey unusedLast(SortKey key, Options options) {
        Buffer used = segments.inUse(key.data(), options).orElse(null);
        Buffer valid = key.value().valid();
        if (used == null) {
            return key;
        } else if (valid != null && key.nulls() == Nulls.LAST) {
            return key.with(segments.skipUnused(key.value(), options));
        }
        Buffer last = elements.orElse(
                new Value(key.data(), used), Selector.sortsLast(key.data().type(), key.direction()));
        return key.with(new Value(last, valid == null ? null : elements.or(valid, elements.not(used))));
    }

    /** The sorted values, in the 32 or 64 bits in which they are sorted. */
    Buffer sortWidened(Buffer values, Options options) {
        return sort(new SortKey(new Value(values), options), options, false, false);
    }

    /** Whether a key is the result of a sort in its own order and these segments. */
    boolean hasSorted(SortKey key, Segments segments) {
        return results.contains(new Result(key, segments));
    }

    public Buffer argsort(List<SortKey> keys, Options options) {
        Buffer order = permutation(keys, options);
        return options.positions() == Positions.IN_COLUMN
                ? order
                : segments.localize(order, segments.divide(keys.getFirst().data(), options));
    }

    public Value sortBy(Value payload, Value keys, Options options) {
        segments.requireAlike(keys.data(), payload.data(), options);
        Value moved = moves.moveLike(payload, keys.data(), permutation(List.of(new SortKey(keys, options)), options));
        if (payload.equals(keys)) {
            results.add(new Result(new SortKey(moved, options), options.segments()));
        }
        return moved;
    }

    public Buffer permutation(List<SortKey> keys, Options options) {
        return permutation(keys, options, true);
    }

    private Buffer permutation(List<SortKey> keys, Options options, boolean nansTie) {
        keys.forEach(key -> segments.requireAlike(keys.getFirst().data(), key.data(), options));
        List<SortKey> parts = new KeyPacker(elements)
                .pack(keys.stream().map(key -> unusedLast(key, options)).toList(), nansTie)
                .reversed();
        Buffer first = parts.getFirst().data();
        Buffer order = sort(parts.getFirst(), options, true, nansTie);
        for (SortKey part : parts.subList(1, parts.size())) {
            SortKey moved = part.with(moves.moveElementsLike(part.value(), first, order));
            order = moves.move(order, sort(moved, options, true, nansTie));
        }
        return moves.permutation(order);
    }

    private Buffer sort(SortKey key, Options options, boolean indexed, boolean nansTie) {
        Buffer keys = key.data();
        Partition partition = segments.divide(keys, options);
        if (options.algorithm() == Algorithm.ODD_EVEN && partition instanceof Partition.Fixed(int length)) {
            Checks.oddEvenLength(length);
        }
        Buffer wide = elements.widen(keys);
        return steps.add(
                indexed ? INT32 : wide.type(),
                keys.capacity(),
                partition.checks(),
                out -> new Step.Sort(
                        wide, key.order(nansTie), keys.type(), partition, options.algorithm(), indexed, out));
    }
}
