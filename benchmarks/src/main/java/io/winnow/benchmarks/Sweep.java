package io.winnow.benchmarks;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT32;
import static java.util.Map.entry;

import io.winnow.Backend;
import io.winnow.ColumnType;
import io.winnow.Node;
import io.winnow.Ranking;
import io.winnow.Reduction;
import io.winnow.Rolling;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Sortedness;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The row that looks for cliffs. It times every public operation on each kind of column and of segments, and each beside the
 * most that it should take: four copies if it needs no sort, twice a plain loop if it reads at random, and otherwise three
 * stable argsorts of the same keys.
 *
 * @param id the row's, which tells whether it is for a GPU
 */
record Sweep(String id, Backend backend) {
    private static final int CPU_LENGTH = 3_000_000;
    private static final int GPU_LENGTH = 30_000_000;

    /** Segments of these lengths are the longest that some algorithm takes. */
    private static final List<Integer> THRESHOLDS = List.of(32, 256, 1024, 4096, 32_768);

    /** Segments of one length, or of none if that is 0, or ragged ones if it is negative. */
    private record Division(String name, int length) {
        static final Division WHOLE = new Division("whole", 0);
        static final Division SLOTS = new Division("in slots of 30", 30);
        static final List<Division> ALL = List.of(WHOLE, of(5), of(300), of(50_000), new Division("ragged", -1), SLOTS);

        static Division of(int length) {
            return new Division("by " + length, length);
        }
    }

    private static final Map<String, UnaryOperator<Node>> ELEMENTWISE = new TreeMap<>(Map.ofEntries(
            entry("plus", x -> x.plus(3)),
            entry("times", x -> x.times(x)),
            entry("divided by", x -> x.dividedBy(7)),
            entry("mod", x -> x.mod(7)),
            entry("min", x -> x.minimum(0)),
            entry("less", x -> x.lessThan(1)),
            entry("abs", x -> x.minus(1).abs()),
            entry("floor", x -> x.times(0.5).floor()),
            entry("sqrt", Node::sqrt),
            entry("bits", x -> x.cast(INT32).shiftRight(3).xor(5)),
            entry("logic", x -> x.greaterThan(0).or(x.equalTo(3).not())),
            entry("choose", x -> x.lessThan(1).choose(x, 2)),
            entry("nullIf", x -> x.nullIf(x.lessThan(1))),
            entry("range", x -> x.plus(x.flow().range(x.capacity().length()))),
            entry(
                    "outer",
                    x -> x.gather(x.flow().range(3000))
                            .outer(x.flow().range(x.capacity().length() / 3000), Node::minus)),
            entry("cast to float", x -> x.cast(x.type() == FLOAT32 ? FLOAT64 : FLOAT32)),
            entry("cast to short", x -> x.cast(ColumnType.INT16)),
            entry("isNull", Node::isNull),
            entry("orElse", x -> x.orElse(1).maximum(1))));

    /** These take a matrix. */
    private static final Map<String, UnaryOperator<Node>> ON_ROWS = new TreeMap<>(Map.of(
            "transpose", Node::transpose,
            "row sums", m -> m.sum(Segments.rows()),
            "minus a row", m -> m.minus(m.gather(m.flow().range(m.capacity().columns())))));

    private static final Map<String, BiFunction<Node, Segments, Node>> WITHOUT_A_SORT = new TreeMap<>(Map.ofEntries(
            entry("sum", Node::sum),
            entry("product", (x, in) -> x.reduce(Reduction.PRODUCT, in)),
            entry("maximum", Node::max),
            entry("count", Node::count),
            entry("mean", Node::mean),
            entry("argMin", Node::argMin),
            entry("running sum", Node::runningSum),
            entry("minimum before", (x, in) -> x.exclusiveScan(Reduction.MIN, in)),
            entry("positions", Node::positions),
            entry("segmentNumbers", Node::segmentNumbers),
            entry("spread", (x, in) -> x.max(in).spread(x, in)),
            entry("isSorted", Node::isSorted),
            entry("filter", (x, in) -> x.filter(x.greaterThan(0), in).values())));

