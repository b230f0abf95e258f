package io.winnow.internal.step;

import io.winnow.Algorithm;
import io.winnow.ColumnType;
import io.winnow.Reduction;
import io.winnow.Shape;
import io.winnow.internal.keys.KeyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The primitives that a backend implements. The planner lowers every operation to these.
 *
 * <p>No switch over steps has a default, so the compiler lists each question that a new step must answer.
 */
public sealed interface Step permits Step.Work, Step.SortPairs, Step.Gathers, Check {

    List<Buffer> reads();

    /** The buffers whose elements it needs. Of the rest of {@link #reads} it needs only the length. */
    default List<Buffer> elementsRead() {
        return switch (this) {
            case Check.OfShapes _, Term.Position _ -> List.of();
            case Term.Repeat repeat -> List.of(repeat.source());
            case Spread spread -> spread.partition.with(spread.values);
            case UserStage stage -> stage.sources;
            case Boundaries boundaries ->
                boundaries.partition instanceof Partition.Ragged ragged ? List.of(ragged.offsets()) : List.of();
            case Check.ValidIndices check -> check.permutation() ? List.of() : List.of(check.indices());
            case Check.ValidOffsets check -> List.of(check.offsets());
            case Term _,
                    Sort _,
                    Localize _,
                    Gather _,
                    Gathers _,
                    SortPairs _,
                    Extract _,
                    Transpose _,
                    Scatter _,
                    Scan _,
                    Search _,
                    Pick _,
                    Where _,
                    WindowFilter _,
                    RangeSelect _,
                    Quantile _ -> reads();
        };
    }

    /** Whether it can throw midway through a run, given lengths or values that earlier steps computed. */
    default boolean mayRefuse() {
        return switch (this) {
            case Check _,
                    Sort _,
                    Scan _,
                    Extract _,
                    Term.Combine _,
                    Boundaries _,
                    Term.Choose _,
                    Term.Repeat _,
                    Search _,
                    UserStage _ -> true;
            case Localize _,
                    Gather _,
                    Gathers _,
                    SortPairs _,
                    Transpose _,
                    Scatter _,
                    Term _,
                    Pick _,
                    Where _,
                    WindowFilter _,
                    RangeSelect _,
                    Quantile _,
                    Spread _ -> false;
        };
    }

    /** A bound on the length of what it writes, given a bound for each buffer that it reads. */
    default long longestOutput(ToIntFunction<Buffer> lengths) {
        int longestRead = reads().stream().mapToInt(lengths).max().orElseThrow();
        // Offsets are one more than their flags, and a whole column has two even if it is empty.
        long usual = Math.max(longestRead, 1) + 1L;
        return switch (this) {
            case Gather gather ->
                gather.rows
                        ? lengths.applyAsInt(gather.indices)
                                * (long) gather.out.capacity().rowLength()
                        : usual;
            case Select select -> usual * select.count;
            case RangeSelect _ -> 2 * usual;
            case Quantile quantile ->
                Math.max(
                        usual,
                        (long) lengths.applyAsInt(quantile.counts())
                                * quantile.wanted().positions().size());
            case Term.Repeat repeat when repeat.pattern() == Term.Repeat.Pattern.COPIES -> repeat.length();
            case Term.Repeat repeat
            when repeat.pattern() == Term.Repeat.Pattern.OUTER ->
                (long) lengths.applyAsInt(repeat.source()) * lengths.applyAsInt(repeat.like());
            // A matrix with no columns still has its rows.
            case Boundaries rows
            when rows.kind == Boundaries.Of.ROW_OFFSETS -> rows.out.capacity().length();
            case Check _,
                    Sort _,
                    Localize _,
                    Gathers _,
                    SortPairs _,
                    Extract _,
                    Transpose _,
                    Scatter _,
                    Scan _,
                    Term _,
                    UserStage _,
                    Boundaries _,
                    Search _,
                    Top _,
                    Where _,
                    Spread _,
                    WindowFilter _ -> usual;
        };
    }

    default List<Buffer> writes() {
        return List.of();
    }

    /**
     * Records the shape of what this step writes, given the shapes of what it reads.
     *
     * @throws IllegalArgumentException if those shapes do not fit together
     */
    default void size(Sizes sizes) {}

    /** How far to move in an operand for each element: 0 if it is one value for all of them, and otherwise 1. */
    static int stride(Buffer operand) {
        return operand.capacity().length() == 1 ? 0 : 1;
    }

