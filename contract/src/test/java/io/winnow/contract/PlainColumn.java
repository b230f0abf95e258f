package io.winnow.contract;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.UINT64;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Operator;
import io.winnow.Reduction;
import io.winnow.internal.step.Step;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A column as a list, with each operation written in plain Java, to compare whole flows with.
 *
 * @param values Doubles for a floating type and otherwise Longs, and null for a null
 */
record PlainColumn(ColumnType type, List<Number> values) {

    static PlainColumn of(Column column) {
        List<Number> values = new ArrayList<>();
        for (int i = 0; i < column.length(); i++) {
            values.add(column.isNull(i) ? null : elementOf(column, i));
        }
        return new PlainColumn(column.type(), values);
    }

    private static Number elementOf(Column column, int index) {
        if (column.type().isFloating()) {
            return column.getDouble(index);
        }
        return column.type() == BOOLEAN ? (column.getBoolean(index) ? 1L : 0L) : column.getLong(index);
    }

    PlainColumn map(ColumnType to, UnaryOperator<Number> function) {
        return new PlainColumn(to, values.stream().map(function).toList());
    }

    PlainColumn apply(Operator operator, IntFunction<Number> other) {
        List<Number> results = IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i) == null || other.apply(i) == null
                        ? besideANull(operator, values.get(i) == null ? other.apply(i) : values.get(i))
                        : apply(type, values.get(i), operator, other.apply(i)))
                .toList();
        return new PlainColumn(
                EnumSet.range(Operator.LESS, Operator.GREATER).contains(operator) ? BOOLEAN : type, results);
    }

    private Number besideANull(Operator operator, Number known) {
        boolean settles = type == BOOLEAN
                && (operator == Operator.AND || operator == Operator.OR)
                && flag(operator == Operator.OR).equals(known);
        return settles ? known : null;
    }

    static boolean takes(Operator operator, ColumnType type) {
        return switch (operator) {
            case PLUS, MINUS, TIMES, DIVIDED_BY, MOD -> type != BOOLEAN;
            case AND, OR, XOR -> !type.isFloating();
            case SHIFT_LEFT, SHIFT_RIGHT -> !type.isFloating() && type != BOOLEAN;
            default -> true;
        };
    }

    /** The functions of one number, by the names of their methods. */
    PlainColumn function(String name) {
        PlainColumn source = name.equals("sqrt") && !type.isFloating() ? cast(ColumnType.FLOAT64) : this;
        ColumnType to = source.type;
        return source.map(
                to,
                value -> value == null
                        ? null
                        : switch (name) {
                            case "negate" -> fit(to, -value.doubleValue(), -value.longValue());
                            case "abs" ->
                                fit(
                                        to,
                                        Math.abs(value.doubleValue()),
                                        to.isSigned() ? Math.abs(value.longValue()) : value.longValue());
                            case "floor" -> fit(to, Math.floor(value.doubleValue()), value.longValue());
                            case "ceil" -> fit(to, Math.ceil(value.doubleValue()), value.longValue());
                            case "sqrt" -> fit(to, Math.sqrt(value.doubleValue()), 0);
                            default -> to == BOOLEAN ? flag(value.longValue() == 0) : fit(to, 0, ~value.longValue());
                        });
    }

    /** As NumPy defines it. */
    private static double mod(double x, double y) {
        double rest = x % y;
        if (rest == 0) {
            return Math.copySign(0, y);
        }
        return (rest < 0) != (y < 0) ? rest + y : rest;
    }

    private static Number apply(ColumnType type, Number a, Operator operator, Number b) {
        double x = a.doubleValue();
        double y = b.doubleValue();
        int order = ascending(type).compare(a, b);
        boolean less = type.isFloating() ? x < y : order < 0;
        boolean equal = type.isFloating() ? x == y : order == 0;
        boolean greater = type.isFloating() ? x > y : order > 0;
        long m = a.longValue();
        long n = b.longValue();
        return switch (operator) {
            case PLUS -> fit(type, x + y, m + n);
            case MINUS -> fit(type, x - y, m - n);
            case TIMES -> fit(type, x * y, m * n);
            case DIVIDED_BY ->
                fit(type, x / y, type.isFloating() ? 0 : type == UINT64 ? Long.divideUnsigned(m, n) : m / n);
            case MIN -> order <= 0 ? a : b;
            case MAX -> order <= 0 ? b : a;
            case LESS -> flag(less);
            case AT_MOST -> flag(less || equal);
            case EQUAL -> flag(equal);
            case NOT_EQUAL -> flag(!equal);
            case AT_LEAST -> flag(greater || equal);
            case GREATER -> flag(greater);
            case MOD ->
                fit(
                        type,
                        mod(x, y),
                        type.isFloating() ? 0 : type == UINT64 ? Long.remainderUnsigned(m, n) : Math.floorMod(m, n));
            case AND -> m & n;
            case OR -> m | n;
            case XOR -> m ^ n;
            case SHIFT_LEFT -> fit(type, 0, n >= 0 && n < Long.SIZE ? m << n : 0);
            case SHIFT_RIGHT -> {
                long allOut = type.isSigned() ? m >> 63 : 0;
                yield n < 0 || n >= Long.SIZE ? allOut : type.isSigned() ? m >> n : m >>> n;
            }
        };
    }

    static Number flag(boolean holds) {
        return holds ? 1L : 0L;
    }

    /** Rounds the first number to a floating type, or wraps the second to an integer type. */
    static Number fit(ColumnType type, double real, long whole) {
        if (type.isFloating()) {
            return type == FLOAT32 ? (double) (float) real : real;
        }
        int spare = Long.SIZE - Byte.SIZE * type.byteSize();
        return type.isSigned() ? whole << spare >> spare : whole << spare >>> spare;
    }

    static Comparator<Number> ascending(ColumnType type) {
        if (type.isFloating()) {
            return Comparator.comparingDouble(Number::doubleValue);
        }
        return Comparator.comparing(Number::longValue, type == UINT64 ? Long::compareUnsigned : Long::compare);
    }

    PlainColumn cast(ColumnType to) {
        return map(to, value -> value == null ? null : cast(value, to));
    }

    private Number cast(Number value, ColumnType to) {
        double real = type == UINT64
                ? new BigInteger(Long.toUnsignedString(value.longValue())).doubleValue()
                : value.doubleValue();
        if (to == BOOLEAN) {
            return flag(real != 0);
        } else if (!type.isFloating() || to.isFloating() || Double.isNaN(real)) {
            return fit(to, real, value.longValue());
        }
        BigInteger limit = BigInteger.TWO.pow(Byte.SIZE * to.byteSize() - (to.isSigned() ? 1 : 0));
        return new BigDecimal(Math.clamp(real, -1e30, 1e30))
                .toBigInteger()
                .min(limit.subtract(BigInteger.ONE))
                .max(to.isSigned() ? limit.negate() : BigInteger.ZERO)
                .longValue();
    }

    PlainColumn filter(PlainColumn mask) {
        return new PlainColumn(
                type,
                IntStream.range(0, values.size())
                        .filter(i -> flag(true).equals(mask.values.get(i)))
                        .mapToObj(values::get)
                        .toList());
    }

    PlainColumn sort(int[] offsets) {
        List<Number> sorted = new ArrayList<>(values);
        for (int s = 1; s < offsets.length; s++) {
            sorted.subList(offsets[s - 1], offsets[s]).sort(Comparator.nullsLast(ascending(type)));
        }
        return new PlainColumn(type, sorted);
    }

    /** For each run of equal keys in their order, the positions of its rows. */
    List<List<Integer>> groups() {
        Map<Number, List<Integer>> rows = new TreeMap<>(Comparator.nullsLast(ascending(type)));
        IntStream.range(0, values.size())
                .forEach(i -> rows.computeIfAbsent(values.get(i), _ -> new ArrayList<>())
                        .add(i));
        return List.copyOf(rows.values());
    }

    PlainColumn gather(List<Integer> positions) {
        return new PlainColumn(type, positions.stream().map(values::get).toList());
    }

    /** The offsets cover the column. It gives a result for each segment if {@code form} is {@code TOTAL}, and otherwise for each element. */
    PlainColumn fold(Reduction reduction, Step.Scan.Form form, int[] offsets) {
        List<Number> results = new ArrayList<>();
        for (int s = 1; s < offsets.length; s++) {
            int first = form == Step.Scan.Form.TOTAL
                    ? offsets[s]
                    : offsets[s - 1] + (form == Step.Scan.Form.INCLUSIVE ? 1 : 0);
            for (int end = first; end <= offsets[s] - (form == Step.Scan.Form.EXCLUSIVE ? 1 : 0); end++) {
                results.add(total(reduction, values.subList(offsets[s - 1], end)));
            }
        }
        return new PlainColumn(typeOf(reduction), results);
    }

    private ColumnType typeOf(Reduction reduction) {
        if (type.isFloating() || reduction == Reduction.MIN || reduction == Reduction.MAX) {
            return type;
        }
        return type.isSigned() || type == BOOLEAN ? ColumnType.INT64 : UINT64;
    }

    private Number total(Reduction reduction, List<Number> part) {
        if (reduction == Reduction.MIN || reduction == Reduction.MAX) {
            Operator pick = reduction == Reduction.MIN ? Operator.MIN : Operator.MAX;
            return part.stream()
                    .filter(Objects::nonNull)
                    .reduce((a, b) -> apply(type, a, pick, b))
                    .orElse(null);
        }
        ColumnType wide = type.isFloating() ? ColumnType.FLOAT64 : ColumnType.INT64;
        Operator operator = reduction == Reduction.SUM ? Operator.PLUS : Operator.TIMES;
        Number neutral = reduction == Reduction.SUM ? 0 : 1;
        Number total = part.stream()
                .map(value -> Objects.requireNonNullElse(value, neutral))
                .reduce((a, b) -> apply(wide, a, operator, b))
                .orElse(neutral);
        return fit(typeOf(reduction), total.doubleValue(), total.longValue());
    }

    /** For each segment, a function of its values. */
    PlainColumn summarise(ColumnType to, int[] offsets, Function<PlainColumn, Number> summary) {
        return new PlainColumn(
                to,
                IntStream.range(1, offsets.length)
                        .mapToObj(s -> summary.apply(new PlainColumn(type, values.subList(offsets[s - 1], offsets[s]))))
                        .toList());
    }

    long count() {
        return values.stream().filter(Objects::nonNull).count();
    }

    Number argExtreme(boolean least) {
        Comparator<Number> order = least ? ascending(type) : ascending(type).reversed();
        return values.stream()
                .filter(Objects::nonNull)
                .min(order)
                .map(first -> (long) values.indexOf(first))
                .orElse(null);
    }

    /** One value for each segment, repeated over its elements. */
    PlainColumn spread(int[] offsets) {
        return gather(IntStream.range(1, offsets.length)
                .flatMap(s -> IntStream.range(offsets[s - 1], offsets[s]).map(_ -> s - 1))
                .boxed()
                .toList());
    }

    static PlainColumn ofInts(IntStream ints) {
        return new PlainColumn(
                ColumnType.INT32, ints.<Number>mapToObj(i -> (long) i).toList());
    }

    Column toColumn() {
        Column column = Column.allocate(type, values.size());
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) == null) {
                column.makeNullable().setNull(i);
            } else if (type.isFloating()) {
                column.setDouble(i, values.get(i).doubleValue());
            } else {
                column.setLong(i, values.get(i).longValue());
            }
        }
        return column;
    }
}
