package io.winnow.contract;

import io.winnow.Algorithm;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Segments;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A sort and an argsort in each direction of one input, and their check against the oracle. */
final class Sorts {
    private final Node input;
    private final Map<Direction, Node> sorted = new EnumMap<>(Direction.class);
    private final Map<Direction, Node> orders = new EnumMap<>(Direction.class);
    private long[] bits = {};

    Sorts(Flow flow, Node input, Segments segments, Algorithm algorithm) {
        this.input = input;
        for (Direction direction : Direction.values()) {
            sorted.put(direction, flow.output(input.sort(direction, segments, algorithm)));
            orders.put(direction, flow.output(input.argsort(direction, segments, algorithm)));
        }
    }

    static List<Sorts> of(Flow flow, List<ColumnType> types, int capacity, Segments segments, Algorithm algorithm) {
        return types.stream()
                .map(type -> new Sorts(flow, flow.input(type + " in " + segments, type, capacity), segments, algorithm))
                .toList();
    }

    void fill(Pipeline pipeline, Distribution distribution, int length, Random random) {
        fill(pipeline, distribution.sample(input.type(), length, random));
    }

    void fill(Pipeline pipeline, long[] values) {
        bits = values;
        pipeline.input(input).copyFrom(Bits.column(input.type(), bits));
    }

    void check(Pipeline pipeline, int[] offsets) {
        for (Direction direction : Direction.values()) {
            String what = direction + " " + input;
            long[] keys = Bits.of(pipeline.output(sorted.get(direction)));
            Bits.assertSame("sort " + what, keys, Oracle.sort(input.type(), bits, offsets, direction));
            Column order = pipeline.output(orders.get(direction));
            Bits.assertSame("argsort " + what, order, Oracle.argsort(input.type(), bits, offsets, direction));
        }
        Bits.assertSame("the input " + input, Bits.of(pipeline.input(input)), bits);
    }
}