    private static final Map<String, BiFunction<Node, Segments, Node>> LIKE_A_SORT = new TreeMap<>(Map.ofEntries(
            entry("sort", Node::sort),
            entry("sortBy", (x, in) -> x.plus(1).sortBy(x, in)),
            entry("top 3", (x, in) -> x.top(3, in).values()),
            entry("top 200", (x, in) -> x.top(200, in).values()),
            entry("kth", (x, in) -> x.kth(2, in)),
            entry("median", Node::median),
            entry("quantile", (x, in) -> x.quantile(0.9, in)),
            entry("quartiles", (x, in) -> x.quantiles(new double[] {0.25, 0.5, 0.75}, in)),
            entry("rolling", (x, in) -> x.rolling(Rolling.median(50), in)),
            entry("ranks", (x, in) -> x.ranks(Ranking.AVERAGE, in)),
            entry("group counts", (x, in) -> x.groups(in).counts()),
            entry("group spread", (x, in) -> x.groups(in).spread(x.groups(in).counts())),
            entry("unique", (x, in) -> x.groups(in).unique().values())));

    /** Whether a row is within its limit, and so is not worth listing. */
    static boolean passes(Row row) {
        return row.id().endsWith("sweep") && row.peerMillis() != null && row.winnowMillis() <= row.peerMillis();
    }

    Stream<Case> cases() {
        Stream<Case> byColumn = columns()
                .flatMap(keys -> Stream.of(
                                ELEMENTWISE.entrySet().stream()
                                        .map(each -> of(
                                                each.getKey(),
                                                keys,
                                                Division.WHOLE,
                                                (x, _) -> each.getValue().apply(x),
                                                copies())),
                                Stream.of(3, 1000).flatMap(columns -> onRows(keys, columns)),
                                Division.ALL.stream().flatMap(division -> inSegments(keys, division)),
                                atRandom(keys))
                        .flatMap(cases -> cases));
        return Stream.of(byColumn, pastThresholds(), oneQuery(), new Growth(id, backend, length()).cases())
                .flatMap(cases -> cases);
    }

    /** The cases that others are held against. */
    Stream<Case> yardsticks() {
        return Stream.of(
                        columns().flatMap(keys -> Division.ALL.stream().map(division -> argsort(keys, division))),
                        types().map(type -> Data.keys(type, length()))
                                .flatMap(keys -> PlainLoops.NAMES.stream().map(name -> plainLoop(name, keys))),
                        types().flatMap(type -> THRESHOLDS.stream()
                                .map(length -> argsort(Data.keys(type, length()), Division.of(length)))),
                        new Growth(id, backend, length()).yardsticks())
                .flatMap(cases -> cases);
    }

    private Stream<Case> onRows(Data keys, int columns) {
        List<Data> matrix = List.of(keys.first(Shape.of(length() / columns, columns)));
        return ON_ROWS.entrySet().stream()
                .map(each -> of(
                        name(each.getKey(), keys) + ", rows of " + columns,
                        matrix,
                        in -> each.getValue().apply(in.getFirst()),
                        copies()));
    }

    private Stream<Case> inSegments(Data keys, Division division) {
        Peer sorts = new Peer("3 argsorts", true, new Peer.Scaled(argsort(keys, division), 3));
        return Stream.concat(
                WITHOUT_A_SORT.entrySet().stream()
                        .map(each -> of(each.getKey(), keys, division, each.getValue(), copies())),
                LIKE_A_SORT.entrySet().stream().map(each -> of(each.getKey(), keys, division, each.getValue(), sorts)));
    }

    private Stream<Case> atRandom(Data keys) {
        Data indices = Data.below(length(), length(), 7);
        Data sorted = Data.keys(keys.type(), length(), Data.Spread.SORTED);
        Function<String, Peer> loops = name ->
                new Peer("2 plain loops", true, new Peer.Scaled(plainLoop(name, Data.keys(keys.type(), length())), 2));
        return Stream.of(
                of(
                        name("gather", keys),
                        List.of(keys, indices),
                        in -> in.get(0).gather(in.get(1)),
                        loops.apply("gather")),
                of(
                        name("scatter", keys),
                        List.of(keys, indices),
                        in -> in.get(0).scatter(in.get(1), in.get(0)),
                        loops.apply("scatter")),
                of(
                        name("search", keys),
                        List.of(sorted, keys),
                        in -> in.get(0).lowerBound(in.get(1)),
                        loops.apply("search")));
    }

