package io.winnow;

import io.winnow.spi.Buffer;
import io.winnow.spi.Partition;
import io.winnow.spi.Step;
import java.util.List;

/** The segments of one column, the checks that they need, and whether one may be empty. */
record Division(Buffer column, Partition partition, List<Step.Check> checks, boolean mayBeEmpty) {
    static Division whole(Buffer column) {
        return new Division(column, new Partition.Whole(), List.of(), true);
    }

    /** The most segments that any run has. */
    int most() {
        return switch (partition) {
            case Partition.Whole _ -> 1;
            case Partition.Fixed(int length) -> column.capacity().length() / length;
            case Partition.Ragged(Buffer offsets) ->
                Math.max(0, offsets.capacity().length() - 1);
        };
    }
}
