package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.plan.Options;
import io.winnow.internal.plan.Planner;
import io.winnow.internal.plan.Selector;
import io.winnow.internal.plan.SortKey;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * An order of rows by one or more keys of any types, which must be equally long. Each key breaks the ties of those before
 * it, and rows that still tie stay as they stood.
 *
 * {@snippet :
 * Order order = Order.by(delay, Direction.DESCENDING, Nulls.FIRST).then(distance);
 * Node ids = id.gather(order.argsort());
 * }
 *
 * <p>Each operation takes {@link Segments}, and those that sort take an {@link Algorithm}.
 */
public final class Order {
    private static final List<Class<? extends Option>> OF_KEY = List.of(Direction.class, Nulls.class);
    private static final List<Class<? extends Option>> OF_SORT = List.of(Segments.class, Algorithm.class);

    private static final List<Class<? extends Option>> OF_ARGSORT =
            List.of(Segments.class, Algorithm.class, Positions.class);

    private final List<Node> nodes;
    private final List<SortKey> keys;

    private Order(List<Node> nodes, List<SortKey> keys) {
        this.nodes = nodes;
        this.keys = keys;
    }

    /**
     * The order of one key.
     *
     * @param options a {@link Direction} and {@link Nulls}
     */
    public static Order by(Node key, Option... options) {
        return new Order(List.of(key), List.of(new SortKey(key.value(), Options.of("a key", OF_KEY, options))));
    }

    /** This order, with its ties broken by one more key, which takes the options of {@link #by}. */
    public Order then(Node key, Option... options) {
        flow().own(key);
        return new Order(
                Stream.concat(nodes.stream(), Stream.of(key)).toList(),
                Stream.concat(keys.stream(), by(key, options).keys.stream()).toList());
    }

    /** As {@link Node#argsort}, and it takes {@link Positions} too. */
    public Node argsort(Option... options) {
        Options given = flow().options("argsort", OF_ARGSORT, options);
        return node("argsort", options, planner("argsort").sorts().argsort(keys, given));
    }

    /** The first {@code k} rows of each segment, in order, or all that it has. Rows in no segment are left out. It takes {@link Positions} too, for {@link Selection#positions}. */
    public Selection top(int k, Option... options) {
        Options given = flow().options("top", OF_ARGSORT, options);
        Selector selector = planner("top").selector();
        Selector.Kept kept = selector.top(keys, k, given);
        Buffer positions = given.positions() == Positions.IN_COLUMN
                ? kept.positions()
                : selector.inSegments(kept, keys.getFirst().data(), given);
        return new Selection(nodes.getFirst(), node("top " + k, options, positions), kept);
    }

    /** For each row, its place in its segment's order, from 0: {@code [30, 10, 20]} gives {@code [2, 0, 1]}. */
    public Node ranks(Ranking ranking, Option... options) {
        return node(
                "ranks " + requireNonNull(ranking, "ranking"),
                options,
                planner("ranks").adjacent().ranks(keys, ranking, flow().options("ranks", OF_SORT, options)));
    }

    /** For each segment, whether it is in this order already. */
    public Node isSorted(Option... options) {
        return node(
                "isSorted",
                options,
                planner("isSorted").adjacent().isSorted(keys, flow().options("isSorted", Options.OF_SCAN, options)));
    }

    /** Sorts each segment, and divides it into runs of equal keys. A row in no segment is a group of its own. */
    public Groups groups(Option... options) {
        Options given = flow().options("groups", OF_SORT, options);
        Planner planner = planner("groups");
        List<SortKey> integers = planner.adjacent().asIntegers(keys);
        Buffer heads = planner.adjacent().sortedHeads(integers, given);
        return new Groups(
                nodes.getFirst(),
                node("groups", options, planner.sorts().permutation(integers, given)),
                planner.segments().divide(keys.getFirst().data(), given),
                heads,
                planner.segments().byFlags(heads),
                places -> planner.adjacent().valuesInOrder(keys, given, places));
    }

    /** True where the keys, as they stand, differ from those of the row before. */
    Node heads() {
        return node("runs", new Option[0], planner("ofRuns").adjacent().heads(keys, new Partition.Whole()));
    }

    /** Splits the options of a {@link Node}'s method into those of its key and those of the operation. */
    static <T> T ofOne(Node key, Option[] options, BiFunction<Order, Option[], T> operation) {
        Predicate<Option> ofKey =
                option -> OF_KEY.contains(requireNonNull(option, "option").getClass());
        return operation.apply(
                by(key, Stream.of(options).filter(ofKey).toArray(Option[]::new)),
                Stream.of(options).filter(ofKey.negate()).toArray(Option[]::new));
    }

    private Planner planner(String call) {
        return flow().planner(call, nodes.getFirst());
    }

    private Flow flow() {
        return nodes.getFirst().flow();
    }

    private Node node(String call, Option[] options, Buffer result) {
        Stream<Option> unusual = keys.stream()
                .<Option>flatMap(key -> Stream.of(key.direction(), key.nulls()))
                .filter(option -> keys.size() == 1 && (option == Direction.DESCENDING || option == Nulls.FIRST));
        return flow().add(
                        call,
                        Stream.concat(unusual, Stream.of(options)).toArray(Option[]::new),
                        new Value(result),
                        nodes);
    }
}
