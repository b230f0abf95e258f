package io.winnow;

import static io.winnow.ColumnType.UINT64;

import io.winnow.internal.keys.QuantileMath;
import io.winnow.internal.step.QuantilePosition;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The values of each segment in order, without nulls and NaN, as a {@link QuantileReader} gives them. */
public final class SortedSegments {
    /** Up to this magnitude a double holds every integer. */
    private static final double EXACT = 0x1p53;

    private static final BigDecimal HALF = new BigDecimal("0.5");

    private final Column values;
    private final Column starts;
    private final Column counts;
    private final QuantileMethod method;

    /** A quantile lies a share of the way from the value at one index to that at another, which may be the same. */
    private record Between(int low, int high, double share) {}

    SortedSegments(Column values, Column starts, Column counts, QuantileMethod method) {
        this.values = values;
        this.starts = starts;
        this.counts = counts;
        this.method = method;
    }

    /** A new {@code FLOAT64} column on the heap with each segment's quantile, or null where a segment has no values. */
    public Column quantile(double q) {
        QuantilePosition position = QuantilePosition.of(method, q);
        double[] results = new double[counts.length()];
        for (int segment = 0; segment < results.length; segment++) {
            results[segment] = isEmpty(segment) ? Double.NaN : interpolate(locate(segment, position));
        }
        return withNulls(Column.of(results));
    }

    /**
     * As {@link #quantile}, but it never rounds an element. Doubles skip integers past 2^53, so quantiles among such
     * values come in the values' own type, and one that falls between two integers there takes the nearer.
     *
     * @throws ArithmeticException if no type suits all segments, since one needs all 64 bits and another a fraction
     */
    public Column exactQuantile(double q) {
        Column doubles = quantile(q);
        QuantilePosition position = QuantilePosition.of(method, q);
        if (values.type().isFloating() || all(segment -> isSmall(locate(segment, position)))) {
            return doubles;
        }
        if (all(segment -> suitsAnInteger(exact(locate(segment, position))))) {
            long[] integers = new long[counts.length()];
            occupied()
                    .forEach(segment -> integers[segment] = exact(locate(segment, position))
                            .setScale(0, RoundingMode.HALF_EVEN)
                            .longValue());
            return withNulls(Column.of(integers).as(values.type()));
        }
        for (int segment : occupied().toArray()) {
            Between place = locate(segment, position);
            double nearest = exact(place).doubleValue();
            if (new BigDecimal(nearest).compareTo(integer(place.low)) < 0
                    || new BigDecimal(nearest).compareTo(integer(place.high)) > 0) {
                throw new ArithmeticException(
                        "one quantile at %s is %s, which no double holds, and another is a fraction, which no integer does: use the method R1, which gives only elements"
                                .formatted(q, exact(place).stripTrailingZeros().toPlainString()));
            }
            doubles.setDouble(segment, nearest);
        }
        return doubles;
    }

    /**
     * As {@link #quantile}, for integers that count something indivisible, such as days. It gives the nearest integer in the values' own type,
     * and the lesser of two that are as near.
     *
     * @throws IllegalArgumentException if the values are floats
     */
    public Column wholeQuantile(double q) {
        if (values.type().isFloating()) {
            throw new IllegalArgumentException("a whole quantile needs integers, but the values are " + values.type());
        }
        QuantilePosition position = QuantilePosition.of(method, q);
        Column results = Column.of(new long[counts.length()]);
        occupied()
                .forEach(segment -> results.setLong(
                        segment,
                        exact(locate(segment, position))
                                .subtract(HALF)
                                .setScale(0, RoundingMode.CEILING)
                                .longValue()));
        return withNulls(
                values.type().byteSize() == Long.BYTES
                        ? results.as(values.type())
                        : Winnow.compute(results, wide -> wide.cast(values.type()), Backend.CPU));
    }

    private Between locate(int segment, QuantilePosition position) {
        QuantilePosition.Place place = position.among((int) counts.bits(segment));
        int low = (int) starts.bits(segment) + place.below();
        return new Between(low, place.share() > 0 ? low + 1 : low, place.share());
    }

    private double interpolate(Between place) {
        double result = QuantileMath.between(values.getDouble(place.low), values.getDouble(place.high), place.share, 0);
        return Double.isNaN(result) ? Double.NaN : result;
    }

    private boolean isSmall(Between place) {
        return Math.abs(values.getDouble(place.low)) < EXACT && Math.abs(values.getDouble(place.high)) < EXACT;
    }

    /** Past 2^53 the nearest integer is at least as good as the nearest double. */
    private static boolean suitsAnInteger(BigDecimal number) {
        return Math.abs(number.doubleValue()) >= EXACT
                || number.stripTrailingZeros().scale() <= 0;
    }

    private BigDecimal exact(Between place) {
        BigDecimal low = integer(place.low);
        return low.add(integer(place.high).subtract(low).multiply(BigDecimal.valueOf(place.share)));
    }

    private BigDecimal integer(int index) {
        long bits = values.getLong(index);
        return new BigDecimal(values.type() == UINT64 ? Long.toUnsignedString(bits) : Long.toString(bits));
    }

    private boolean isEmpty(int segment) {
        return counts.bits(segment) == 0;
    }

    private IntStream occupied() {
        return IntStream.range(0, counts.length()).filter(segment -> !isEmpty(segment));
    }

    private boolean all(IntPredicate ofSegment) {
        return occupied().allMatch(ofSegment);
    }

    private Column withNulls(Column results) {
        results.makeNullable();
        IntStream.range(0, counts.length()).filter(this::isEmpty).forEach(results::setNull);
        return results;
    }
}
