package io.winnow.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Pipeline;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A formula reads its operands later than their own steps would, and skips some steps. Neither may change a result. */
class FusionTest {
    @Test
    void formulasThatOverwriteEachOthersInputReadTheOldValues() {
        Column first = Column.of(new int[] {1, 2, 3});
        Column second = Column.of(new int[] {10, 20, 30});
        Flow flow = new Flow();
        Node doubled = flow.input("first", first).apply(Operator.TIMES, 2);
        Node tripled = flow.input("second", second).apply(Operator.TIMES, 3);
        flow.output(tripled.apply(Operator.PLUS, 1), first);
        flow.output(doubled.apply(Operator.PLUS, 1), second);
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
        }
        assertThat(first.toIntArray()).containsExactly(31, 61, 91);
        assertThat(second.toIntArray()).containsExactly(3, 5, 7);
    }

    @Test
    void aNanThatAFormulaMakesIsCanonical() {
        float[] values = {Float.intBitsToFloat(0xFFC0_1234), Float.POSITIVE_INFINITY};
        Flow flow = new Flow();
        Node x = flow.input("x", Column.of(values));
        Node nans = x.apply(Operator.MINUS, x).apply(Operator.TIMES, 2);
        Node floats = flow.output(nans.apply(Operator.PLUS, 1));
        Node doubles = flow.output(x.apply(Operator.TIMES, 0).cast(ColumnType.FLOAT64));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            float[] narrow = pipeline.output(floats).toFloatArray();
            double[] wide = pipeline.output(doubles).toDoubleArray();
            assertThat(IntStream.range(0, values.length).map(i -> Float.floatToRawIntBits(narrow[i])))
                    .containsExactly(0x7FC0_0000, 0x7FC0_0000);
            assertThat(IntStream.range(0, values.length).mapToLong(i -> Double.doubleToRawLongBits(wide[i])))
                    .containsExactly(0x7FF8_0000_0000_0000L, 0x7FF8_0000_0000_0000L);
        }
    }
}
