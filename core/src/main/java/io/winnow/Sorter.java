package io.winnow;

import static io.winnow.ColumnType.INT32;

import io.winnow.spi.Buffer;
import io.winnow.spi.Checks;
import io.winnow.spi.Partition;
import io.winnow.spi.Step;
import java.util.List;

/** Lowers sorts. Several keys are sorted by one after another, stably, from the last to the first. */
record Sorter(Steps steps, Elementwise elements, Divider divider, Mover mover) {
    Value sort(Value values, Options options) {
        SortKey key = new SortKey(values, options);
        if (values.valid() != null) {
            Buffer order = permutation(List.of(key), options, false);
            return values.map(part -> mover.move(part, order));
        }
        return new Value(
                elements.cast(sort(key, options, false, false), key.data().type()));
    }

    Buffer argsort(List<SortKey> keys, Options options) {
        Buffer order = permutation(keys, options);
        return options.positions() == Positions.IN_COLUMN
                ? order
                : divider.localize(order, divider.divide(keys.getFirst().data(), options));
    }

    Value sortBy(Value payload, Value keys, Options options) {
        return mover.moveLike(payload, keys.data(), permutation(List.of(new SortKey(keys, options)), options));
    }

    Buffer permutation(List<SortKey> keys, Options options) {
        return permutation(keys, options, true);
    }

    private Buffer permutation(List<SortKey> keys, Options options, boolean nansTie) {
        List<SortKey> parts = SortKey.parts(keys).reversed();
        Buffer first = parts.getFirst().data();
        Buffer order = sort(parts.getFirst(), options, true, nansTie);
        for (SortKey part : parts.subList(1, parts.size())) {
            SortKey moved = part.with(mover.moveLike(part.value(), first, order));
            order = mover.move(order, sort(moved, options, true, nansTie));
        }
        return mover.permutation(order);
    }

    private Buffer sort(SortKey key, Options options, boolean indexed, boolean nansTie) {
        Buffer keys = key.data();
        Division division = divider.divide(keys, options);
        if (options.algorithm() == Algorithm.ODD_EVEN && division.partition() instanceof Partition.Fixed(int length)) {
            Checks.oddEvenLength(length);
        }
        Buffer wide = elements.widen(keys);
        return steps.add(
                indexed ? "argsort" : "sort",
                indexed ? INT32 : wide.type(),
                keys.capacity(),
                division.checks(),
                out -> new Step.Sort(
                        wide,
                        key.order(nansTie),
                        keys.type(),
                        division.partition(),
                        options.algorithm(),
                        indexed,
                        out));
    }
}
