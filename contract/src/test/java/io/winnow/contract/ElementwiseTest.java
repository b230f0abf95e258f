package io.winnow.contract;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.INT8;
import static io.winnow.ColumnType.UINT16;
import static io.winnow.ColumnType.UINT32;
import static io.winnow.ColumnType.UINT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Pipeline;
import io.winnow.Reduction;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Operators and casts, against Java's own and {@code BigInteger}. */
class ElementwiseTest {
    private static final int LENGTH = 3000;
    private static final Set<Operator> ARITHMETIC =
            Set.of(Operator.PLUS, Operator.MINUS, Operator.TIMES, Operator.DIVIDED_BY);

    private final Random random = new Random(4);

    @Test
    void everyOperatorOnEveryType() {
        Flow flow = new Flow();
        List<Consumer<Pipeline>> checks = new ArrayList<>();
        for (ColumnType type : Suite.EXHAUSTIVE
                ? List.of(ColumnType.values())
                : List.of(INT8, INT32, UINT32, INT64, UINT64, FLOAT32, FLOAT64, BOOLEAN)) {
            long[] a = sample(type);
            long[] b = sample(type);
            Node left = flow.input("left " + type, Bits.column(type, a));
            Node right = flow.input("right " + type, Bits.column(type, b));
            long[] divisors = LongStream.of(b)
                    .map(bits -> bits == 0 && !type.isFloating() ? 1 : bits)
                    .toArray();
            Node divisor = flow.input("divisor " + type, Bits.column(type, divisors));
            // ArithmeticTest has the remainder and the operators on bits.
            for (Operator operator : EnumSet.range(Operator.PLUS, Operator.GREATER)) {
                if (type != BOOLEAN || !ARITHMETIC.contains(operator)) {
                    boolean divides = operator == Operator.DIVIDED_BY;
                    long[] c = divides ? divisors : b;
                    Node out = flow.output(left.apply(operator, divides ? divisor : right));
                    long[] expected = IntStream.range(0, LENGTH)
                            .mapToLong(i -> apply(type, a[i], operator, c[i]))
                            .toArray();
                    checks.add(pipeline ->
                            Bits.assertSame(type + " " + operator, Bits.of(pipeline.output(out)), expected));
                }
            }
        }
        runAndCheck(flow, checks);
    }

    @Test
    void everyCast() {
        Flow flow = new Flow();
        List<Consumer<Pipeline>> checks = new ArrayList<>();
        for (ColumnType from : Suite.EXHAUSTIVE
                ? List.of(ColumnType.values())
                : List.of(INT8, UINT32, INT64, UINT64, FLOAT32, FLOAT64)) {
            long[] bits = sample(from);
            Node source = flow.input(from.name(), Bits.column(from, bits));
            for (ColumnType to : Suite.EXHAUSTIVE
                    ? List.of(ColumnType.values())
                    : List.of(UINT16, INT32, INT64, UINT64, FLOAT32, FLOAT64, BOOLEAN)) {
                Node out = flow.output(source.cast(to));
                assertThat(out.type()).isEqualTo(to);
                long[] expected =
                        LongStream.of(bits).map(value -> cast(from, value, to)).toArray();
                checks.add(pipeline -> Bits.assertSame(from + " to " + to, Bits.of(pipeline.output(out)), expected));
            }
        }
        runAndCheck(flow, checks);
    }

