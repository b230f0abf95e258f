package io.winnow.internal.plan;

import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.Operator.EQUAL;
import static io.winnow.Operator.GREATER;

import io.winnow.Direction;
import io.winnow.QuantileMethod;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Quantile;
import io.winnow.internal.step.QuantilePosition;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Lowers quantiles. */
public record Quantiles(
        ProgramBuilder steps,
        Elementwise elements,
        SegmentPlanner segments,
        MovePlanner moves,
        SortPlanner sorts,
        ScanPlanner scans,
        Selector selector,
        Broadcasts broadcasts) {
    /** Each segment in order, where it starts, and how many of its values are neither null nor NaN. Those come first. */
    public record Sorted(Buffer values, Buffer starts, Buffer counts) {}

    public Sorted sort(Value given, Options options) {
        Sorted wide = sortWidened(given, options);
        return new Sorted(elements.cast(wide.values, given.data().type()), wide.starts, wide.counts);
    }

    private Sorted sortWidened(Value given, Options options) {
        return new Sorted(
                sorts.sortWidened(nullsLast(segments.skipUnused(given, options)), options),
                segments.starts(given.data(), segments.divide(given.data(), options)),
                counts(given, options));
    }

    public Value quantile(Value given, double q, Options options) {
        Buffer counts = counts(given, options);
        // No column could hold two neighbours for each of so many segments.
        if (counts.capacity().length() > Shape.MAX_LENGTH / 2) {
            return moves.column(quantiles(given, new double[] {q}, options), 0);
        }
        Buffer values = nullsLast(segments.skipUnused(given, options));
        return interpolate(counts, q, options.method(), places -> selector.select(values, places, 2, options));
    }

    /** A matrix with a row for each segment and a column for each quantile. They share one sort and one step, however many they are. */
    public Value quantiles(Value values, double[] at, Options options) {
        if (at.length == 0) {
            throw new IllegalArgumentException("at needs at least one quantile, but has none");
        }
        Quantile.Wanted wanted = wanted(options.method(), at);
        Sorted sorted = sortWidened(values, options);
        Buffer counts = broadcasts.outer(sorted.counts, elements.constants().range(at.length));
        return new Value(
                steps.add(
                        FLOAT64,
                        counts.capacity(),
                        List.of(),
                        out -> new Quantile.Interpolate(sorted.counts, wanted, sorted.values, sorted.starts, out)),
                elements.apply(counts, GREATER, 0));
    }

    /**
     * One quantile for each count of values, or a null where that is 0.
     *
     * @param neighbours gives a row for each place, with the sorted value at it and the one after it
     */
    Value interpolate(Buffer counts, double q, QuantileMethod method, UnaryOperator<Buffer> neighbours) {
        Quantile.Wanted wanted = wanted(method, q);
        Buffer values = neighbours.apply(
                steps.add(INT32, counts.capacity(), List.of(), out -> new Quantile.Places(counts, wanted, out)));
        return new Value(
                steps.add(
                        FLOAT64,
                        counts.capacity(),
                        List.of(),
                        out -> new Quantile.Interpolate(counts, wanted, values, null, out)),
                elements.apply(counts, GREATER, 0));
    }

    private Quantile.Wanted wanted(QuantileMethod method, double... at) {
        List<QuantilePosition> positions = DoubleStream.of(at)
                .mapToObj(q -> QuantilePosition.of(method, q))
                .toList();
        return new Quantile.Wanted(
                positions,
                elements.constants()
                        .doubles(
                                "the quantiles",
                                positions.stream()
                                        .flatMap(position -> Stream.of(position.numerator(), position.denominator()))
                                        .toList()));
    }

    /** Nulls become what sorts last, and so join the NaNs past the values that count. */
    Buffer nullsLast(Value values) {
        return elements.orElse(values, Selector.sortsLast(values.data().type(), Direction.ASCENDING));
    }

    private Buffer counts(Value values, Options options) {
        return counted(values)
                .map(flags -> scans.count(flags, values.data(), options))
                .orElseGet(() -> segments.counts(values.data(), options));
    }

    /** True for each value that is neither null nor NaN, unless they all are such. */
    Optional<Buffer> counted(Value values) {
        if (values.data().type().isFloating()) {
            Buffer numbers = nullsLast(values);
            return Optional.of(elements.apply(numbers, EQUAL, numbers));
        }
        return Optional.ofNullable(values.valid());
    }
}
