package io.winnow.internal.step;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step that writes nothing, and throws before a later step would go wrong. {@link Checks} has the rules and their messages. */
public sealed interface Check extends Step {
    /** A check that {@link #size} makes, and which so needs nothing of a backend. */
    sealed interface OfShapes extends Check {}

    /** Checks that a call has one value for each segment of a column. */
    record OnePerSegment(String call, Buffer values, Buffer column, Partition partition) implements OfShapes {
        @Override
        public List<Buffer> reads() {
            return Stream.concat(Stream.of(values), partition.with(column).stream())
                    .toList();
        }

        @Override
        public void size(Sizes sizes) {
            Checks.divides(partition, column, sizes);
            Checks.oneForEach(call, values, "segment", partition.count(sizes, sizes.length(column)), column, sizes);
        }
    }

    /** Checks that a call has one value for each row of a matrix. */
    record OnePerRow(String call, Buffer values, Buffer matrix) implements OfShapes {
        @Override
        public List<Buffer> reads() {
            return List.of(values, matrix);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.oneForEach(call, values, "row", sizes.of(matrix).rows(), matrix, sizes);
        }
    }

    /** Checks that two operands of a call have the same rows and columns, unless both are empty. */
    record SameShape(String call, Buffer first, Buffer second) implements OfShapes {
        @Override
        public List<Buffer> reads() {
            return List.of(first, second);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.sameShape(call, first, second, sizes);
        }
    }

    record SameLength(Buffer first, Buffer second) implements OfShapes {
        @Override
        public List<Buffer> reads() {
            return List.of(first, second);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.sameLength(first.name(), sizes.length(first), second.name(), sizes.length(second));
        }
    }

    /**
     * Checks that each index names an element of {@code target}, or with {@code rows} a row.
     *
     * @param permutation whether the indices came from a sort, and so lie below their own count
     * @param fault the rule that takes the place of that, if the indices are really flags or counts
     */
    record ValidIndices(
            Buffer indices,
            Buffer target,
            boolean rows,
            boolean permutation,
            @Nullable Fault fault) implements Check {
        public ValidIndices(Buffer indices, Buffer target, boolean rows, boolean permutation) {
            this(indices, target, rows, permutation, null);
        }

        /** Checks that INT32 values keep a rule. */
        public ValidIndices(Buffer values, Fault fault) {
            this(values, values, false, false, fault);
        }

        @Override
        public List<Buffer> reads() {
            return List.of(indices, target);
        }

        public int bound(Sizes sizes) {
            if (fault != null) {
                return fault.bound();
            }
            return rows ? sizes.of(target).rows() : sizes.length(target);
        }

        public boolean holdsUnread(Sizes sizes) {
            return permutation && sizes.length(indices) <= bound(sizes);
        }
    }

    /** Checks that offsets never decrease and stay within {@code column}; with {@code oddEven}, that limit too. */
    record ValidOffsets(Buffer offsets, Buffer column, boolean oddEven) implements Check {
        @Override
        public List<Buffer> reads() {
            return List.of(offsets, column);
        }
    }
}
