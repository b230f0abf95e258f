package io.winnow.contract;

import static io.winnow.ColumnType.BOOLEAN;
import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static io.winnow.ColumnType.INT64;
import static io.winnow.ColumnType.INT8;
import static io.winnow.ColumnType.UINT32;
import static io.winnow.ColumnType.UINT64;
import static io.winnow.ColumnType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Winnow;
import java.util.Locale;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The named operators and functions. {@link ElementwiseTest} has the general form and the casts. */
class ArithmeticTest {
    private static final double[] REALS = {
        0.0,
        -0.0,
        1,
        -1,
        0.1,
        -2.5,
        3,
        7.75,
        1e-45,
        3e-42,
        1e-38,
        4.9e-324,
        -3e-320,
        3e-308,
        3e38,
        -1e19,
        1e300,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };
    private static final long[] INTEGERS = {
        0,
        1,
        -1,
        2,
        7,
        -7,
        8,
        31,
        32,
        63,
        64,
        -128,
        1234567,
        Integer.MIN_VALUE,
        Integer.MAX_VALUE,
        Long.MIN_VALUE,
        Long.MAX_VALUE
    };

    private final Expectations flow = new Expectations();

    /** A device has code for each width and sign, and takes narrow integers as ints. */
    static Stream<ColumnType> numberTypes() {
        return Suite.EXHAUSTIVE
                ? Stream.of(ColumnType.values()).filter(type -> type != BOOLEAN)
                : Stream.of(INT8, UINT32, INT64, FLOAT32, FLOAT64);
    }

