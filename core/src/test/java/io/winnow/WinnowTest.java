package io.winnow;

import static io.winnow.Direction.DESCENDING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The one-line calls on each kind of Java array. */
class WinnowTest {

    /** A short call on a Java array goes straight to the JDK, which on its own leaves NaNs in any order. */
    @Test
    void aShortSortHasTheBitsOfAPlannedOne() {
        Random random = new Random(2);
        float[] values = {
            0f, -0f, 1f, -1f, Float.NaN, Float.intBitsToFloat(0xFFC00001), Float.intBitsToFloat(0x7FC00002)
        };
        for (int trial = 0; trial < 500; trial++) {
            float[] direct = new float[2 + random.nextInt(8)];
            IntStream.range(0, direct.length).forEach(i -> direct[i] = values[random.nextInt(values.length)]);
            float[] planned = direct.clone();
            Direction direction = trial % 2 == 0 ? Direction.ASCENDING : Direction.DESCENDING;
            Winnow.sort(Column.of(direct).slice(1, direct.length - 1), direction);
            Winnow.sort(Column.of(planned).slice(1, direct.length - 1), direction, Algorithm.BITONIC);
            assertThat(Column.of(direct).as(ColumnType.INT32).toIntArray())
                    .isEqualTo(Column.of(planned).as(ColumnType.INT32).toIntArray());
        }
        int[] unsigned = {-1, 0, 1};
        Winnow.sort(Column.of(unsigned).as(ColumnType.UINT32));
        assertThat(unsigned).containsExactly(0, 1, -1);
    }

    @Test
    void eachArrayIsOrderedAsItsType() {
        byte[] bytes = {1, -1};
        short[] shorts = {1, -1};
        char[] chars = {'\uffff', 1};
        long[] longs = {1, -1};
        double[] doubles = {0.0, -0.0};
        boolean[] flags = {true, false};
        assertThat(List.of(
                        Winnow.argsort(bytes),
                        Winnow.argsort(shorts),
                        Winnow.argsort(chars),
                        Winnow.argsort(longs),
                        Winnow.argsort(doubles),
                        Winnow.argsort(flags)))
                .allSatisfy(order -> assertThat(order).containsExactly(1, 0));
        Winnow.sort(bytes);
        Winnow.sort(shorts);
        Winnow.sort(chars);
        Winnow.sort(longs);
        Winnow.sort(doubles);
        Winnow.sort(flags);
        assertThat(new Object[] {bytes, shorts, chars, longs, doubles, flags}).isEqualTo(new Object[] {
            new byte[] {-1, 1},
            new short[] {-1, 1},
            new char[] {1, '\uffff'},
            new long[] {-1, 1},
            new double[] {-0.0, 0.0},
            new boolean[] {false, true}
        });
    }

    @Test
    void rowsOfATwoDimensionalArray() {
        double[][] rows = {{1, 2, .5}, {1, 1.1, 1}, {3.2, 2, .1}};
        assertThatThrownBy(() -> Winnow.sortRows(rows, 3)).hasMessageContaining("row 0 has 3 columns");
        assertThat(Winnow.sortRows(rows, 2)).containsExactly(2, 0, 1);
        assertThat(rows).isDeepEqualTo(new double[][] {{3.2, 2, .1}, {1, 2, .5}, {1, 1.1, 1}});
    }

    @Test
    void aColumnThatIsBothKeyAndPayloadIsMovedOnce() {
        int[] keys = {3, 1, 2};
        Winnow.sortByKey(Column.of(keys), List.of(Column.of(keys)));
        assertThat(keys).containsExactly(1, 2, 3);
    }

    @Test
    void overlappingColumnsAreReadBeforeTheyAreWritten() {
        int[] values = IntStream.range(0, 200_001).toArray();
        Column all = Column.of(values);
        Flow flow = new Flow();
        flow.output(
                flow.input("in", all.slice(0, 200_000)).sort(Segments.ofLength(2), DESCENDING), all.slice(1, 200_001));
        try (Pipeline pipeline = flow.compile(Backend.CPU)) {
            pipeline.run();
        }
        assertThat(IntStream.range(1, values.length).filter(i -> values[i] != ((i - 1) ^ 1)))
                .isEmpty();
    }

    @Test
    void aFailedCallLeavesTheDataAsItWas() {
        float[] keys = {2, 1};
        assertThatThrownBy(() -> Winnow.sortByKey(Column.of(keys), List.of(Column.of(new int[3]))))
                .hasMessage("columns of unequal length: keys has 2 elements but payload 0 has 3");
        assertThatThrownBy(() -> Winnow.gather(Column.of(keys), new int[] {1, 2}, Column.of(keys)))
                .hasMessageContaining("indices[1] is 2");
        assertThat(keys).containsExactly(2, 1);
    }
}