    private Stream<Case> pastThresholds() {
        return types().map(type -> Data.keys(type, length()))
                .flatMap(keys -> THRESHOLDS.stream()
                        .map(length -> of(
                                "argsort",
                                keys,
                                Division.of(length + 1),
                                Node::argsort,
                                new Peer(
                                        "twice that by " + length,
                                        true,
                                        new Peer.Scaled(argsort(keys, Division.of(length)), 2)))));
    }

    /** The work must follow the answer, so these may not take the time to read the column. */
    private Stream<Case> oneQuery() {
        List<Data> inputs = List.of(Data.keys(INT32, length(), Data.Spread.SORTED), Data.below(length(), 1, 7));
        Peer copy = new Peer("a copy", true, new Peer.Copies(1, isOnGpu()));
        return Stream.of(
                of("gather of one element", inputs, in -> in.get(0).gather(in.get(1)), copy),
                of("search for one element", inputs, in -> in.get(0).lowerBound(in.get(1), Sortedness.TRUSTED), copy));
    }

    private Stream<Data> columns() {
        return types().flatMap(type -> Stream.of(Data.Spread.UNIFORM, Data.Spread.SORTED)
                        .map(spread -> Data.keys(type, length(), spread)))
                .flatMap(keys -> Stream.of(keys, keys.withNulls()));
    }

    private static Stream<ColumnType> types() {
        return Stream.of(ColumnType.UINT8, INT32, FLOAT32, FLOAT64);
    }

    private Peer copies() {
        return new Peer("4 copies", true, new Peer.Copies(4, isOnGpu()));
    }

    private Case argsort(Data keys, Division division) {
        return of("argsort", keys, division, Node::argsort);
    }

    private Case plainLoop(String operation, Data keys) {
        return new Case(
                id, name("a loop to " + operation, keys), 1, 0, Pace.GLANCE, () -> PlainLoops.of(operation, keys));
    }

    private Case of(
            String operation, Data keys, Division division, BiFunction<Node, Segments, Node> work, Peer... limit) {
        String name = name(operation, keys) + ", " + division.name;
        if (division.equals(Division.SLOTS)) {
            Data counts = Data.below(division.length + 1, length() / division.length, 8);
            return of(
                    name,
                    List.of(keys, counts),
                    in -> work.apply(in.get(0), Segments.ofSlots(division.length, in.get(1))),
                    limit);
        } else if (division.length < 0) {
            return of(
                    name,
                    () -> List.of(keys, Data.powerLawOffsets(length())),
                    in -> work.apply(in.get(0), Segments.ofOffsets(in.get(1))),
                    limit);
        }
        Segments segments = division.length == 0 ? Segments.whole() : Segments.ofLength(division.length);
        Data fitting = keys.first(Shape.of(length() - length() % Math.max(division.length, 1)));
        return of(name, List.of(fitting), in -> work.apply(in.getFirst(), segments), limit);
    }

    private Case of(String name, List<Data> inputs, Function<List<Node>, Node> work, Peer... limit) {
        return of(name, () -> inputs, work, limit);
    }

    private Case of(String name, Supplier<List<Data>> inputs, Function<List<Node>, Node> work, Peer... limit) {
        return new Case(
                id,
                name,
                1,
                0,
                Pace.GLANCE,
                () -> Compiled.on(backend, inputs.get(), in -> List.of(work.apply(in))),
                limit);
    }

    private static String name(String operation, Data keys) {
        return "%s: %s%s%s"
                .formatted(
                        operation,
                        keys.type(),
                        keys.name().contains("SORTED") ? " ascending" : "",
                        keys.nullable() ? " with nulls" : "");
    }

    private boolean isOnGpu() {
        return id.equals("sweep");
    }

    private int length() {
        return isOnGpu() ? GPU_LENGTH : CPU_LENGTH;
    }
}
