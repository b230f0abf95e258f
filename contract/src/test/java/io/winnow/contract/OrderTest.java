package io.winnow.contract;

import static io.winnow.ColumnType.INT32;
import static io.winnow.Direction.DESCENDING;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Flow;
import io.winnow.Groups;
import io.winnow.Node;
import io.winnow.Nulls;
import io.winnow.Operator;
import io.winnow.Order;
import io.winnow.Pipeline;
import io.winnow.Ranking;
import io.winnow.Segments;
import io.winnow.Selection;
import io.winnow.Winnow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every question about an order of two nullable keys, against the JDK's comparators. */
class OrderTest {
    private static final int CAPACITY = 14 * Division.UNIT;
    private static final int K = 3;

    static Stream<Arguments> crossings() {
        if (!Suite.EXHAUSTIVE) {
            return Stream.of(
                            Arguments.of(Division.Kind.OFFSETS, ColumnType.FLOAT64),
                            Arguments.of(Division.Kind.LENGTH_7, ColumnType.FLOAT32))
                    .limit(Suite.BACKEND.device().gpu() ? 2 : 1);
        }
        return Stream.of(Division.Kind.values())
                .flatMap(kind -> Stream.of(ColumnType.values()).map(type -> Arguments.of(kind, type)));
    }

    /** Checks one output, given the offsets of the run. */
    private interface Check {
        void on(Pipeline pipeline, int[] offsets);
    }

    private final Flow flow = new Flow();
    private final List<Check> checks = new ArrayList<>();
    private Keyed first;
    private Comparator<Integer> rows;
    private Order order;
    private Segments segments;
    private int length;

    @ParameterizedTest
    @MethodSource("crossings")
    void twoKeys(Division.Kind kind, ColumnType type) {
        Random random = new Random(kind.name().length() * 31L + type.name().hashCode());
        Division division = new Division(flow, kind, CAPACITY);
        boolean flip = random.nextBoolean();
        first = new Keyed(
                flow,
                "first",
                type,
                CAPACITY,
                flip ? DESCENDING : Direction.ASCENDING,
                random.nextBoolean() ? Nulls.FIRST : Nulls.LAST);
        Keyed second = new Keyed(
                flow, "second", ColumnType.INT16, CAPACITY, flip ? Direction.ASCENDING : DESCENDING, Nulls.LAST);
        order = Order.by(first.node, first.direction, first.nulls).then(second.node, second.direction);
        rows = first.ofRows().thenComparing(second.ofRows());
        segments = division.segments();
        expect("argsort", order.argsort(segments), this::sorted);
        askTop();
        askKth();
        askRanks();
        askGroups();
        askFilter(second);
        expect(
                "isSorted",
                order.isSorted(segments).cast(INT32),
                offsets -> each(
                        offsets,
                        (from, to) -> IntStream.of(
                                IntStream.range(from + 1, to).allMatch(i -> rows.compare(i - 1, i) <= 0) ? 1 : 0)));

        try (Pipeline pipeline = Suite.compile(flow)) {
            for (int wanted : new int[] {CAPACITY, 0, 1, 7, 90, 700}) {
                length = division.fit(wanted);
                int[] offsets = division.draw(pipeline, length, 200, random);
                first.draw(pipeline, length, random);
                second.draw(pipeline, length, random);
                for (int turn = 0; turn < 2; turn++) {
                    pipeline.run();
                    checks.forEach(check -> check.on(pipeline, offsets));
                    int[] sorted = sorted(offsets);
                    first.reorder(pipeline, sorted);
                    second.reorder(pipeline, sorted);
                }
            }
        }
    }

    /** Each segment is one of the ways in which two rows can follow each other. The numbers 0 and 1 stand for nulls, and stay under them. */
    @ParameterizedTest
    @EnumSource(Nulls.class)
    void everyPairOfRowsIsSortedOrNot(Nulls nulls) {
        int[] firsts =
                IntStream.range(0, 512).map(i -> ((i / 2) >> (i % 2 * 2)) & 3).toArray();
        int[] seconds = IntStream.range(0, 512)
                .map(i -> ((i / 2) >> (4 + i % 2 * 2)) & 3)
                .toArray();
        IntUnaryOperator place = key -> key > 1 ? key : nulls == Nulls.FIRST ? 0 : 4;
        Comparator<Integer> byKeys = Comparator.<Integer>comparingInt(i -> place.applyAsInt(firsts[i]))
                .thenComparingInt(i -> place.applyAsInt(seconds[i]));
        Column sorted = Winnow.compute(
                nullBelowTwo(firsts),
                nullBelowTwo(seconds),
                (a, b) -> Order.by(a, nulls)
                        .then(b, nulls)
                        .isSorted(Segments.ofLength(2))
                        .cast(INT32),
                Suite.BACKEND);
        assertThat(sorted.toIntArray())
                .isEqualTo(IntStream.range(0, 256)
                        .map(pair -> byKeys.compare(2 * pair, 2 * pair + 1) <= 0 ? 1 : 0)
                        .toArray());
    }

    private static Column nullBelowTwo(int[] keys) {
        boolean[] present = new boolean[keys.length];
        IntStream.range(0, keys.length).forEach(i -> present[i] = keys[i] > 1);
        return Column.of(keys.clone()).makeNullable(Column.copyOf(present));
    }

