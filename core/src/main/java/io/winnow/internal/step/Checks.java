package io.winnow.internal.step;

import io.winnow.Shape;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;

/** The rules on sizes, indices and offsets. Every backend reports a broken one in these words. */
public final class Checks {
    /** Odd-even transposition takes quadratic time, so longer segments are refused. */
    public static final int ODD_EVEN_LIMIT = 4096;

    private Checks() {}

    public static void sameLength(String first, int firstLength, String second, int secondLength) {
        if (firstLength != secondLength) {
            throw new IllegalArgumentException("columns of unequal length: %s has %d elements but %s has %d"
                    .formatted(first, firstLength, second, secondLength));
        }
    }

    /** Checks that an operand has a value for each element of a column. */
    static void covers(String call, Buffer operand, Buffer column, Sizes sizes) {
        if ((Step.stride(operand) == 1 || sizes.length(operand) == 0)
                && sizes.length(operand) != sizes.length(column)) {
            throw new IllegalArgumentException("columns of unequal length: %s has %d elements but %s has %d, in %s"
                    .formatted(column.name(), sizes.length(column), operand.name(), sizes.length(operand), call));
        }
    }

    /** Checks that an operand is a single value, or as long as each row or each pixel of a matrix. */
    static void broadcasts(String call, Buffer operand, Buffer matrix, Sizes sizes) {
        Shape shape = sizes.of(matrix);
        int length = sizes.length(operand);
        boolean fits = Step.stride(operand) == 0
                ? length == 1
                : length == shape.rowLength() || (length == shape.channels() && length > 1);
        if (!fits && shape.length() > 0) {
            throw new IllegalArgumentException(
                    "%s cannot broadcast: %s has %d elements, but each row of %s, which is %s, has %d"
                            .formatted(call, operand.name(), length, matrix.name(), shape, shape.rowLength()));
        }
    }

    static void sameShape(String call, Buffer first, Buffer second, Sizes sizes) {
        if (!sizes.of(first).equals(sizes.of(second)) && sizes.length(first) + (long) sizes.length(second) > 0) {
            throw new IllegalArgumentException(
                    ("%s cannot broadcast: %s is %s, but %s is %s. Use spread for a value in each row, outer for every pair,"
                                    + " and for one row against every row a capacity that is at most the row's")
                            .formatted(call, first.name(), sizes.of(first), second.name(), sizes.of(second)));
        }
    }

    /** Checks that there is one value for each of a column's rows or segments. */
    static void oneForEach(String call, Buffer values, String part, int parts, Buffer column, Sizes sizes) {
        if (sizes.length(values) != parts) {
            throw new IllegalArgumentException("%s needs one value for each %s: %s has %d elements, but %s has %d %ss"
                    .formatted(call, part, values.name(), sizes.length(values), column.name(), parts, part));
        }
    }

    public static void divides(Partition partition, Buffer column, Sizes sizes) {
        if (partition instanceof Partition.Fixed(int length) && sizes.length(column) % length != 0) {
            throw new IllegalArgumentException("the segment length %d must divide the %d elements of %s"
                    .formatted(length, sizes.length(column), column.name()));
        }
    }

    public static void oddEvenLength(int length) {
        if (length > ODD_EVEN_LIMIT) {
            throw new IllegalArgumentException(
                    "odd-even sorts segments of up to %d elements, but one has %d: use another algorithm"
                            .formatted(ODD_EVEN_LIMIT, length));
        }
    }

    public static void hasColumn(Buffer matrix, Shape shape, int column) {
        if (column < 0 || column >= shape.columns()) {
            throw new IllegalArgumentException("column %d is out of range: %s has %d columns, numbered from 0"
                    .formatted(column, matrix.name(), shape.columns()));
        }
    }

    public static void indices(Check.ValidIndices check, MemorySegment indices, Sizes sizes) {
        int bound = check.bound(sizes);
        int count = sizes.length(check.indices());
        for (int i = 0; i < count; i++) {
            int index = Elements.getInt(indices, i);
            if (index < 0 || index >= bound) {
                Fault fault = check.fault();
                if (fault != null) {
                    throw fault.at(i, index, sizes);
                }
                throw new IllegalArgumentException("index out of range: %s[%d] is %d, but %s has %d %s"
                        .formatted(
                                check.indices().name(),
                                i,
                                index,
                                check.target().name(),
                                bound,
                                check.rows() ? "rows" : "elements"));
            }
        }
    }

    public static void offsets(Check.ValidOffsets check, MemorySegment offsets, Sizes sizes) {
        String name = check.offsets().name();
        int count = sizes.length(check.offsets());
        int longest = ascending(name, offsets, count);
        int length = sizes.length(check.column());
        int last = count == 0 ? 0 : Elements.getInt(offsets, count - 1);
        if (last > length) {
            throw new IllegalArgumentException("offset out of range: %s[%d] is %d, but %s has %d elements"
                    .formatted(name, count - 1, last, check.column().name(), length));
        }
        if (check.oddEven()) {
            oddEvenLength(longest);
        }
    }

    /** Checks that offsets are not negative and never decrease, and returns the longest gap. */
    public static int ascending(String name, MemorySegment offsets, int count) {
        int previous = count == 0 ? 0 : Elements.getInt(offsets, 0);
        if (previous < 0) {
            throw new IllegalArgumentException("offsets must not be negative: %s[0] is %d".formatted(name, previous));
        }
        int longest = 0;
        for (int i = 1; i < count; i++) {
            int offset = Elements.getInt(offsets, i);
            if (offset < previous) {
                throw new IllegalArgumentException(
                        "offsets must not decrease: %s[%d] is %d, after %d".formatted(name, i, offset, previous));
            }
            longest = Math.max(longest, offset - previous);
            previous = offset;
        }
        return longest;
    }
}
