package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Algorithm;
import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Groups;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Pipeline;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.Winnow;
import io.winnow.internal.step.Tuning;
import io.winnow.spi.FlowAccess;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lowers the thresholds of {@link Tuning}, so that a small input takes the paths that are meant for large ones. */
class TuningTest {
    private static final int LENGTH = 600;
    static final Tuning LOW = new Tuning(
            2,
            16,
            2,
            3,
            4,
            new Tuning.Cpu(8, 64, 2, 4, 16, 1, 7, 20),
            new Tuning.Gpu(16, 16, 16, 16, 16),
            Tuning.DEFAULT.crossovers());

    private final Random random = new Random(1);
    private final Flow flow = new Flow();

    /** On the CPU this is longer than a block, so all threads share the sort. */
    @Test
    void aWholeColumnIsSortedAsALongOneIs() {
        checkSorts(Segments.whole(), LENGTH, Suite.isOnDevice() ? "LSD radix" : "buckets first");
    }

    /** Keys of one prefix come in runs of 1, of a few, and of more than a device mends. */
    @ParameterizedTest
    @ValueSource(ints = {1, 5, 16, 17, 200})
    void longKeysThatShareTheirTopBytesAreSorted(int run) {
        long[] prefixes = random.longs(LENGTH).toArray();
        long[] keys = IntStream.range(0, LENGTH)
                .mapToLong(i -> (prefixes[i % Math.ceilDiv(LENGTH, run)] << 24) + random.nextInt(3) * 0x10101L)
                .toArray();
        List<Sorts> all = Sorts.of(
                flow, List.of(run % 2 == 0 ? ColumnType.FLOAT64 : INT64), LENGTH, Segments.whole(), Algorithm.AUTO);
        try (Pipeline pipeline = compileOnto(Suite.isOnDevice() ? "LSD radix" : "buckets first")) {
            for (int turn = 0; turn < 2; turn++) {
                all.getFirst().fill(pipeline, keys);
                pipeline.run();
                all.getFirst().check(pipeline, new int[] {0, LENGTH});
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40, Integer.MAX_VALUE})
    void groupsAreMadeWithoutAGather(int range) {
        int[] keys = random.ints(LENGTH, -range / 2, range / 2 + 1).toArray();
        int[] values = random.ints(LENGTH, 0, 1000).toArray();
        Groups groups = flow.input("keys", Column.of(keys)).groups(Direction.DESCENDING);
        Node doubled = flow.input("values", Column.of(values)).apply(Operator.TIMES, 2);
        Node grouped = flow.output(groups.of(doubled));
        Node distinct = flow.output(groups.unique().values());
        Node alone = flow.output(
                flow.input("alone", Column.of(keys)).groups().unique().values());
        try (Pipeline pipeline = compileOnto(Suite.isOnDevice() ? "LSD radix" : "counting sort")) {
            pipeline.run();
            assertThat(pipeline.explain().lines())
                    .filteredOn(line -> line.endsWith(": gather"))
                    .allMatch(line -> line.contains("unique("));
            int[] order = IntStream.range(0, LENGTH)
                    .boxed()
                    .sorted(Comparator.comparingInt(i -> -keys[i]))
                    .mapToInt(i -> i)
                    .toArray();
            assertThat(pipeline.output(grouped).toIntArray())
                    .isEqualTo(IntStream.of(order).map(i -> 2 * values[i]).toArray());
            assertThat(pipeline.output(distinct).toIntArray())
                    .isEqualTo(IntStream.of(order).map(i -> keys[i]).distinct().toArray());
            assertThat(pipeline.output(alone).toIntArray())
                    .isEqualTo(IntStream.of(keys).sorted().distinct().toArray());
        }
    }

    @Test
    void shortSegmentsAreSortedWithoutANetwork() {
        checkSorts(Segments.ofLength(20), 20, Suite.isOnDevice() ? "merge sort" : "by length");
    }

    @Test
    void gathersOfShortColumnsArePackedInRows() {
        int[] indices = random.ints(LENGTH, 0, LENGTH).toArray();
        Node positions = flow.input("indices", Column.of(indices));
        List<long[]> columns =
                Stream.generate(() -> random.longs(LENGTH).toArray()).limit(4).toList();
        List<Node> gathered = IntStream.range(0, columns.size())
                .mapToObj(c -> flow.output(
                        flow.input("column " + c, Column.of(columns.get(c))).gather(positions)))
                .toList();
        try (Pipeline pipeline = compileOnto("packed in rows")) {
            pipeline.run();
            for (int c = 0; c < columns.size(); c++) {
                long[] column = columns.get(c);
                assertThat(pipeline.output(gathered.get(c)).toLongArray())
                        .isEqualTo(
                                IntStream.of(indices).mapToLong(i -> column[i]).toArray());
            }
        }
    }

    @Test
    void aSmallWindowSlidesAsALargeOneDoes() {
        assumeTrue(!Suite.isOnDevice(), "a device chooses by the size of its registers, which is not tuned");
        Column image = Column.of(random.ints(LENGTH).toArray()).reshape(Shape.of(20, 30));
        Window window = Window.median(3, 3);
        Node filtered = flow.output(flow.input("image", image).rankFilter(window));
        try (Pipeline pipeline = compileOnto("slides")) {
            pipeline.run();
            assertThat(pipeline.output(filtered).toIntArray())
                    .isEqualTo(Winnow.rankFilter(image, window, Backend.CPU).toIntArray());
        }
    }

    private void checkSorts(Segments segments, int segmentLength, String path) {
        List<Sorts> all = Sorts.of(flow, List.of(FLOAT32, INT64), LENGTH, segments, Algorithm.AUTO);
        int[] offsets = IntStream.rangeClosed(0, LENGTH / segmentLength)
                .map(s -> s * segmentLength)
                .toArray();
        try (Pipeline pipeline = compileOnto(path)) {
            for (Distribution distribution : Distribution.values()) {
                all.forEach(sorts -> sorts.fill(pipeline, distribution, LENGTH, random));
                pipeline.run();
                all.forEach(sorts -> sorts.check(pipeline, offsets));
            }
        }
    }

    private Pipeline compileOnto(String path) {
        FlowAccess.access().tune(flow, LOW);
        Pipeline pipeline = Suite.compile(flow);
        assertThat(pipeline.explain()).contains(path);
        return pipeline;
    }
}
