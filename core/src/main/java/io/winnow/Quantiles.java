package io.winnow;

import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.Operator.EQUAL;
import static io.winnow.Operator.GREATER;
import static io.winnow.Operator.LESS;
import static io.winnow.Operator.MAX;
import static io.winnow.Operator.MIN;
import static io.winnow.Operator.MINUS;
import static io.winnow.Operator.PLUS;
import static io.winnow.Operator.TIMES;

import io.winnow.spi.Buffer;
import io.winnow.spi.Elements;
import java.util.function.UnaryOperator;

/** Lowers quantiles. Each operator is a step of its own, so no device fuses two, and all backends round alike. */
record Quantiles(Elementwise elements, Divider divider, Mover mover, Sorter sorter, Folder folder) {
    /** A double at least this large has no fraction. */
    private static final double WHOLE = 0x1p52;

    Value quantile(Value values, double q, Options options) {
        if (!(q >= 0 && q <= 1)) {
            throw new IllegalArgumentException("the quantile " + q + " must be from 0 to 1");
        }
        Division division = divider.divide(values.data(), options);
        Buffer counts = counts(values, division);
        Buffer any = elements.apply(counts, GREATER, 0);
        Buffer n = elements.convert(counts, FLOAT64);
        Buffer position = elements.apply(
                elements.apply(position(n, q, options.method()), MIN, elements.apply(n, MINUS, 1)), MAX, 0);
        // Nulls become what sorts last, and so join the NaNs past the values that count.
        Buffer sorted = sorter.sort(
                        new Value(elements.orElse(values, greatest(values.data().type()))), options)
                .data();
        UnaryOperator<Buffer> at = place -> elements.convert(
                mover.moveWhere(
                        any, sorted, elements.apply(divider.starts(division), PLUS, elements.convert(place, INT32))),
                FLOAT64);
        Buffer below = floor(position);
        return elements.nullUnless(
                any, between(at.apply(below), at.apply(ceiling(position)), elements.apply(position, MINUS, below)));
    }

    /** For each segment, how many values are neither null nor NaN. */
    private Buffer counts(Value values, Division division) {
        Buffer data = values.data();
        if (data.type().isFloating()) {
            Buffer numbers = elements.orElse(values, greatest(data.type()));
            return folder.count(elements.apply(numbers, EQUAL, numbers), division);
        }
        return values.valid() != null ? folder.count(values.valid(), division) : divider.lengths(division);
    }

    /** The bits of the value that sorts last. For floats they are a NaN. */
    private static long greatest(ColumnType type) {
        return -1L >>> (Long.SIZE - Elements.valueBits(type) + (type.isSigned() ? 1 : 0));
    }

    /** Counted from 0, and not yet kept within the values. */
    private Buffer position(Buffer n, double q, QuantileMethod method) {
        return switch (method) {
            case R1 -> ceiling(linear(n, 0, q, -1));
            case R2 ->
                elements.apply(
                        elements.apply(position(n, q, QuantileMethod.R1), PLUS, floor(linear(n, 0, q, 0))), TIMES, 0.5);
            case R3 -> elements.apply(linear(n, 0, q, WHOLE), MINUS, WHOLE + 1);
            case R4 -> linear(n, 0, q, -1);
            case R5 -> linear(n, 0, q, -0.5);
            case R6 -> linear(n, 1, q, -1);
            case R7 -> linear(n, -1, q, 0);
            case R8 -> linear(n, 1.0 / 3, q, -2.0 / 3);
            case R9 -> linear(n, 0.25, q, -0.625);
        };
    }

    /** {@code (n + more) * q + shift}. */
    private Buffer linear(Buffer n, double more, double q, double shift) {
        return elements.apply(elements.apply(elements.apply(n, PLUS, more), TIMES, q), PLUS, shift);
    }

    /** Of numbers that are not negative. */
    private Buffer floor(Buffer x) {
        return elements.convert(elements.convert(x, ColumnType.INT64), FLOAT64);
    }

    /** Of numbers from -1 up. */
    private Buffer ceiling(Buffer x) {
        Buffer whole = floor(x);
        return elements.choose(elements.apply(x, GREATER, whole), elements.apply(whole, PLUS, 1), whole);
    }

    /** Stepping up from the lower value rounds best, but where the gap is infinite only weighing the two is right. */
    private Buffer between(Buffer low, Buffer high, Buffer share) {
        Buffer gap = elements.apply(high, MINUS, low);
        Buffer stepped = elements.apply(low, PLUS, elements.apply(gap, TIMES, share));
        Buffer rest = elements.apply(elements.apply(share, TIMES, -1), PLUS, 1);
        Buffer weighed = elements.apply(elements.apply(low, TIMES, rest), PLUS, elements.apply(high, TIMES, share));
        Buffer inside = elements.choose(elements.apply(gap, LESS, Double.POSITIVE_INFINITY), stepped, weighed);
        return elements.choose(elements.apply(share, EQUAL, 0), low, inside);
    }
}