    @Test
    void aNumberOrASingleValueGoesWithEveryElement() {
        Flow flow = new Flow();
        Node counts = flow.input("counts", INT64, 4);
        Node weights = flow.input("weights", INT64, 4);
        Node shares =
                flow.output(counts.apply(Operator.TIMES, 100).apply(Operator.DIVIDED_BY, counts.reduce(Reduction.SUM)));
        flow.output(counts.apply(Operator.TIMES, weights));
        assertThatThrownBy(() -> counts.apply(Operator.PLUS, 0.5))
                .hasMessage("the operand is 0.5, which INT64 cannot hold");
        assertThatThrownBy(() -> counts.apply(Operator.PLUS, new BigDecimal("9007199254740992.5")))
                .hasMessageContaining("which INT64 cannot hold");
        assertThatThrownBy(() -> counts.apply(Operator.PLUS, counts.cast(INT32)))
                .hasMessageContaining("must be INT64");
        assertThatThrownBy(() -> counts.cast(BOOLEAN).apply(Operator.PLUS, 1)).hasMessageContaining("cast it first");
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.input(counts).copyFrom(new long[] {1, 5, 2});
            assertThatThrownBy(pipeline::run).hasMessageContaining("counts has 3 elements but weights has 4");
            pipeline.input(weights).copyFrom(new long[3]);
            pipeline.run();
            assertThat(pipeline.output(shares).toLongArray()).containsExactly(12, 62, 25);
        }
    }

    private static void runAndCheck(Flow flow, List<Consumer<Pipeline>> checks) {
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            checks.forEach(check -> check.accept(pipeline));
        }
    }

    /** Troublesome values, and ordinary ones of every magnitude. */
    private long[] sample(ColumnType type) {
        long[] bits = Distribution.MIXED.sample(type, LENGTH, random);
        for (int i = 0; i < LENGTH; i += 3) {
            long value = random.nextLong() >> random.nextInt(Long.SIZE);
            bits[i] = type.isFloating()
                    ? Bits.ofFloating(type, Math.scalb((double) value, random.nextInt(5) - 2))
                    : value & Bits.mask(type);
        }
        return bits;
    }

    private static long apply(ColumnType type, long a, Operator operator, long b) {
        boolean unordered = Bits.isNan(type, a) || Bits.isNan(type, b);
        boolean zeros = type.isFloating() && Bits.floating(type, a) == Bits.floating(type, b);
        int order = zeros ? 0 : Oracle.byValue(type).compare(a, b);
        return switch (operator) {
            case PLUS -> calculate(type, a, b, BigInteger::add, Float::sum, Double::sum);
            case MINUS -> calculate(type, a, b, BigInteger::subtract, (x, y) -> x - y, (x, y) -> x - y);
            case TIMES -> calculate(type, a, b, BigInteger::multiply, (x, y) -> x * y, (x, y) -> x * y);
            case DIVIDED_BY -> calculate(type, a, b, BigInteger::divide, (x, y) -> x / y, (x, y) -> x / y);
            case MIN -> Collections.min(List.of(a, b), Oracle.total(type));
            case MAX -> Collections.max(List.of(a, b), Oracle.total(type));
            case LESS -> !unordered && order < 0 ? 1 : 0;
            case AT_MOST -> !unordered && order <= 0 ? 1 : 0;
            case EQUAL -> !unordered && order == 0 ? 1 : 0;
            case NOT_EQUAL -> unordered || order != 0 ? 1 : 0;
            case AT_LEAST -> !unordered && order >= 0 ? 1 : 0;
            case GREATER -> !unordered && order > 0 ? 1 : 0;
            default -> throw new IllegalArgumentException(operator.name());
        };
    }

    private static long calculate(
            ColumnType type,
            long a,
            long b,
            BinaryOperator<BigInteger> integers,
            BinaryOperator<Float> floats,
            BinaryOperator<Double> doubles) {
        return switch (type) {
            case FLOAT32 ->
                canonical(type, floats.apply((float) Bits.floating(type, a), (float) Bits.floating(type, b)));
            case FLOAT64 -> canonical(type, doubles.apply(Bits.floating(type, a), Bits.floating(type, b)));
            default -> integers.apply(exact(type, a), exact(type, b)).longValue() & Bits.mask(type);
        };
    }

    private static long cast(ColumnType from, long bits, ColumnType to) {
        double real = from.isFloating()
                ? Bits.floating(from, bits)
                : exact(from, bits).doubleValue();
        if (from == to) {
            return bits;
        } else if (to == BOOLEAN) {
            return real != 0 ? 1 : 0;
        } else if (to.isFloating()) {
            return canonical(to, real);
        } else if (!from.isFloating()) {
            return exact(from, bits).longValue() & Bits.mask(to);
        }
        BigInteger greatest = exact(to, Bits.mask(to) >>> (to.isSigned() ? 1 : 0));
        BigInteger whole = new BigDecimal(Double.isNaN(real) ? 0 : Math.clamp(real, -1e30, 1e30)).toBigInteger();
        return whole.min(greatest)
                        .max(to.isSigned() ? greatest.not() : BigInteger.ZERO)
                        .longValue()
                & Bits.mask(to);
    }

    private static BigInteger exact(ColumnType type, long bits) {
        return type.isSigned()
                ? BigInteger.valueOf(Bits.integer(type, bits))
                : new BigInteger(Long.toUnsignedString(bits));
    }

    private static long canonical(ColumnType type, double value) {
        return Bits.ofFloating(type, Double.isNaN(value) ? Double.NaN : value);
    }
}
