package io.winnow.internal.step;

import io.winnow.Reduction;
import io.winnow.internal.keys.KeyOrder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A sort that moves columns only so that each run of equal keys can be reduced, as in a sum by key. Whenever the keys span a small
 * range, a backend can do without the moves, and add each row straight to its key's total. The sort is stable, so on the CPU each total then meets
 * its values in the same order, and has the same bits.
 *
 * <pre>
 * usually                           if the keys span a small range
 * order, sortedKeys = sort(keys)    sortedKeys = countingSort(keys)
 * rows = values[order]              (left out)
 * runs = runsOf(sortedKeys)         runs = runsOf(sortedKeys)
 * sums = reduce(rows, runs)         sums[counterOf(keys[i])] += values[i], for each i
 * </pre>
 *
 * @param moves the gathers by the sort's order, and the terms on what those give. Only the reductions may need them.
 * @param totals for each step that reduces the runs, its reduction. A gather of each run's first position is among them, as the minimum
 *     of the run's positions, which is the same since the sort is stable.
 * @param unsorted for each column in the order of the sort, the one that it was gathered from
 * @param formulas evaluates the values of each reduction from those columns, with no step stored in between
 */
public record Grouping(
        Step.SortPairs pairs,
        Set<Step> moves,
        Map<Step, Step.Scan> totals,
        Map<Buffer, Buffer> unsorted,
        Fusion formulas) {
    /** A formula is built by recursion, so longer ones are left to the steps that cut them. */
    private static final int MOST_TERMS = 256;

    /** The groupings of a program, given what its backend fuses. */
    public static List<Grouping> findAll(Program program, Fusion fusion) {
        Map<Buffer, Step> definitions = program.definitions();
        return program.steps().stream()
                .flatMap(step -> step instanceof Step.SortPairs pairs && pairs.keys() != null
                        ? new Finder(program, definitions, pairs, pairs.keys()).find(fusion).stream()
                        : Stream.empty())
                .toList();
    }

    /** The buffers that a step loads if the moves are left out. Only a reduction has any. */
    public Stream<Buffer> loads(Step step) {
        Step.Scan total = totals.get(step);
        return total == null
                ? Stream.empty()
                : Stream.concat(
                        Stream.of(pairs.sort().keys()),
                        formulas.loads(total).stream().map(this::source));
    }

    /** What is loaded in place of a buffer if the moves are left out. */
    public Buffer source(Buffer buffer) {
        return unsorted.getOrDefault(buffer, buffer);
    }

    /** Follows what a sort moves through the steps after it. */
    private static final class Finder {
        private final Program program;
        private final Map<Buffer, Step> definitions;
        private final Step.SortPairs pairs;
        private final KeyRuns runs;

        /** What the sort carries with its keys: their positions, unless it moves a column of values itself. */
        private final Buffer order;

        private final Set<Step> moves = new HashSet<>();
        private final Map<Step, Step.Scan> totals = new HashMap<>();
        private final Map<Buffer, Buffer> unsorted = new HashMap<>();
        private final Map<Buffer, Step.Work> terms = new HashMap<>();

        /** The buffers that are never written if the moves are left out. */
        private final Set<Buffer> unwritten = new HashSet<>();

        Finder(Program program, Map<Buffer, Step> definitions, Step.SortPairs pairs, Step.Gather keys) {
            this.program = program;
            this.definitions = definitions;
            this.pairs = pairs;
            runs = new KeyRuns(definitions, keys.out());
            pairs.gathers().forEach(gather -> unsorted.put(gather.out(), gather.source()));
            order = pairs.sort().out();
            unwritten.add(order);
        }

        Optional<Grouping> find(Fusion fusion) {
            for (Step step : program.steps()) {
                // The check of a permutation reads it too, if the column that it is meant for turns out to be shorter.
                List<Buffer> read =
                        step instanceof Check.ValidIndices check ? List.of(check.indices()) : step.elementsRead();
                if (read.stream().anyMatch(unwritten::contains) && !absorbs(step)) {
                    return Optional.empty();
                }
            }
            Map<Buffer, Step.Work> fused = new HashMap<>(fusion.fused());
            fused.putAll(terms);
            if (pairs.values() == null) {
                fused.put(order, new Term.Position(pairs.sort().keys(), order));
            }
            Fusion formulas = new Fusion(fused);
            boolean holds = !totals.isEmpty()
                    && terms.size() <= MOST_TERMS
                    && program.outputs().stream().noneMatch(unwritten::contains)
                    && totals.keySet().stream()
                            .allMatch(step -> !(step instanceof Step.Scan scan)
                                    || ignoresOrder(scan.values(), formulas, new HashSet<>()));
            return holds ? Optional.of(new Grouping(pairs, moves, totals, unsorted, formulas)) : Optional.empty();
        }

        /** Files a step that reads an unwritten buffer as a move or a total. Returns false if it is neither, which ends the search. */
        private boolean absorbs(Step step) {
            if (step instanceof Step.Scan scan) {
                totals.put(scan, scan);
                return scan.form() == Step.Scan.Form.TOTAL && runs.are(scan.partition());
            }
            if (step instanceof Step.Gather firsts
                    && firsts.source().equals(order)
                    && pairs.values() == null
                    && definitions.get(firsts.indices()) instanceof Step.Boundaries starts) {
                totals.put(
                        firsts,
                        new Step.Scan(
                                order,
                                Reduction.MIN,
                                Step.Scan.Form.TOTAL,
                                starts.partition(),
                                0,
                                KeyOrder.PLAIN,
                                firsts.out()));
                return !firsts.rows() && starts.kind() == Step.Boundaries.Of.STARTS && runs.are(starts.partition());
            }
            moves.add(step);
            if (step instanceof Term term) {
                terms.put(term.out(), term);
                unwritten.add(term.out());
                return true;
            }
            return step instanceof Step.Gather gather
                    ? absorbsGather(gather)
                    : step instanceof Step.Gathers gathers
                            && gathers.columns().stream().allMatch(this::absorbsGather);
        }

        private boolean absorbsGather(Step.Gather gather) {
            boolean isByOrder = pairs.values() == null && gather.indices().equals(order);
            unsorted.put(gather.out(), gather.source());
            unwritten.add(gather.out());
            return isByOrder && !gather.rows() && !unwritten.contains(gather.source());
        }

        /** Whether a formula gives each row the same value wherever that row stands. */
        private boolean ignoresOrder(Buffer values, Fusion formulas, Set<Buffer> seen) {
            Term term = formulas.definition(values);
            if (term == null) {
                return unsorted.containsKey(values) || Step.stride(values) == 0;
            }
            return !term.dependsOnPosition()
                    && term.reads().stream().allMatch(read -> !seen.add(read) || ignoresOrder(read, formulas, seen));
        }
    }
}
