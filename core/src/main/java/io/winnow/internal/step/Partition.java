package io.winnow.internal.step;

import java.util.List;
import java.util.stream.Stream;

/** How a column divides into segments. Head flags have become offsets by then. */
public sealed interface Partition {

    record Whole() implements Partition {}

    record Fixed(int length) implements Partition {}

    /**
     * Each element before the first offset or after the last is a segment of its own, and is not counted.
     *
     * @param checks what must pass before a step relies on the offsets
     */
    record Ragged(Buffer offsets, List<Check> checks, Lengths lengths) implements Partition {
        /** What is known of the segments' lengths before a run. */
        public enum Lengths {
            ANY,
            NOT_ZERO,
            /** They are the rows of a matrix. */
            EQUAL
        }

        public Ragged(Buffer offsets) {
            this(offsets, List.of(), Lengths.ANY);
        }

        @Override
        public boolean mayBeEmpty() {
            return lengths != Lengths.NOT_ZERO;
        }
    }

    /** Segments of a fixed length, of which only the first elements count. Only a reduce takes them, and its counts have been checked. */
    record Slots(int length, Buffer counts) implements Partition {}

    default List<Check> checks() {
        return List.of();
    }

    /** Whether a run can have a segment with no elements. */
    default boolean mayBeEmpty() {
        return !(this instanceof Fixed);
    }

    /** Whether the starts of its segments may lie at different distances. */
    default boolean isUneven() {
        return this instanceof Ragged ragged && ragged.lengths != Ragged.Lengths.EQUAL;
    }

    /** The most segments that a column has in any run. */
    default int mostSegments(Buffer column) {
        return switch (this) {
            case Whole _ -> 1;
            case Fixed(int length) -> column.capacity().length() / length;
            case Slots slots -> column.capacity().length() / slots.length;
            case Ragged ragged -> Math.max(0, ragged.offsets.capacity().length() - 1);
        };
    }

    /** How many segments a column of this length has. */
    default int count(Sizes sizes, int columnLength) {
        return switch (this) {
            case Whole _ -> 1;
            case Fixed(int length) -> columnLength / length;
            case Slots slots -> columnLength / slots.length;
            case Ragged ragged -> Math.max(0, sizes.length(ragged.offsets) - 1);
        };
    }

    /** A bound on the length of any segment, and unless they are ragged the distance between their starts. */
    default int longest(int columnLength) {
        return switch (this) {
            case Fixed(int length) -> length;
            case Slots slots -> slots.length;
            case Whole _, Ragged _ -> columnLength;
        };
    }

    /** What a step must read to divide a column. */
    default List<Buffer> marks() {
        return switch (this) {
            case Ragged ragged -> List.of(ragged.offsets);
            case Slots slots -> List.of(slots.counts);
            case Whole _, Fixed _ -> List.of();
        };
    }

    /** The column, and then the marks. */
    default List<Buffer> with(Buffer column) {
        return Stream.concat(Stream.of(column), marks().stream()).toList();
    }
}