    /** A step that writes one buffer, and never one that it reads. */
    sealed interface Work extends Step
            permits Term,
                    Quantile,
                    Pick,
                    Spread,
                    Sort,
                    Localize,
                    Gather,
                    Extract,
                    Transpose,
                    Scatter,
                    Scan,
                    UserStage,
                    Boundaries,
                    Search,
                    Where,
                    WindowFilter,
                    RangeSelect {
        Buffer out();

        @Override
        default List<Buffer> writes() {
            return List.of(out());
        }

        @Override
        default void size(Sizes sizes) {
            sizes.set(out(), sizes.of(reads().getFirst()));
        }
    }

    /**
     * Sorts each segment of 32- or 64-bit keys.
     *
     * @param order {@link KeyOrder} flags
     * @param origin the type before it was widened, which bounds the values
     * @param indexed whether to write the stable permutation, as positions in the column, instead of the keys
     */
    record Sort(
            Buffer keys,
            int order,
            ColumnType origin,
            Partition partition,
            Algorithm algorithm,
            boolean indexed,
            Buffer out)
            implements Work {
        @Override
        public List<Buffer> reads() {
            return partition.with(keys);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.divides(partition, keys, sizes);
            if (algorithm == Algorithm.ODD_EVEN && !(partition instanceof Partition.Ragged)) {
                Checks.oddEvenLength(partition.longest(sizes.length(keys)));
            }
            sizes.set(out, sizes.of(keys));
        }
    }

    /**
     * An argsort of a whole column, joined with gathers by its order that a backend may do as it sorts. Doing the parts in turn gives
     * the same result. The sort then writes its order to the buffer that the values will have, and their gather replaces each position
     * with its value. That is the one case of a part that writes a buffer which it reads.
     *
     * @param keys the gather of the sort's keys, which are integers
     * @param values the gather of a column of 32-bit values, if nothing else needs the order
     */
    record SortPairs(
            Sort sort, @Nullable Gather keys, @Nullable Gather values) implements Step {
        public List<Gather> gathers() {
            return Stream.concat(Stream.ofNullable(keys), Stream.ofNullable(values))
                    .toList();
        }

        @Override
        public List<Buffer> reads() {
            return values == null ? sort.reads() : List.of(sort.keys, values.source);
        }

        @Override
        public List<Buffer> writes() {
            return keys == null ? sort.writes() : List.of(sort.out, keys.out);
        }

        @Override
        public void size(Sizes sizes) {
            writes().forEach(out -> sizes.set(out, sizes.of(sort.keys)));
        }
    }

