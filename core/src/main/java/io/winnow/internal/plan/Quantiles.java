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

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Operator;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import java.util.List;

/** Lowers quantiles. A formula rounds after each operator, so all backends agree. */
public record Quantiles(
        Elementwise elements,
        SegmentPlanner segments,
        MovePlanner moves,
        SortPlanner sorts,
        ScanPlanner scans,
        Selector selector) {
    /** A double at least this large has no fraction. */
    private static final double WHOLE = 0x1p52;

    /** Each segment in order, where it starts, and how many of its values are neither null nor NaN. Those come first. */
    public record Sorted(Buffer values, Buffer starts, Buffer counts) {}

    public Sorted sort(Value values, Options options) {
        Partition partition = segments.divide(values.data(), options);
        return new Sorted(
                sorts.sort(new Value(nullsLast(values)), options).data(),
                segments.starts(values.data(), partition),
                counts(values, partition));
    }

    public Value quantile(Value values, double q, Options options) {
        QuantilePosition rule = QuantilePosition.of(options.method(), q);
        Buffer counts = counts(values, segments.divide(values.data(), options));
        Buffer scaled = scaledPosition(elements.convert(counts, FLOAT64), rule);
        Buffer below = floor(apply(scaled, DIVIDED_BY, rule.unit()));
        Buffer share = apply(apply(scaled, MINUS, apply(below, TIMES, rule.unit())), DIVIDED_BY, rule.unit());
        List<Buffer> neighbours = neighbours(nullsLast(values), elements.convert(below, INT32), options);
        Buffer low = elements.convert(neighbours.getFirst(), FLOAT64);
        Buffer high = elements.convert(neighbours.getLast(), FLOAT64);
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
    private Buffer nullsLast(Value values) {
        return elements.orElse(values, Selector.sortsLast(values.data().type(), Direction.ASCENDING));
    }

    private Buffer counts(Value values, Partition partition) {
        Buffer data = values.data();
        if (data.type().isFloating()) {
            Buffer numbers = nullsLast(values);
            return scans.count(elements.apply(numbers, EQUAL, numbers), partition);
        }
        return values.valid() != null ? scans.count(values.valid(), partition) : segments.lengths(data, partition);
    }

    /** The steps of {@link QuantilePosition#among}, as far as the position times its unit. */
    private Buffer scaledPosition(Buffer n, QuantilePosition rule) {
        double denominator = rule.denominator();
        Buffer rough = apply(apply(apply(n, TIMES, rule.times()), PLUS, rule.more()), TIMES, rule.numerator());
        Buffer product = rule.isExact() ? rough : wholeIfClose(rough);
        Buffer plain = apply(product, DIVIDED_BY, denominator);
        Buffer rounded = switch (rule.method()) {
            case R1 -> apply(ceiling(plain), TIMES, denominator);
            case R2 -> apply(apply(apply(ceiling(plain), PLUS, floor(plain)), PLUS, 1), TIMES, denominator / 2);
            case R3 -> apply(nearestWhole(apply(plain, DIVIDED_BY, 2)), TIMES, denominator * 2);
            case R4, R5, R6, R7, R8, R9 -> product;
        };
        Buffer last = apply(apply(n, MINUS, 1), TIMES, rule.unit());
        return apply(apply(apply(rounded, MINUS, rule.less() * denominator), MIN, last), MAX, 0);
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

    /** Of numbers that are not negative. */
    private Buffer floor(Buffer x) {
        return elements.convert(elements.convert(x, ColumnType.INT64), FLOAT64);
    }

    /** Of numbers that are not negative. */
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