    private void askTop() {
        Selection top = order.top(K, segments);
        Function<int[], int[]> best = offsets -> {
            int[] sorted = sorted(offsets);
            return each(offsets, (from, to) -> Arrays.stream(sorted, from, to).limit(K));
        };
        expect("top", top.positions(), best);
        expectValues("top values", top.values(), offsets -> first.at(best.apply(offsets)));
        expect(
                "top offsets",
                top.offsets(),
                offsets -> totals(each(offsets, (from, to) -> IntStream.of(Math.min(K, to - from)))));
    }

    private void askKth() {
        expectValues(
                "kth",
                first.node.kth(2, segments, first.direction, first.nulls),
                offsets -> IntStream.range(1, offsets.length)
                        .mapToObj(s -> {
                            List<Long> values = new ArrayList<>(first.at(
                                    IntStream.range(offsets[s - 1], offsets[s]).toArray()));
                            values.sort(first.placed(Oracle.total(first.node.type())));
                            return values.size() > 2 ? values.get(2) : null;
                        })
                        .toList());
    }

    private void askRanks() {
        for (Ranking ranking : Ranking.values()) {
            Node doubled =
                    order.ranks(ranking, segments).apply(Operator.TIMES, 2).cast(INT32);
            expect("twice the ranks " + ranking, doubled, offsets -> {
                int[] sorted = sorted(offsets);
                int[] starts = Oracle.starts(length, offsets);
                int[] runs = runs(offsets);
                int[] twice = new int[length];
                for (int r = 0, dense = 0; r + 1 < runs.length; r++) {
                    int start = starts[runs[r]];
                    dense = runs[r] == start ? 0 : dense + 1;
                    for (int i = runs[r]; i < runs[r + 1]; i++) {
                        twice[sorted[i]] = switch (ranking) {
                            case ORDINAL -> 2 * (i - start);
                            case MIN -> 2 * (runs[r] - start);
                            case MAX -> 2 * (runs[r + 1] - 1 - start);
                            case DENSE -> 2 * dense;
                            case AVERAGE -> runs[r] + runs[r + 1] - 1 - 2 * start;
                        };
                    }
                }
                return twice;
            });
        }
    }

    private void askGroups() {
        Groups groups = order.groups(segments);
        expect("group offsets", groups.offsets(), this::runs);
        expect("counts", groups.counts(), offsets -> each(runs(offsets), (from, to) -> IntStream.of(to - from)));
        expectValues("unique", groups.unique().values(), offsets -> {
            int[] sorted = sorted(offsets);
            return first.at(each(runs(offsets), (from, _) -> IntStream.of(sorted[from])));
        });
        expect("unique offsets", groups.unique().offsets(), offsets -> among(runs(offsets), offsets));
    }

    private void askFilter(Keyed second) {
        Selection kept = first.node.filter(second.node.apply(Operator.GREATER, 0), segments);
        Supplier<int[]> positive = () -> IntStream.range(0, length)
                .filter(i -> second.at(i) != null && second.at(i).shortValue() > 0)
                .toArray();
        expectValues("filter", kept.values(), _ -> first.at(positive.get()));
        expect("filter offsets", kept.offsets(), offsets -> among(positive.get(), offsets));
    }

    private int[] sorted(int[] offsets) {
        int[] starts = Oracle.starts(length, offsets);
        return IntStream.range(0, length)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(i -> starts[i]).thenComparing(rows))
                .mapToInt(i -> i)
                .toArray();
    }

    /** The offsets of the runs of equal keys, once each segment is sorted. */
    private int[] runs(int[] offsets) {
        int[] sorted = sorted(offsets);
        int[] starts = Oracle.starts(length, offsets);
        return IntStream.rangeClosed(0, length)
                .filter(i -> i == length || starts[i] == i || rows.compare(sorted[i - 1], sorted[i]) != 0)
                .toArray();
    }

    /** For each offset, how many of some distinct, ascending positions lie before it. */
    private static int[] among(int[] positions, int[] offsets) {
        return IntStream.of(offsets)
                .map(offset -> Arrays.binarySearch(positions, offset))
                .map(at -> at < 0 ? ~at : at)
                .toArray();
    }

    private static int[] totals(int[] counts) {
        int[] totals = IntStream.concat(IntStream.of(0), IntStream.of(counts)).toArray();
        Arrays.parallelPrefix(totals, Integer::sum);
        return totals;
    }

    private static int[] each(int[] offsets, BiFunction<Integer, Integer, IntStream> ofSegment) {
        return IntStream.range(1, offsets.length)
                .flatMap(s -> ofSegment.apply(offsets[s - 1], offsets[s]))
                .toArray();
    }

    private void expect(String what, Node node, Function<int[], int[]> oracle) {
        flow.output(node);
        checks.add((pipeline, offsets) -> Bits.assertSame(what, pipeline.output(node), oracle.apply(offsets)));
    }

    private void expectValues(String what, Node node, Function<int[], List<Long>> oracle) {
        flow.output(node);
        checks.add((pipeline, offsets) ->
                assertThat(Keyed.values(pipeline.output(node))).as(what).isEqualTo(oracle.apply(offsets)));
    }
}
