package io.winnow.internal.plan;

import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.Operator.AT_LEAST;
import static io.winnow.Operator.AT_MOST;
import static io.winnow.Operator.DIVIDED_BY;
import static io.winnow.Operator.EQUAL;
import static io.winnow.Operator.GREATER;
import static io.winnow.Operator.LESS;
import static io.winnow.Operator.MAX;
import static io.winnow.Operator.MIN;
import static io.winnow.Operator.MINUS;
import static io.winnow.Operator.PLUS;
import static io.winnow.Operator.TIMES;
import static io.winnow.internal.plan.QuantilePosition.TOLERANCE;

import io.winnow.Column;
import io.winnow.Direction;
import io.winnow.Operator;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;

/** Lowers quantiles. A formula rounds after each operator, so all backends agree. */
public record Quantiles(
        Elementwise elements,
        SegmentPlanner segments,
        MovePlanner moves,
        SortPlanner sorts,
        ScanPlanner scans,
        Selector selector,
        Broadcasts broadcasts) {
    /** A double at least this large has no fraction. */
    private static final double WHOLE = 0x1p52;

    /** Each segment in order, where it starts, and how many of its values are neither null nor NaN. Those come first. */
    public record Sorted(Buffer values, Buffer starts, Buffer counts) {}

    public Sorted sort(Value given, Options options) {
        Value values = segments.skipUnused(given, options);
        Partition partition = segments.divide(values.data(), options);
        return new Sorted(
                sorts.sort(new Value(nullsLast(values)), options).data(),
                segments.starts(values.data(), partition),
                counts(values, partition));
    }

    public Value quantile(Value given, double q, Options options) {
        Value values = segments.skipUnused(given, options);
        Buffer counts = counts(values, segments.divide(values.data(), options));
        return interpolate(
                counts,
                List.of(QuantilePosition.of(options.method(), q)),
                places -> neighbours(nullsLast(values), places, options));
    }

    /** A matrix with a row for each segment and a column for each quantile. They share one sort and one formula, however many they are. */
    public Value quantiles(Value values, double[] at, Options options) {
        if (at.length == 0) {
            throw new IllegalArgumentException("at needs at least one quantile, but has none");
        }
        List<QuantilePosition> rules = DoubleStream.of(at)
                .mapToObj(q -> QuantilePosition.of(options.method(), q))
                .toList();
        Sorted sorted = sort(values, options);
        Buffer columns = elements.constants().range(at.length);
        Buffer counts = broadcasts.outer(sorted.counts, columns);
        Buffer starts = broadcasts.outer(sorted.starts, columns);
        Buffer last = elements.apply(counts, MINUS, 1);
        UnaryOperator<Buffer> valueAt = places -> moves.moveWhere(
                elements.apply(counts, GREATER, 0),
                sorted.values,
                elements.apply(starts, PLUS, elements.apply(places, MIN, last)));
        return interpolate(
                counts,
                rules,
                places -> List.of(valueAt.apply(places), valueAt.apply(elements.apply(places, PLUS, 1))));
    }

    /**
     * The quantile for each count of values.
     *
     * @param rules one for all the counts, or one for each of their columns
     * @param neighbours gives the sorted values at some places, and those after them
     */
    Value interpolate(Buffer counts, List<QuantilePosition> rules, Function<Buffer, List<Buffer>> neighbours) {
        Buffer n = elements.convert(counts, FLOAT64);
        Buffer scaled = scaledPosition(n, rules);
        Buffer below = floor(apply(scaled, DIVIDED_BY, rules, QuantilePosition::unit));
        Buffer share = apply(
                apply(scaled, MINUS, apply(below, TIMES, rules, QuantilePosition::unit)),
                DIVIDED_BY,
                rules,
                QuantilePosition::unit);
        List<Buffer> both = neighbours.apply(elements.convert(below, INT32));
        Buffer low = elements.convert(both.getFirst(), FLOAT64);
        Buffer high = elements.convert(both.getLast(), FLOAT64);
        return elements.nullUnless(elements.apply(counts, GREATER, 0), elements.canonical(between(low, high, share)));
    }

    /** The value at each place, and the next. One step selects both, unless no column could hold two for every segment. */
    private List<Buffer> neighbours(Buffer values, Buffer places, Options options) {
        if (places.capacity().length() > Shape.MAX_LENGTH / 2) {
            return List.of(
                    selector.select(values, places, 1, options),
                    selector.select(values, elements.apply(places, PLUS, 1), 1, options));
        }
        Value both = new Value(selector.select(values, places, 2, options));
        return List.of(moves.column(both, 0).data(), moves.column(both, 1).data());
    }

    /** Nulls become what sorts last, and so join the NaNs past the values that count. */
    Buffer nullsLast(Value values) {
        return elements.orElse(values, Selector.sortsLast(values.data().type(), Direction.ASCENDING));
    }

    private Buffer counts(Value values, Partition partition) {
        return counted(values)
                .map(flags -> scans.count(flags, partition))
                .orElseGet(() -> segments.lengths(values.data(), partition));
    }

    /** True for each value that is neither null nor NaN, unless they all are such. */
    Optional<Buffer> counted(Value values) {
        if (values.data().type().isFloating()) {
            Buffer numbers = nullsLast(values);
            return Optional.of(elements.apply(numbers, EQUAL, numbers));
        }
        return Optional.ofNullable(values.valid());
    }

    /** The steps of {@link QuantilePosition#among}, as far as the position times its unit. */
    private Buffer scaledPosition(Buffer n, List<QuantilePosition> rules) {
        QuantilePosition any = rules.getFirst();
        Buffer rough =
                apply(apply(apply(n, TIMES, any.times()), PLUS, any.more()), TIMES, rules, QuantilePosition::numerator);
        Buffer product = rules.stream().allMatch(QuantilePosition::isExact) ? rough : wholeIfClose(rough);
        Buffer plain = apply(product, DIVIDED_BY, rules, QuantilePosition::denominator);
        Buffer rounded = switch (any.method()) {
            case R1, HIGHER -> apply(ceiling(plain), TIMES, rules, QuantilePosition::denominator);
            case LOWER -> apply(floor(plain), TIMES, rules, QuantilePosition::denominator);
            case NEAREST -> apply(nearestWhole(plain), TIMES, rules, QuantilePosition::denominator);
            case MIDPOINT ->
                apply(apply(ceiling(plain), PLUS, floor(plain)), TIMES, rules, rule -> rule.denominator() / 2);
            case R2 ->
                apply(
                        apply(apply(ceiling(plain), PLUS, floor(plain)), PLUS, 1),
                        TIMES,
                        rules,
                        rule -> rule.denominator() / 2);
            case R3 -> apply(nearestWhole(apply(plain, DIVIDED_BY, 2)), TIMES, rules, rule -> rule.denominator() * 2);
            case R4, R5, R6, R7, R8, R9 -> product;
        };
        Buffer last = apply(apply(n, MINUS, 1), TIMES, rules, QuantilePosition::unit);
        return apply(apply(apply(rounded, MINUS, rules, rule -> rule.less() * rule.denominator()), MIN, last), MAX, 0);
    }

    private Buffer wholeIfClose(Buffer x) {
        Buffer whole = nearestWhole(x);
        Buffer close = elements.and(
                apply(whole, AT_LEAST, apply(x, TIMES, 1 - TOLERANCE)),
                apply(whole, AT_MOST, apply(x, TIMES, 1 + TOLERANCE)));
        return elements.choose(close, whole, x);
    }

    /** Of numbers that are not negative. Halfway goes to the even one. */
    private Buffer nearestWhole(Buffer x) {
        return apply(apply(x, PLUS, WHOLE), MINUS, WHOLE);
    }

    private Buffer floor(Buffer x) {
        return elements.steps()
                .add(FLOAT64, x.capacity(), List.of(), out -> new Term.Unary(x, Term.Unary.Function.FLOOR, out));
    }

    private Buffer ceiling(Buffer x) {
        Buffer whole = floor(x);
        return elements.choose(apply(x, GREATER, whole), apply(whole, PLUS, 1), whole);
    }

    /** It steps from the nearer value, as NumPy does. Where the gap is infinite only weighing the two is right. */
    private Buffer between(Buffer low, Buffer high, Buffer share) {
        Buffer gap = apply(high, MINUS, low);
        Buffer rest = apply(apply(share, TIMES, -1), PLUS, 1);
        Buffer stepped = elements.choose(
                apply(share, LESS, 0.5),
                apply(low, PLUS, apply(gap, TIMES, share)),
                apply(high, MINUS, apply(gap, TIMES, rest)));
        Buffer weighed = apply(apply(low, TIMES, rest), PLUS, apply(high, TIMES, share));
        Buffer inside = elements.choose(apply(gap, LESS, Double.POSITIVE_INFINITY), stepped, weighed);
        return elements.choose(apply(share, EQUAL, 0), low, inside);
    }

    /** One step on doubles. It leaves a NaN as the backend made it, since only the last result's bits are seen. */
    private Buffer apply(Buffer left, Operator operator, Buffer right) {
        return elements.combine(left, operator, right, List.of());
    }

    /** Each column meets a number that follows from its own rule. */
    private Buffer apply(
            Buffer left, Operator operator, List<QuantilePosition> rules, ToDoubleFunction<QuantilePosition> right) {
        double[] numbers = rules.stream().mapToDouble(right).toArray();
        return numbers.length == 1
                ? apply(left, operator, numbers[0])
                : apply(
                        left,
                        operator,
                        broadcasts.downColumns(elements.constants().of("the quantiles", Column.of(numbers)), left));
    }

    /** Most methods add 0 and multiply by 1 somewhere, which needs no step. */
    private Buffer apply(Buffer left, Operator operator, double right) {
        boolean changesNothing = switch (operator) {
            case PLUS, MINUS -> right == 0;
            case TIMES, DIVIDED_BY -> right == 1;
            default -> false;
        };
        return changesNothing ? left : apply(left, operator, elements.operand(FLOAT64, right));
    }
}
