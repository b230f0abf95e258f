package io.winnow.contract;

import static io.winnow.Direction.ASCENDING;

import io.winnow.ColumnType;
import io.winnow.Direction;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The right answers, from the JDK's comparisons and its stable sort. Segments are given as offsets. */
final class Oracle {
    private Oracle() {}

    /** The order of an argsort, in which all NaNs tie. */
    static Comparator<Long> byValue(ColumnType type) {
        if (type.isFloating()) {
            return Comparator.comparingDouble(bits -> Bits.floating(type, bits));
        }
        return type.isSigned() ? Comparator.comparingLong(bits -> Bits.integer(type, bits)) : Long::compareUnsigned;
    }

    /** The order of a keys-only sort, in which NaNs go by their bits. */
    static Comparator<Long> total(ColumnType type) {
        return byValue(type).thenComparing(Long::compareUnsigned);
    }

    static int[] argsort(ColumnType type, long[] bits, int[] offsets, Direction direction) {
        return order(byValue(type), bits, offsets, direction);
    }

    static long[] sort(ColumnType type, long[] bits, int[] offsets, Direction direction) {
        return Bits.at(bits, order(total(type), bits, offsets, direction));
    }

    private static int[] order(Comparator<Long> ascending, long[] bits, int[] offsets, Direction direction) {
        Comparator<Long> comparator = direction == ASCENDING ? ascending : ascending.reversed();
        Integer[] order = IntStream.range(0, bits.length).boxed().toArray(Integer[]::new);
        for (int s = 0; s + 1 < offsets.length; s++) {
            Arrays.sort(order, offsets[s], offsets[s + 1], Comparator.comparing(i -> bits[i], comparator));
        }
        return Stream.of(order).mapToInt(Integer::intValue).toArray();
    }

    /** For each element, the start of its segment. One outside all segments is its own. */
    static int[] starts(int length, int[] offsets) {
        int[] starts = IntStream.range(0, length).toArray();
        for (int s = 0; s + 1 < offsets.length; s++) {
            Arrays.fill(starts, offsets[s], offsets[s + 1], offsets[s]);
        }
        return starts;
    }
}
