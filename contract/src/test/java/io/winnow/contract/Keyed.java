package io.winnow.contract;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Nulls;
import io.winnow.Pipeline;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A nullable input of a flow under test, with its values on the host, and the order that it is a key of. */
final class Keyed {
    final Node node;
    final Direction direction;
    final Nulls nulls;
    private long[] bits = {};
    private boolean[] present = {};

    Keyed(Flow flow, String name, ColumnType type, int capacity, Direction direction, Nulls nulls) {
        node = flow.nullableInput(name, type, capacity);
        this.direction = direction;
        this.nulls = nulls;
    }

    /** Few distinct values, a fifth of them null, with other bits left under the nulls. */
    void draw(Pipeline pipeline, int length, Random random) {
        long[] pool = Distribution.MIXED.sample(node.type(), 2 + random.nextInt(30), random);
        bits = Bits.at(pool, random.ints(length, 0, pool.length).toArray());
        present = new boolean[length];
        IntStream.range(0, length).forEach(i -> present[i] = random.nextInt(5) > 0);
        write(pipeline);
    }

    void reorder(Pipeline pipeline, int[] order) {
        boolean[] before = present.clone();
        bits = Bits.at(bits, order);
        IntStream.range(0, order.length).forEach(i -> present[i] = before[order[i]]);
        write(pipeline);
    }

    private void write(Pipeline pipeline) {
        pipeline.input(node).copyFrom(Bits.column(node.type(), bits).makeNullable(Column.copyOf(present)));
    }

    /** The bits of an element, or null. */
    Long at(int row) {
        return present[row] ? bits[row] : null;
    }

    List<Long> at(int[] rows) {
        return IntStream.of(rows).mapToObj(this::at).toList();
    }

    Comparator<Long> byValue() {
        return placed(Oracle.byValue(node.type()));
    }

    Comparator<Long> placed(Comparator<Long> ascending) {
        Comparator<Long> values = direction == Direction.ASCENDING ? ascending : ascending.reversed();
        return nulls == Nulls.FIRST ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
    }

    Comparator<Integer> ofRows() {
        return Comparator.comparing(row -> at(row), byValue());
    }

    /** The bits of each element of a column, or null. */
    static List<Long> values(Column column) {
        long[] bits = Bits.of(column);
        return IntStream.range(0, bits.length)
                .mapToObj(i -> column.isNull(i) ? null : bits[i])
                .toList();
    }
}
