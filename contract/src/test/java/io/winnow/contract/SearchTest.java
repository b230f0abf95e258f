package io.winnow.contract;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.INT32;
import static io.winnow.Direction.DESCENDING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Nulls;
import io.winnow.Pipeline;
import io.winnow.Positions;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SearchTest {
    static List<ColumnType> types() {
        return Suite.EXHAUSTIVE ? List.of(ColumnType.values()) : List.of(FLOAT32, ColumnType.UINT64);
    }

    @ParameterizedTest
    @MethodSource("types")
    void boundsCountTheKeysBeforeAQueryInItsSegment(ColumnType type) {
        Random random = new Random(8);
        boolean wide = type.byteSize() == Long.BYTES;
        Flow flow = new Flow();
        Keyed keys = new Keyed(
                flow, "keys", type, 2000, wide ? DESCENDING : Direction.ASCENDING, wide ? Nulls.FIRST : Nulls.LAST);
        Keyed queries = new Keyed(flow, "queries", type, 300, keys.direction, keys.nulls);
        Node numbers = flow.input("numbers", INT32, 300);
        Division division = new Division(flow, Division.Kind.OFFSETS, 2000);
        Node lower = flow.output(
                keys.node.lowerBound(queries.node, numbers, division.segments(), keys.direction, keys.nulls));
        Node upper = flow.output(keys.node.upperBound(
                queries.node, numbers, division.segments(), keys.direction, keys.nulls, Positions.IN_SEGMENT));
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int length : new int[] {2000, 9, 513}) {
                int[] offsets = division.draw(pipeline, length, length / 2, random);
                int[] starts = Oracle.starts(length, offsets);
                keys.draw(pipeline, length, new Random(length));
                queries.draw(pipeline, 300, new Random(length));
                keys.reorder(
                        pipeline,
                        IntStream.range(0, length)
                                .boxed()
                                .sorted(Comparator.<Integer>comparingInt(i -> starts[i])
                                        .thenComparing(keys.ofRows()))
                                .mapToInt(i -> i)
                                .toArray());
                int[] segments =
                        random.ints(300, 0, Math.min(6, offsets.length - 1)).toArray();
                pipeline.input(numbers).copyFrom(segments);
                pipeline.run();
                List<Long> lowers = Keyed.values(pipeline.output(lower));
                List<Long> uppers = Keyed.values(pipeline.output(upper));
                for (int q = 0; q < segments.length; q++) {
                    Long query = queries.at(q);
                    int start = offsets[segments[q]];
                    int[] sides = IntStream.range(start, offsets[segments[q] + 1])
                            .map(i -> keys.byValue().compare(keys.at(i), query))
                            .toArray();
                    assertThat(lowers.get(q))
                            .isEqualTo(
                                    query == null
                                            ? null
                                            : start
                                                    + IntStream.of(sides)
                                                            .filter(side -> side < 0)
                                                            .count());
                    assertThat(uppers.get(q))
                            .isEqualTo(
                                    query == null
                                            ? null
                                            : IntStream.of(sides)
                                                    .filter(side -> side <= 0)
                                                    .count());
                }
                segments[7] = offsets.length - 1;
                pipeline.input(numbers).copyFrom(segments);
                assertThatThrownBy(pipeline::run).hasMessageContaining("index out of range: numbers[7]");
            }
        }
    }
}