    /** The edge cases, and then random bits. */
    private static PlainColumn samples(ColumnType type) {
        Random random = new Random(type.name().hashCode());
        Stream<Number> edges = type.isFloating()
                ? DoubleStream.of(REALS).mapToObj(real -> PlainColumn.fit(type, real, 0))
                : LongStream.of(INTEGERS).mapToObj(whole -> PlainColumn.fit(type, 0, whole));
        Stream<Number> others = random.longs(30)
                .mapToObj(bits -> PlainColumn.fit(
                        type,
                        type == FLOAT32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits),
                        bits));
        return new PlainColumn(type, Stream.concat(edges, others).toList());
    }

    @ParameterizedTest
    @MethodSource("numberTypes")
    void theRemainderAndTheBitsOfEveryPair(ColumnType type) {
        PlainColumn samples = samples(type);
        int count = samples.values().size();
        PlainColumn left = samples.gather(
                IntStream.range(0, count * count).mapToObj(i -> i / count).toList());
        PlainColumn right = samples.gather(
                IntStream.range(0, count * count).mapToObj(i -> i % count).toList());
        PlainColumn divisors = right.map(type, value -> value.equals(0L) ? 3L : value);
        Node x = flow.input(left.toColumn());
        Node y = flow.input(right.toColumn());
        flow.expect(x.mod(flow.input(divisors.toColumn())), left.apply(Operator.MOD, divisors.values()::get));
        flow.expect(x.mod(4), left.apply(Operator.MOD, _ -> PlainColumn.fit(type, 4, 4)));
        if (!type.isFloating()) {
            flow.expect(x.or(y).xor(x.and(y)), left.apply(Operator.XOR, right.values()::get));
            flow.expect(x.shiftLeft(y), left.apply(Operator.SHIFT_LEFT, right.values()::get));
            flow.expect(x.shiftRight(y), left.apply(Operator.SHIFT_RIGHT, right.values()::get));
        }
        flow.check();
    }

    @ParameterizedTest
    @MethodSource("numberTypes")
    void functionsGiveJavasBits(ColumnType type) {
        PlainColumn samples = samples(type);
        Node x = flow.input(samples.toColumn());
        flow.expect(x.negate().abs(), samples.function("negate").function("abs"));
        if (type.isFloating()) {
            flow.expect(x.floor(), samples.function("floor"));
            flow.expect(x.ceil(), samples.function("ceil"));
            // A driver would like to make this a faster, rougher reciprocal root.
            PlainColumn ones = samples.map(type, _ -> 1.0);
            flow.expect(
                    flow.flow.constant(1).cast(type).dividedBy(x.sqrt()),
                    ones.apply(Operator.DIVIDED_BY, samples.function("sqrt").values()::get));
        } else {
            flow.expect(x.not(), samples.function("not"));
        }
        flow.expect(x.sqrt(), samples.function("sqrt"));
        flow.check();
    }

    /** Each row is what {@code numpy.promote_types} gives for one type beside each of {@link ColumnType}'s. */
    @ParameterizedTest
    @CsvSource({
        "INT8, i1 i2 i2 i4 i4 i8 i8 f8 f4 f8 i1",
        "UINT8, i2 u1 i2 u2 i4 u4 i8 u8 f4 f8 u1",
        "UINT16, i4 u2 i4 u2 i4 u4 i8 u8 f4 f8 u2",
        "INT32, i4 i4 i4 i4 i4 i8 i8 f8 f8 f8 i4",
        "UINT32, i8 u4 i8 u4 i8 u4 i8 u8 f8 f8 u4",
        "UINT64, f8 u8 f8 u8 f8 u8 f8 u8 f8 f8 u8",
        "FLOAT32, f4 f4 f4 f4 f8 f8 f8 f8 f4 f8 f4"
    })
    void typesWidenAsInNumPy(ColumnType type, String expected) {
        Node x = flow.input(type, 1);
        assertThat(Stream.of(ColumnType.values())
                        .map(other -> x.plus(flow.input(other, 1)).type())
                        .map(sum -> sum.name().toLowerCase(Locale.ROOT).substring(0, 1) + sum.byteSize()))
                .containsExactly(expected.split(" "));
    }

    @Test
    void aNumberWidensOnlyALowerKind() {
        Node bytes = flow.input(UINT8, 3, 255, null);
        flow.expect(bytes.plus(1), UINT8, 4, 0, null);
        flow.expect(bytes.dividedBy(2), UINT8, 1, 127, null);
        flow.expect(bytes.dividedBy(2.0), FLOAT64, 1.5, 127.5, null);
        flow.expect(bytes.lessThan(300).and(bytes.greaterThan(-1)), BOOLEAN, 1, 1, null);
        flow.expect(bytes.equalTo(3).times(5), INT64, 5, 0, null);
        flow.expect(flow.input(FLOAT32, 0.1).equalTo(0.1), BOOLEAN, 1);
        flow.expect(
                flow.input(FLOAT32, Double.NaN, 2, -1, null).maximum(0).minimum(1), FLOAT32, Double.NaN, 1, 0, null);
        flow.check();
        assertThatThrownBy(() -> bytes.plus(300)).hasMessage("the operand is 300, which UINT8 cannot hold");
    }

    @Test
    void integersOfEitherSignAreComparedExactly() {
        Node signed = flow.input(INT64, -1, Long.MAX_VALUE, 5, null);
        Node unsigned = flow.input(UINT64, -1, Long.MIN_VALUE, 5, 0);
        flow.expect(signed.lessThan(unsigned), BOOLEAN, 1, 1, 0, null);
        flow.expect(unsigned.atMost(signed), BOOLEAN, 0, 0, 1, null);
        flow.expect(unsigned.equalTo(-1), BOOLEAN, 0, 0, 0, 0);
        flow.expect(unsigned.equalTo(-1L), BOOLEAN, 1, 0, 0, 0);
        flow.check();
    }

    @Test
    void aNullIsAnUnknownTruth() {
        Node a = flow.input(BOOLEAN, 1, 0, null, null, null, 1);
        Node b = flow.input(BOOLEAN, null, null, 1, 0, null, 0);
        flow.expect(a.and(b), BOOLEAN, null, 0, null, 0, null, 0);
        flow.expect(a.or(b), BOOLEAN, 1, null, 1, null, null, 1);
        flow.expect(a.xor(b).not(), BOOLEAN, null, null, null, null, null, 0);
        Node x = flow.input(INT8, 1, 2, 3, 4, 5, null);
        flow.expect(a.choose(x, 0.5), FLOAT64, 1, 0.5, null, null, null, null);
        flow.expect(b.choose(7, -7), INT32, null, null, 7, -7, null, -7);
        flow.expect(x.nullIf(b), INT8, 1, 2, null, 4, 5, null);
        flow.check();
    }

    @Test
    void mistakesNameTheCall() {
        Node reals = flow.flow.input("reals", FLOAT32, 3);
        Node ints = flow.flow.input("ints", Column.of(new int[] {4, 0}));
        assertThatThrownBy(() -> reals.shiftLeft(1))
                .hasMessage("shiftLeft takes integers, but reals is FLOAT32: cast it first");
        assertThatThrownBy(reals::not).hasMessageStartingWith("not takes integers");
        assertThatThrownBy(() -> reals.isNull().abs()).hasMessageStartingWith("abs takes numbers");
        assertThatThrownBy(() -> ints.choose(1, 2)).hasMessage("the mask of choose must be BOOLEAN, but ints is INT32");
        assertThatThrownBy(() -> ints.mod(0)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> Winnow.compute(Column.of(new int[] {4, 0}), x -> x.mod(x), Suite.BACKEND))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("values[1]");
        flow.expect(reals.plus(ints), FLOAT64);
        assertThatThrownBy(flow::check)
                .hasMessage("columns of unequal length: reals has 3 elements but ints has 2, in plus(reals)");
    }
}
