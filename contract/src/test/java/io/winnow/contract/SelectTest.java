package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Nulls;
import io.winnow.Pipeline;
import io.winnow.Segments;
import io.winnow.internal.step.Tuning;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The k-th value and the median of segments that are long enough to be selected from without a sort. */
class SelectTest {
    private static final int LENGTH = 70_000;

    private final Random random = new Random(8);
    private final Flow flow = new Flow();

    static List<ColumnType> types() {
        return Suite.EXHAUSTIVE ? List.of(ColumnType.values()) : List.of(FLOAT32, ColumnType.UINT64);
    }

    @ParameterizedTest
    @MethodSource("types")
    void theKthOfAWholeColumnIsWhatASortPutsThere(ColumnType type) {
        Node keys = flow.input("keys", type, LENGTH);
        Map<Integer, Node> found = new HashMap<>();
        for (int k : new int[] {0, 2048, LENGTH / 2, LENGTH - 1}) {
            found.put(k, flow.output(keys.kth(k, Direction.DESCENDING)));
        }
        try (Pipeline pipeline = compileWithoutSort()) {
            for (int length : new int[] {LENGTH, 0, 1, 2048, 2049, 9000}) {
                for (Distribution distribution : Distribution.values()) {
                    long[] bits = distribution.sample(type, length, random);
                    pipeline.input(keys).copyFrom(Bits.column(type, bits));
                    pipeline.run();
                    long[] sorted = Oracle.sort(type, bits, new int[] {0, length}, Direction.DESCENDING);
                    found.forEach((k, node) -> {
                        Column kth = pipeline.output(node);
                        assertThat(kth.isNull(0))
                                .as("%s of %d", distribution, length)
                                .isEqualTo(k >= length);
                        if (k < length) {
                            assertThat(Bits.of(kth))
                                    .as("%d of %d %s", k, length, distribution)
                                    .containsExactly(sorted[k]);
                        }
                    });
                }
            }
        }
    }

    /** So many samples are drawn that some surely miss, and their segments take a round more than the others. */
    @Test
    void eachOfManySegmentsHasItsMedian() {
        int length = 8200;
        int segments = 300;
        Node values = flow.input("values", ColumnType.INT32, segments * length);
        Node medians = flow.output(values.median(Segments.ofLength(length)));
        try (Pipeline pipeline = compileWithoutSort()) {
            for (int bound : new int[] {2, 5000, Integer.MAX_VALUE}) {
                int[] ints = random.ints(values.capacity().length(), 0, bound).toArray();
                pipeline.input(values).copyFrom(ints);
                pipeline.run();
                double[] expected = new double[segments];
                for (int s = 0; s < segments; s++) {
                    Arrays.sort(ints, s * length, (s + 1) * length);
                    int middle = s * length + length / 2;
                    expected[s] = ((double) ints[middle - 1] + ints[middle]) / 2;
                }
                assertThat(pipeline.output(medians).toDoubleArray()).isEqualTo(expected);
            }
        }
    }

    /** A device selects if the segments are long on average, and otherwise sorts them once for both places. */
    @Test
    void raggedSegmentsHaveTheirKth() {
        Node keys = flow.input("keys", FLOAT32, 2 * LENGTH);
        Node marks = flow.input("offsets", ColumnType.INT32, 100);
        Map<Integer, Node> found = new HashMap<>();
        for (int k : new int[] {0, 3000}) {
            found.put(k, flow.output(keys.kth(k, Segments.ofOffsets(marks))));
        }

        try (Pipeline pipeline = Suite.compile(flow)) {
            assertThat(pipeline.explain()).contains("quickselect");
            for (int[] offsets : Division.longAndShort(2 * LENGTH)) {
                for (Distribution distribution : Distribution.values()) {
                    long[] bits = distribution.sample(FLOAT32, 2 * LENGTH, random);
                    pipeline.input(keys).copyFrom(Bits.column(FLOAT32, bits));
                    pipeline.input(marks).copyFrom(offsets);
                    long[] sorted = Oracle.sort(FLOAT32, bits, offsets, Direction.ASCENDING);

                    pipeline.run();

                    found.forEach((k, node) -> assertThat(Bits.of(pipeline.output(node)))
                            .as("%d of %s in %s", k, distribution, Arrays.toString(offsets))
                            .containsExactly(IntStream.range(1, offsets.length)
                                    .mapToLong(s -> offsets[s - 1] + k < offsets[s] ? sorted[offsets[s - 1] + k] : 0)
                                    .toArray()));
                }
            }
        }
    }

    @Test
    void raggedSelectionsReuseEachOthersMemory() {
        assumeTrue(Suite.isOnDevice(), "only a device keeps room to sort them as well");
        long[] scratch = new long[2];
        Segments segments = Segments.ofOffsets(flow.input("offsets", Column.of(new int[] {0, 2 * LENGTH})));
        Node keys = flow.input("keys", FLOAT32, 2 * LENGTH);
        for (int i = 0; i < scratch.length; i++) {
            flow.output(keys.kth(5, i == 0 ? Direction.ASCENDING : Direction.DESCENDING, segments));
            try (Pipeline pipeline = Suite.compile(flow)) {
                pipeline.run();
                scratch[i] = pipeline.profile().scratchBytes();
            }
        }

        assertThat(scratch[1] - scratch[0]).isLessThan(2 * LENGTH * Float.BYTES);
    }

    @Test
    void nullsTakeUpTheFirstOrLastPlaces() {
        Column values = Column.of(IntStream.range(0, 10_000).toArray()).makeNullable();
        IntStream.range(0, 100).forEach(values::setNull);
        Node keys = flow.input("keys", values);
        List<Node> found = Stream.of(
                        keys.kth(99, Nulls.FIRST), keys.kth(100, Nulls.FIRST), keys.kth(9899), keys.kth(9900))
                .map(flow::output)
                .toList();
        try (Pipeline pipeline = compileWithoutSort()) {
            pipeline.run();
            assertThat(found.stream().map(node -> pipeline.output(node).getDouble(0)))
                    .containsExactly(Double.NaN, 100.0, 9999.0, Double.NaN);
        }
    }

    @Test
    void manyPlacesShareOneSort() {
        Node keys = flow.input(
                "keys", Column.of(IntStream.range(0, 10_000).map(i -> 9999 - i).toArray()));
        List<Node> found = IntStream.rangeClosed(0, Tuning.DEFAULT.mostPicks())
                .mapToObj(k -> flow.output(keys.kth(k)))
                .toList();
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertThat(pipeline.explain()).doesNotContain("quickselect");
            assertThat(found.stream().map(node -> pipeline.output(node).getLong(0)))
                    .containsExactly(0L, 1L, 2L, 3L, 4L);
        }
    }

    private Pipeline compileWithoutSort() {
        Pipeline pipeline = Suite.compile(flow);
        assertThat(pipeline.explain()).contains("quickselect").doesNotContain("radix", "merge sort");
        return pipeline;
    }
}
