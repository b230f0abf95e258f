package io.winnow.contract;

import static io.winnow.ColumnType.BOOLEAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Groups;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Pipeline;
import io.winnow.Positions;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import io.winnow.spi.FlowAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds flows of up to 15 random operations, and compares their outputs with plain Java's, with fusion on and off. */
class RandomFlowsTest {
    private static final int MOST_OPERATIONS = 15;
    private static final int[] LENGTHS = {0, 1, 6, 60, 210};
    private static final double[] EDGES = {
        0.0, -0.0, 1, -1, 0.1, 255, 1e-40, 3e9, -1e19, 1e300, Double.NaN, Double.NEGATIVE_INFINITY
    };

    private static final Map<String, UnaryOperator<Node>> FUNCTIONS = new TreeMap<>(Map.of(
            "negate",
            Node::negate,
            "abs",
            Node::abs,
            "floor",
            Node::floor,
            "ceil",
            Node::ceil,
            "sqrt",
            Node::sqrt,
            "not",
            Node::not));

    /** Short blocks put the ends of blocks, of threads' parts and of segments in every order. */
    private static final Tuning.Cpu SHORT_BLOCKS = new Tuning.Cpu(8, 64, 2, 4, 16, 1, 7, 20);

    /** Each flow costs a device many compilations. */
    static IntStream seeds() {
        return IntStream.range(0, !Suite.isOnDevice() ? 1500 : Suite.isQuickToCompile() ? 6 : 1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFlowGivesWhatPlainJavaDoes(int seed) {
        Tuning usual = Tuning.DEFAULT;
        Tuning.Gpu gpu = usual.gpu();
        for (int fusedDepth : new int[] {usual.fusedDepth(), 0}) {
            new RandomFlow(new Random(seed))
                    .check(new Tuning(
                            usual.networkLength(),
                            seed % 4 == 0 ? usual.fusedGatherLength() : 16,
                            usual.fewestPackedColumns(),
                            fusedDepth,
                            fusedDepth == 0 ? 0 : usual.mostPicks(),
                            seed % 4 == 0 ? usual.cpu() : SHORT_BLOCKS,
                            new Tuning.Gpu(gpu.mergeLength(), gpu.embeddedMergeLength(), 16, 0, gpu.steeredLength()),
                            usual.crossovers()));
        }
    }

    private record Pair(Node node, PlainColumn expected) {
        int length() {
            return expected.values().size();
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Divisions are never compared.
    private record Division(Segments segments, int[] offsets) {}

    private static final class RandomFlow {
        private final Random random;
        private final Flow flow = new Flow();
        private final List<Pair> pairs = new ArrayList<>();

        RandomFlow(Random random) {
            this.random = random;
        }

        void check(Tuning tuning) {
            int length = LENGTHS[random.nextInt(LENGTHS.length)];
            pairs.add(input(length));
            pairs.add(input(length));
            for (int left = random.nextInt(MOST_OPERATIONS); left >= 0; left--) {
                // Most operations take the last result, which makes the chains that get fused.
                pairs.add(operation(random.nextInt(4) > 0 ? pairs.getLast() : any(pairs)));
            }
            List<Pair> outputs = Stream.of(pairs.getLast(), any(pairs))
                    .distinct()
                    .map(pair -> new Pair(flow.output(pair.node), pair.expected))
                    .toList();
            FlowAccess.access().tune(flow, tuning);
            try (Pipeline pipeline = Suite.compile(flow)) {
                pipeline.run();
                for (Pair output : outputs) {
                    assertThat(PlainColumn.of(pipeline.output(output.node)))
                            .as(pipeline::explain)
                            .isEqualTo(output.expected);
                }
            }
        }

        private Pair input(int length) {
            ColumnType type = any(List.of(ColumnType.values()));
            Column column = Column.allocate(type, length);
            boolean nullable = random.nextBoolean();
            if (nullable) {
                column.makeNullable();
            }
            for (int i = 0; i < length; i++) {
                if (nullable && random.nextInt(4) == 0) {
                    column.setNull(i);
                } else if (type == BOOLEAN) {
                    column.setBoolean(i, random.nextBoolean());
                } else if (type.isFloating()) {
                    column.setDouble(i, number(type).doubleValue());
                } else {
                    column.setLong(i, number(type).longValue());
                }
            }
            return new Pair(flow.input("input " + pairs.size(), column), PlainColumn.of(column));
        }

        private Number number(ColumnType type) {
            double real = random.nextInt(4) == 0 ? EDGES[random.nextInt(EDGES.length)] : 10 * random.nextGaussian();
            return type == BOOLEAN
                    ? PlainColumn.flag(random.nextBoolean())
                    : PlainColumn.fit(type, real, random.nextInt(4) == 0 ? random.nextLong() : (long) real);
        }

        private Pair operation(Pair x) {
            ColumnType type = x.node.type();
            return switch (random.nextInt(21)) {
                case 0, 1 -> cast(x, any(List.of(ColumnType.values())));
                case 2, 3 -> withNumber(x, operatorFor(type), number(type));
                case 4, 5 -> withColumn(x, operatorFor(type), cast(partnerOf(x), type));
                case 6 ->
                    random.nextBoolean()
                            ? orElse(x, number(type))
                            : new Pair(
                                    x.node.isNull(), x.expected.map(BOOLEAN, value -> PlainColumn.flag(value == null)));
                case 7 ->
                    fold(
                            x,
                            any(List.of(Reduction.values())),
                            any(List.of(Step.Scan.Form.values())),
                            divide(x.length()));
                case 8 -> filter(x, cast(partnerOf(x), BOOLEAN));
                case 9 ->
                    byKey(x, cast(partnerOf(x), any(List.of(ColumnType.values()))), any(List.of(Reduction.values())));
                case 10 -> kth(x, random.nextInt(4), divide(x.length()));
                case 11 -> top(x, random.nextInt(4), divide(x.length()));
                case 12 -> function(x);
                case 13 -> widened(x, partnerOf(x));
                case 14 -> choose(cast(partnerOf(x), BOOLEAN), x, cast(partnerOf(x), type));
                case 15 -> nullIf(x, cast(partnerOf(x), BOOLEAN));
                case 16 -> summary(x, divide(x.length()));
                case 17 -> backToTheRows(x, divide(x.length()));
                case 18 -> outer(x, cast(any(pairs), type));
                case 19 -> inSlots(x);
                default -> sort(x, divide(x.length()));
            };
        }

        private Operator operatorFor(ColumnType type) {
            return any(Stream.of(Operator.values())
                    .filter(operator -> PlainColumn.takes(operator, type))
                    .toList());
        }

        private Pair function(Pair x) {
            String name = x.node.type() == BOOLEAN ? "not" : any(List.copyOf(FUNCTIONS.keySet()));
            return name.equals("not") && x.node.type().isFloating()
                    ? x
                    : new Pair(FUNCTIONS.get(name).apply(x.node), x.expected.function(name));
        }

        /** Which type that gives has a test of its own. */
        private static Pair widened(Pair x, Pair y) {
            Node greater = x.node.maximum(y.node);
            return new Pair(
                    greater,
                    x.expected
                            .cast(greater.type())
                            .apply(Operator.MAX, y.expected.cast(greater.type()).values()::get));
        }

        private static Pair choose(Pair mask, Pair x, Pair y) {
            List<Number> flags = mask.expected.values();
            return new Pair(
                    mask.node.choose(x.node, y.node),
                    new PlainColumn(
                            x.node.type(),
                            IntStream.range(0, x.length())
                                    .mapToObj(i -> flags.get(i) == null
                                            ? null
                                            : (flags.get(i).longValue() == 1 ? x : y)
                                                    .expected
                                                    .values()
                                                    .get(i))
                                    .toList()));
        }

        private static Pair nullIf(Pair x, Pair mask) {
            return new Pair(
                    x.node.nullIf(mask.node),
                    new PlainColumn(
                            x.node.type(),
                            IntStream.range(0, x.length())
                                    .mapToObj(i -> PlainColumn.flag(true)
                                                    .equals(mask.expected
                                                            .values()
                                                            .get(i))
                                            ? null
                                            : x.expected.values().get(i))
                                    .toList()));
        }

        private Pair summary(Pair x, Division division) {
            Segments segments = division.segments;
            return switch (random.nextInt(4)) {
                case 0 ->
                    new Pair(
                            x.node.count(segments),
                            x.expected.summarise(ColumnType.INT32, division.offsets, PlainColumn::count));
                case 1 ->
                    new Pair(
                            x.node.argMin(segments, Positions.IN_SEGMENT),
                            x.expected.summarise(ColumnType.INT32, division.offsets, part -> part.argExtreme(true)));
                case 2 ->
                    new Pair(
                            x.node.argMax(segments, Positions.IN_SEGMENT),
                            x.expected.summarise(ColumnType.INT32, division.offsets, part -> part.argExtreme(false)));
                default -> {
                    // Sums of ints are exact, and so the same on every backend.
                    Pair ints = cast(x, ColumnType.INT32);
                    yield new Pair(
                            ints.node.mean(segments),
                            ints.expected.summarise(
                                    ColumnType.FLOAT64,
                                    division.offsets,
                                    part -> part.count() == 0
                                            ? null
                                            : (double) part.values().stream()
                                                            .filter(Objects::nonNull)
                                                            .mapToLong(Number::longValue)
                                                            .sum()
                                                    / part.count()));
                }
            };
        }

        private Pair backToTheRows(Pair x, Division division) {
            int[] offsets = division.offsets;
            return switch (random.nextInt(4)) {
                case 0 ->
                    new Pair(
                            x.node.positions(division.segments),
                            PlainColumn.ofInts(IntStream.range(1, offsets.length)
                                    .flatMap(s -> IntStream.range(0, offsets[s] - offsets[s - 1]))));
                case 1 ->
                    new Pair(
                            x.node.segmentNumbers(division.segments),
                            PlainColumn.ofInts(IntStream.range(0, offsets.length - 1))
                                    .spread(offsets));
                case 2 ->
                    new Pair(
                            x.node.min(division.segments).spread(x.node, division.segments),
                            x.expected
                                    .fold(Reduction.MIN, Step.Scan.Form.TOTAL, offsets)
                                    .spread(offsets));
                default -> {
                    Groups groups = x.node.groups();
                    List<Number> values = x.expected.values();
                    yield new Pair(
                            groups.spread(groups.counts()),
                            PlainColumn.ofInts(
                                    values.stream().mapToInt(value -> Collections.frequency(values, value))));
                }
            };
        }

        /** The matrix is then used as a plain column, transposed or not. */
        private Pair outer(Pair x, Pair y) {
            if ((long) x.node.capacity().length() * y.node.capacity().length() > 4000) {
                return new Pair(flow.range(x.length()), PlainColumn.ofInts(IntStream.range(0, x.length())));
            }
            boolean turns = random.nextBoolean();
            int width = turns ? x.length() : y.length();
            List<Integer> rows = IntStream.range(0, x.length() * y.length())
                    .mapToObj(i -> i / width)
                    .toList();
            List<Integer> columns =
                    IntStream.range(0, rows.size()).mapToObj(i -> i % width).toList();
            Node matrix = x.node.outer(y.node, Node::maximum);
            return new Pair(
                    turns ? matrix.transpose() : matrix,
                    x.expected
                            .gather(turns ? columns : rows)
                            .apply(
                                    Operator.MAX,
                                    y.expected.gather(turns ? rows : columns).values()::get));
        }

        private Pair inSlots(Pair x) {
            int slot = random.nextInt(2, 7);
            if (x.length() % slot != 0) {
                return x;
            }
            int[] counts = random.ints(x.length() / slot, 0, slot + 1).toArray();
            List<Number> sorted = new ArrayList<>(x.expected.values());
            for (int s = 0; s < counts.length; s++) {
                sorted.subList(s * slot, s * slot + counts[s])
                        .sort(Comparator.nullsLast(PlainColumn.ascending(x.node.type())));
            }
            return new Pair(x.node.sort(Segments.ofSlots(slot, counts)), new PlainColumn(x.node.type(), sorted));
        }

        private Pair partnerOf(Pair x) {
            return any(pairs.stream()
                    .filter(pair ->
                            pair.length() == x.length() && pair.node.capacity().equals(x.node.capacity()))
                    .toList());
        }

        private static Pair cast(Pair x, ColumnType type) {
            return new Pair(x.node.cast(type), x.expected.cast(type));
        }

        private static Pair orElse(Pair x, Number number) {
            return new Pair(
                    x.node.orElse(number), x.expected.map(x.node.type(), value -> value == null ? number : value));
        }

        private static Pair withNumber(Pair x, Operator operator, Number number) {
            return isRefused(operator, number)
                    ? x
                    : new Pair(x.node.apply(operator, number), x.expected.apply(operator, _ -> number));
        }

        private static Pair withColumn(Pair x, Operator operator, Pair y) {
            return y.expected.values().stream().anyMatch(divisor -> isRefused(operator, divisor))
                    ? x
                    : new Pair(x.node.apply(operator, y.node), x.expected.apply(operator, y.expected.values()::get));
        }

        private static boolean isRefused(Operator operator, Number right) {
            return (operator == Operator.DIVIDED_BY || operator == Operator.MOD)
                    && right instanceof Long divisor
                    && divisor == 0;
        }

        private static Pair filter(Pair x, Pair mask) {
            return new Pair(x.node.filter(mask.node).values(), x.expected.filter(mask.expected));
        }

        private static Pair sort(Pair x, Division division) {
            return new Pair(x.node.sort(division.segments), x.expected.sort(division.offsets));
        }

        private static Pair kth(Pair x, int k, Division division) {
            int[] offsets = division.offsets;
            List<Number> sorted = x.expected.sort(offsets).values();
            List<Number> found = IntStream.range(1, offsets.length)
                    .mapToObj(s -> offsets[s - 1] + k < offsets[s] ? sorted.get(offsets[s - 1] + k) : null)
                    .toList();
            return new Pair(x.node.kth(k, division.segments), new PlainColumn(x.node.type(), found));
        }

        private static Pair top(Pair x, int k, Division division) {
            int[] offsets = division.offsets;
            List<Integer> first = IntStream.range(1, offsets.length)
                    .flatMap(s -> IntStream.range(offsets[s - 1], offsets[s]).limit(k))
                    .boxed()
                    .toList();
            return new Pair(
                    x.node.top(k, division.segments).values(),
                    x.expected.sort(offsets).gather(first));
        }

        private static Pair byKey(Pair x, Pair keys, Reduction reduction) {
            Groups groups = keys.node.groups();
            List<List<Integer>> rows = keys.expected.groups();
            int[] offsets = IntStream.concat(IntStream.of(0), rows.stream().mapToInt(List::size))
                    .toArray();
            Arrays.parallelPrefix(offsets, Integer::sum);
            Pair inOrder = new Pair(
                    groups.of(x.node),
                    x.expected.gather(rows.stream().flatMap(List::stream).toList()));
            return fold(inOrder, reduction, Step.Scan.Form.TOTAL, new Division(groups.segments(), offsets));
        }

        private static Pair fold(Pair x, Reduction reduction, Step.Scan.Form form, Division division) {
            // A GPU adds and multiplies floats in another order, which rounds differently.
            boolean rounds =
                    x.node.type().isFloating() && (reduction == Reduction.SUM || reduction == Reduction.PRODUCT);
            Reduction exact = rounds && Suite.isOnDevice() ? Reduction.MAX : reduction;
            Node folded = switch (form) {
                case INCLUSIVE -> x.node.scan(exact, division.segments);
                case EXCLUSIVE -> x.node.exclusiveScan(exact, division.segments);
                case TOTAL -> x.node.reduce(exact, division.segments);
            };
            return new Pair(folded, x.expected.fold(exact, form, division.offsets));
        }

        private Division divide(int length) {
            int each = random.nextInt(2, 7);
            if (random.nextBoolean() && length > 0 && length % each == 0) {
                return new Division(
                        Segments.ofLength(each),
                        IntStream.rangeClosed(0, length / each)
                                .map(s -> s * each)
                                .toArray());
            } else if (random.nextBoolean()) {
                return new Division(Segments.whole(), new int[] {0, length});
            }
            int[] offsets = IntStream.concat(IntStream.of(0, length), random.ints(random.nextInt(9), 0, length + 1))
                    .sorted()
                    .toArray();
            int[] counts = IntStream.range(1, offsets.length)
                    .map(s -> offsets[s] - offsets[s - 1])
                    .toArray();
            return new Division(
                    random.nextBoolean() ? Segments.ofOffsets(offsets) : Segments.ofCounts(counts), offsets);
        }

        private <T> T any(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
