package io.winnow.contract;

import static io.winnow.ColumnType.INT16;
import static io.winnow.Direction.DESCENDING;
import static org.assertj.core.api.Assertions.within;

import io.winnow.Algorithm;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.Positions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Sort and argsort. Each pipeline runs several times, so all but the first run start from dirty scratch. */
class SortTest {

    private final Random random = new Random(1);

    static Stream<Arguments> algorithmsAndSegments() {
        return Stream.of(Algorithm.values())
                .flatMap(algorithm -> Stream.of(Division.Kind.values()).map(kind -> Arguments.of(algorithm, kind)));
    }

    @ParameterizedTest
    @MethodSource("algorithmsAndSegments")
    void everyTypeInBothDirections(Algorithm algorithm, Division.Kind kind) {
        List<Division.Kind> kinds = List.of(Division.Kind.values());
        int capacity = algorithm == Algorithm.ODD_EVEN ? 90 : 14 * Division.UNIT;
        Flow flow = new Flow();
        Division division = new Division(flow, kind, capacity);
        List<ColumnType> types =
                Suite.types(kinds.indexOf(kind) + List.of(Algorithm.values()).indexOf(algorithm), kinds.size());
        List<Sorts> all = Sorts.of(flow, types, capacity, division.segments(), algorithm);
        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int length : new int[] {capacity, 0, 1, 50}) {
                int[] offsets = division.draw(pipeline, division.fit(length), Math.max(1, length - 20), random);
                all.forEach(sorts -> sorts.fill(pipeline, Distribution.MIXED, division.fit(length), random));
                pipeline.run();
                all.forEach(sorts -> sorts.check(pipeline, offsets));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void payloadsOfEveryTypeFollowTheirKeys(Division.Kind kind) {
        int length = Division.UNIT;
        Flow flow = new Flow();
        Division division = new Division(flow, kind, length);
        Node keys = flow.input("keys", INT16, length);
        Node local = flow.output(keys.argsort(DESCENDING, division.segments(), Positions.IN_SEGMENT));
        Map<Node, Node> payloads = new LinkedHashMap<>();
        for (ColumnType type :
                Suite.types(List.of(Division.Kind.values()).indexOf(kind), Division.Kind.values().length)) {
            Node payload = flow.input(type.name(), type, length);
            payloads.put(payload, flow.output(payload.sortBy(keys, DESCENDING, division.segments())));
        }
        try (Pipeline pipeline = Suite.compile(flow)) {
            int[] offsets = division.draw(pipeline, length, 100, random);
            long[] bits = Distribution.FEW.sample(INT16, length, random);
            pipeline.input(keys).copyFrom(Bits.column(INT16, bits));
            for (Node payload : payloads.keySet()) {
                pipeline.input(payload)
                        .copyFrom(
                                Bits.column(payload.type(), Distribution.MIXED.sample(payload.type(), length, random)));
            }
            pipeline.run();

            int[] order = Oracle.argsort(INT16, bits, offsets, DESCENDING);
            payloads.forEach((payload, moved) -> Bits.assertSame(
                    payload.toString(),
                    Bits.of(pipeline.output(moved)),
                    Bits.at(Bits.of(pipeline.input(payload)), order)));
            int[] starts = Oracle.starts(length, offsets);
            int[] within =
                    IntStream.range(0, length).map(i -> order[i] - starts[i]).toArray();
            Bits.assertSame("positions in segments", pipeline.output(local), within);
        }
    }
}
