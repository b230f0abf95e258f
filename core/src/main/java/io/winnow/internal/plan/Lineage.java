package io.winnow.internal.plan;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Levels;
import io.winnow.internal.memory.Elements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the values of a flow's inputs through the nodes that only move them, to keep ranks from being taken as
 * numbers. Each rule is checked when its node is added, and again in each run, since an input that was added by its
 * type alone may be filled with ranks later.
 *
 * @param <N> the type of the nodes
 */
public final class Lineage<N> {
    /**
     * Where the values of a node come from.
     *
     * @param levels those that they had when the node was added
     * @param inputs those whose columns decide the levels in a run; if there are none, the levels never change
     */
    public record Origin<N>(String name, @Nullable Levels levels, List<N> inputs) {
        public @Nullable Levels levelsIn(Function<N, Column> columns) {
            for (N input : inputs) {
                Optional<Levels> found = columns.apply(input).levels();
                if (found.isPresent()) {
                    return found.get();
                }
            }
            return inputs.isEmpty() ? levels : null;
        }

        private boolean mayBecomeRanks() {
            return levels == null && !inputs.isEmpty();
        }
    }

    /** A check on the levels of two operands, which for an operation on one node are the same. */
    private record Rule<N>(Origin<N> left, Origin<N> right, BiConsumer<@Nullable Levels, @Nullable Levels> check) {}

    private final Map<N, Origin<N>> origins = new HashMap<>();
    private final List<Rule<N>> rules = new ArrayList<>();

    private final Function<N, String> names;
    private final Function<Levels, @Nullable Column> numbers;

    /**
     * Starts with no nodes.
     *
     * @param names gives what messages should call a node
     * @param numbers gives the numbers that ranks stand for, or null if they stand for something else, such as text
     */
    public Lineage(Function<N, String> names, Function<Levels, @Nullable Column> numbers) {
        this.names = names;
        this.numbers = numbers;
    }

    /** Notes an input, whose column decides its levels in each run unless they are {@code fixed}. */
    public void addInput(N input, String name, @Nullable Levels levels, boolean fixed) {
        origins.put(input, new Origin<>(name, levels, fixed ? List.of() : List.of(input)));
    }

    /** Notes that a result holds nothing but values of a source, and returns it. */
    public N moved(N source, N result) {
        origins.put(result, of(source));
        return result;
    }

    /** Notes that a result holds values of two sources, and returns it. One may be plain, as a blank target is. */
    public N merged(N first, N second, N result, String call) {
        Origin<N> left = of(first);
        Origin<N> right = of(second);
        add(new Rule<>(left, right, (a, b) -> {
            if (a != null && b != null) {
                requireSame(call, left, a, right, b);
            }
        }));
        Origin<N> ranked = left.levels != null ? left : right;
        List<N> inputs = Stream.concat(left.inputs.stream(), right.inputs.stream())
                .distinct()
                .toList();
        origins.put(result, new Origin<>(ranked.name, ranked.levels, inputs));
        return result;
    }

    public Origin<N> of(N node) {
        return origins.getOrDefault(node, new Origin<>(names.apply(node), null, List.of()));
    }

    /** A copy for a pipeline, which later changes to the flow must not reach. */
    public Lineage<N> snapshot() {
        Lineage<N> copy = new Lineage<>(names, numbers);
        copy.origins.putAll(origins);
        copy.rules.addAll(rules);
        return copy;
    }

    /** Checks every rule against the columns that the inputs of a run have. */
    public void check(Function<N, Column> columns) {
        rules.forEach(rule -> rule.check.accept(rule.left.levelsIn(columns), rule.right.levelsIn(columns)));
    }

    public void requireNumbers(N node, String call) {
        Origin<N> origin = of(node);
        add(new Rule<>(origin, origin, (levels, _) -> {
            if (levels != null) {
                throw new IllegalArgumentException(
                        "%s needs numbers, but %s holds the ranks of %s, which can only be sorted, grouped and moved"
                                .formatted(call, origin.name, levels));
            }
        }));
    }

    /** Requires that a type holds every rank of a node's labels, if it has any, since another rank would give another label. */
    public void requireLabelsFit(N node, ColumnType type) {
        Origin<N> origin = of(node);
        add(new Rule<>(origin, origin, (levels, _) -> {
            int last = levels == null
                    ? 0
                    : Math.max(levels.labels().map(List::size).orElse(0) - 1, 0);
            if (type.isFloating() ? type == ColumnType.FLOAT32 && last > 1 << 24 : !Elements.holds(type, last)) {
                throw new IllegalArgumentException("cast would mix up the %d labels of %s, which %s cannot tell apart"
                        .formatted(last + 1, origin.name, type));
            }
        }));
    }

    /** Requires that two nodes hold ranks of the same levels, or both hold numbers. */
    public void requireComparable(N first, N second, String call) {
        Origin<N> left = of(first);
        Origin<N> right = of(second);
        add(new Rule<>(left, right, (a, b) -> requireSame(call, left, a, right, b)));
    }

    /**
     * The numbers that a node's ranks stand for, or null if it holds no such ranks. They are compiled into the flow, so
     * no run may bring others.
     */
    public @Nullable Column numbersBehind(N node, String call) {
        Origin<N> origin = of(node);
        Column compiled = numbersOf(origin.levels);
        add(new Rule<>(origin, origin, (levels, _) -> {
            if (!Objects.equals(numbersOf(levels), compiled)) {
                throw new IllegalArgumentException(
                        "%s needs the numbers of %s, which now holds %s that the flow was not built for: give that column to Flow.input"
                                .formatted(call, origin.name, describe(levels)));
            }
        }));
        return compiled;
    }

    /** The levels that a node's ranks have now. Something that follows from them is compiled into the flow, so no run may bring others. */
    public @Nullable Levels fixLevels(N node, String call) {
        Origin<N> origin = of(node);
        add(new Rule<>(origin, origin, (levels, _) -> {
            if (!Objects.equals(levels, origin.levels)) {
                throw new IllegalArgumentException(
                        "%s needs the labels of %s, which now holds %s that the flow was not built for: give that column to Flow.input"
                                .formatted(call, origin.name, describe(levels)));
            }
        }));
        return origin.levels;
    }

    private void add(Rule<N> rule) {
        if (!rule.left.mayBecomeRanks() && !rule.right.mayBecomeRanks()) {
            rule.check.accept(rule.left.levels, rule.right.levels);
        }
        rules.add(rule);
    }

    private static void requireSame(
            String call, Origin<?> left, @Nullable Levels a, Origin<?> right, @Nullable Levels b) {
        if (!Objects.equals(a, b)) {
            throw new IllegalArgumentException(
                    "%s cannot mix %s, which holds %s, with %s, which holds %s: rank all the values in one call, and slice the result"
                            .formatted(call, left.name, describe(a), right.name, describe(b)));
        }
    }

    private @Nullable Column numbersOf(@Nullable Levels levels) {
        return levels == null ? null : numbers.apply(levels);
    }

    private static String describe(@Nullable Levels levels) {
        return levels == null ? "numbers" : "ranks of " + levels;
    }
}