    /** Subtracts from each position the start of the segment that holds it. */
    record Localize(Buffer positions, Partition partition, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return partition.with(positions);
        }
    }

    /** Gives each element of a column the value of its segment, or 0 if it is in none. It needs only the column's length. */
    record Spread(Buffer column, Partition.Ragged partition, Buffer values, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return List.of(column, partition.offsets(), values);
        }
    }

    /** Takes the elements of {@code source} at {@code indices}, or with {@code rows} its rows. */
    record Gather(Buffer source, Buffer indices, boolean rows, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return List.of(source, indices);
        }

        @Override
        public void size(Sizes sizes) {
            Shape from = sizes.of(source);
            sizes.set(
                    out, rows ? new Shape(sizes.length(indices), from.columns(), from.channels()) : sizes.of(indices));
        }

        /** How many words of 32 bits an element takes in a packed row. */
        public int words() {
            return Math.ceilDiv(out.width(), Integer.BYTES);
        }

        /** How many elements each index moves. */
        public int span(Sizes sizes) {
            return rows ? sizes.of(source).rowLength() : 1;
        }
    }

    /** Gathers of elements by the same indices, which leap far enough that a backend gains by doing them together. */
    record Gathers(List<Gather> columns) implements Step {
        @Override
        public List<Buffer> reads() {
            return Stream.concat(
                            columns.stream().map(Gather::source),
                            Stream.of(columns.getFirst().indices()))
                    .toList();
        }

        @Override
        public List<Buffer> writes() {
            return columns.stream().map(Gather::out).toList();
        }

        @Override
        public void size(Sizes sizes) {
            columns.forEach(column -> column.size(sizes));
        }

        /** The columns in groups that each fill a packed row of at most so many words. */
        public List<List<Gather>> inRows(int mostWords) {
            List<List<Gather>> rows = new ArrayList<>();
            int free = 0;
            for (Gather column : columns) {
                if (column.words() > free) {
                    rows.add(new ArrayList<>());
                    free = mostWords;
                }
                rows.getLast().add(column);
                free -= column.words();
            }
            return rows;
        }

        /** How many rows need packing: the indices suit every column, so they lie within the shortest. */
        public static int reach(List<Gather> columns, ToIntFunction<Buffer> length) {
            return columns.stream().map(Gather::source).mapToInt(length).min().orElseThrow();
        }
    }

    /** Takes one column of a matrix. */
    record Extract(Buffer matrix, int column, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return List.of(matrix);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.hasColumn(matrix, sizes.of(matrix), column);
            sizes.set(out, Shape.of(sizes.of(matrix).rows()));
        }
    }

    /** Swaps the rows and the columns of a matrix. The channels of a pixel stay together. */
    record Transpose(Buffer matrix, Buffer out) implements Work {
        public static Shape of(Shape shape) {
            return new Shape(shape.columns(), shape.rows(), shape.channels());
        }

        @Override
        public List<Buffer> reads() {
            return List.of(matrix);
        }

        @Override
        public void size(Sizes sizes) {
            sizes.set(out, of(sizes.of(matrix)));
        }
    }

    /** Copies {@code into}, with {@code values} at {@code indices}. Of equal indices the last wins.
     *
     * @param distinct whether it is known that no two indices are equal
     */
    record Scatter(Buffer into, Buffer values, Buffer indices, boolean distinct, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return List.of(into, values, indices);
        }
    }

    /**
     * Folds each segment of INT32, INT64 or FLOAT64 values. Min and max come only on integers. Each result is then narrowed or rounded to
     * the type of {@code out}, and a NaN becomes the canonical one.
     *
     * @param empty the bits of the fold of no values
     * @param order if the values are encoded keys, the {@link KeyOrder} flags with which each result is decoded first
     */
    record Scan(Buffer values, Reduction reduction, Form form, Partition partition, long empty, int order, Buffer out)
            implements Work {

        /** Which running results are kept. */
        public enum Form {
            INCLUSIVE,
            EXCLUSIVE,
            /** Only the last of each segment: a reduce. */
            TOTAL
        }

        @Override
        public List<Buffer> reads() {
            return partition.with(values);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.divides(partition, values, sizes);
            sizes.set(
                    out,
                    form == Form.TOTAL ? Shape.of(partition.count(sizes, sizes.length(values))) : sizes.of(values));
        }
    }

    /**
     * A caller's own stage, whose output has the shape of {@code like}.
     *
     * @param ownLengths whether each source's array has its own capacity, and not that of the output
     */
    record UserStage(List<Buffer> sources, Buffer like, boolean ownLengths, UserCode code, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return Stream.concat(Stream.of(like), sources.stream()).distinct().toList();
        }

        /** The length of the array that the method gets for a source or for the output. */
        public int arrayLength(Buffer buffer) {
            return (ownLengths ? buffer : out).capacity().length();
        }

        /** The method cannot tell where a source ends. Only one that ends where the output does may be shorter than its array. */
        @Override
        public void size(Sizes sizes) {
            for (Buffer source : sources) {
                if (!ownLengths || (arrayLength(source) == arrayLength(out) && sizes.length(like) < arrayLength(out))) {
                    Checks.sameLength(like.name(), sizes.length(like), source.name(), sizes.length(source));
                } else if (sizes.length(source) != arrayLength(source)) {
                    throw new IllegalArgumentException(
                            "%s needs all %d elements of %s, since its method cannot tell where they end, but there are %d"
                                    .formatted(out.call(), arrayLength(source), source.name(), sizes.length(source)));
                }
            }
            sizes.set(out, sizes.of(like));
        }
    }

    /** Tells where the segments of a column lie: in INT32 numbers, or in BOOLEAN heads. It needs only the column's length. */
    record Boundaries(Buffer column, Partition partition, Of kind, Buffer out) implements Work {
        public enum Of {
            STARTS,
            LENGTHS,
            /** The starts, and then the end of the last segment. */
            OFFSETS,
            /** For each element, whether it is the first of its segment. One that is in no segment is. */
            HEADS,
            /** For each element, the number of its segment, or -1 if it is in none. */
            NUMBERS,
            /** For each element, the position of its segment's last, or 0 if it is in none. */
            LASTS,
            /** The same, plus the position of the segment's first. The sum may need all 32 bits. */
            TWICE_MIDDLES,
            /** The offsets of the column's rows, whatever the partition. */
            ROW_OFFSETS
        }

        @Override
        public List<Buffer> reads() {
            return partition.with(column);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.divides(partition, column, sizes);
            int count = partition.count(sizes, sizes.length(column));
            Shape offsets =
                    partition instanceof Partition.Ragged ragged ? sizes.of(ragged.offsets()) : Shape.of(count + 1);
            sizes.set(
                    out,
                    switch (kind) {
                        case STARTS, LENGTHS -> Shape.of(count);
                        case OFFSETS -> offsets;
                        case HEADS, NUMBERS, LASTS, TWICE_MIDDLES -> sizes.of(column);
                        case ROW_OFFSETS -> Shape.of(sizes.of(column).rows() + 1);
                    });
        }
    }

    /**
     * For each INT32 or INT64 query, the first position in its range of an ascending column whose key is not below it, or
     * with {@code upper} is above it.
     */
    record Search(Buffer queries, Buffer sorted, Buffer from, Buffer to, boolean upper, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return List.of(queries, sorted, from, to);
        }

        @Override
        public void size(Sizes sizes) {
            Checks.covers(out.call(), from, queries, sizes);
            sizes.set(out, sizes.of(queries));
        }
    }

    /**
     * A step that takes a few elements from each segment of a sort's result. If the sort is {@linkplain Fusion fused} into it, it
     * finds them without sorting.
     */
    sealed interface Pick extends Work {
        Buffer sorted();

        Partition partition();
    }

    /**
     * Takes the first {@code k} INT32 positions of each segment of an argsort, or all of a shorter segment.
     *
     * @param kept how they divide. If that is by offsets, the backend records how many there are.
     */
    record Top(Buffer sorted, Partition partition, int k, Partition kept, Buffer out) implements Pick {
        @Override
        public List<Buffer> reads() {
            return Stream.concat(partition.with(sorted).stream(), kept.with(sorted).stream())
                    .distinct()
                    .toList();
        }

        @Override
        public void size(Sizes sizes) {
            if (!(kept instanceof Partition.Ragged)) {
                int length = sizes.length(sorted);
                sizes.set(out, Shape.of(partition.count(sizes, length) * Math.min(k, partition.longest(length))));
            }
        }
    }

    /**
     * Takes {@code count} neighbouring elements of 32 or 64 bits from each sorted segment, into a row of a matrix if they are two.
     * A place outside the segment gives the nearest element, and an empty segment gives zeros.
     *
     * @param places where they start in each segment, or in all of them
     * @param count 1 or 2
     */
    record Select(Buffer sorted, Partition partition, Buffer places, int count, Buffer out) implements Pick {
        public static Shape shape(int segments, int count) {
            return count == 1 ? Shape.of(segments) : Shape.of(segments, count);
        }

        @Override
        public List<Buffer> reads() {
            return Stream.concat(partition.with(sorted).stream(), Stream.of(places))
                    .toList();
        }

        @Override
        public void size(Sizes sizes) {
            sizes.set(out, shape(partition.count(sizes, sizes.length(sorted)), count));
        }
    }

    /**
     * Lists the positions of the true flags. The backend records how many there are.
     *
     * @param asOffsets whether the list always starts with 0, and ends with the length
     */
    record Where(Buffer flags, boolean asOffsets, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return List.of(flags);
        }

        @Override
        public void size(Sizes sizes) {}
    }

    /**
     * Picks one rank from the window round each element, of any type but BOOLEAN.
     *
     * @param runs the window's {@link Stencil#runs}, for a backend that needs them on its device
     */
    record WindowFilter(Buffer image, WindowSpec window, Buffer runs, Buffer out) implements Work {
        @Override
        public List<Buffer> reads() {
            return List.of(image, runs);
        }
    }

    /**
     * For each element, takes two neighbours in the sorted order of a range of 32- or 64-bit values, into a row of a matrix. The greatest is its own neighbour.
     *
     * @param from the first position of each range, which is at most {@code before} less than the element's own, and never decreases
     * @param last its last position, which is at most {@code after} more, and never decreases
     * @param places how many values of the range come before the first neighbour
     */
    record RangeSelect(Buffer values, Buffer from, Buffer last, Buffer places, int before, int after, Buffer out)
            implements Work {
        @Override
        public List<Buffer> reads() {
            return List.of(values, from, last, places);
        }

        @Override
        public void size(Sizes sizes) {
            sizes.set(out, Shape.of(sizes.length(values), 2));
        }

        /** The window that holds every range. It reaches no farther than a column of the values' capacity could. */
        public Stencil stencil() {
            int length = values.capacity().length();
            return Stencil.line(Math.min(before, length), Math.min(after, length));
        }
    }
}
