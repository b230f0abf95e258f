package io.winnow.tornado.group;

import io.winnow.Algorithm;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Grouping;
import io.winnow.internal.step.KeyRuns;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import io.winnow.internal.step.Tuning;
import io.winnow.tornado.formula.Formula;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sort of a whole column whose only use is to summarise each run of equal keys: by its key, its length, or a reduction of its rows. A
 * {@link KeyTable} can give all of those.
 *
 * @param sorting the step that sorts, with or without values
 * @param runs finds where the runs start
 * @param unneeded the steps that only lead from the sort to the summaries
 * @param keys the gathers of each run's key
 * @param counts the steps that give each run's length
 * @param grouping the reductions, if there are any
 */
record RunSummaries(
        Step sorting,
        Step.Sort sort,
        Step.Where runs,
        Set<Step> unneeded,
        Set<Step.Gather> keys,
        Set<Step.Boundaries> counts,
        @Nullable Grouping grouping) {

    static List<RunSummaries> findAll(Program program, Fusion fusion) {
        Stream<RunSummaries> ofKeys = program.steps().stream()
                .flatMap(step -> step instanceof Step.Sort sort && givesManyIntegers(sort, program.tuning())
                        ? find(program, sort, sort, sort.out(), null).stream()
                        : Stream.empty());
        Stream<RunSummaries> ofRows = fusion.groupings().stream()
                .filter(grouping -> grouping.totals().values().stream()
                        .allMatch(total -> fitsOneKernel(total.values(), grouping.formulas())))
                .flatMap(grouping -> find(
                        program,
                        grouping.pairs(),
                        grouping.pairs().sort(),
                        Objects.requireNonNull(grouping.pairs().keys()).out(),
                        grouping)
                        .stream());
        return Stream.concat(ofKeys, ofRows).toList();
    }

    private static boolean fitsOneKernel(Buffer values, Fusion formulas) {
        Term last = formulas.definition(values);
        return last == null || Formula.storing(last, formulas).fitsOneKernel();
    }

    private static boolean givesManyIntegers(Step.Sort sort, Tuning tuning) {
        return !sort.indexed()
                && sort.algorithm() == Algorithm.AUTO
                && sort.partition() instanceof Partition.Whole
                && !sort.keys().type().isFloating()
                && sort.keys().capacity().length() > tuning.fusedGatherLength();
    }

    /** Follows the sorted keys through the steps after the sort. Gives nothing if one of them needs more than a summary. */
    private static Optional<RunSummaries> find(
            Program program, Step sorting, Step.Sort sort, Buffer sortedKeys, @Nullable Grouping grouping) {
        Step.Where runs = KeyRuns.find(program, sortedKeys).orElse(null);
        if (runs == null) {
            return Optional.empty();
        }
        RunSummaries found = new RunSummaries(
                sorting,
                sort,
                runs,
                new HashSet<>(grouping == null ? Set.of() : grouping.moves()),
                new HashSet<>(),
                new HashSet<>(),
                grouping);
        Set<Buffer> unwritten = new HashSet<>(Set.of(sortedKeys, runs.out()));
        Set<Buffer> starts = new HashSet<>();
        for (Step step : program.steps()) {
            if (step.equals(runs)
                    || found.totals().containsKey(step)
                    || Collections.disjoint(step.elementsRead(), unwritten)) {
                continue;
            }
            switch (step) {
                case Term term -> {
                    found.unneeded.add(term);
                    unwritten.add(term.out());
                }
                case Step.Boundaries lengths
                when found.gives(lengths, Step.Boundaries.Of.LENGTHS) -> found.counts.add(lengths);
                case Step.Boundaries firsts
                when found.gives(firsts, Step.Boundaries.Of.STARTS) -> {
                    found.unneeded.add(firsts);
                    unwritten.add(firsts.out());
                    starts.add(firsts.out());
                }
                case Step.Gather gather
                when !gather.rows() && gather.source().equals(sortedKeys) && starts.contains(gather.indices()) ->
                    found.keys.add(gather);
                default -> {
                    return Optional.empty();
                }
            }
        }
        return Collections.disjoint(program.outputs(), unwritten) ? Optional.of(found) : Optional.empty();
    }

    private boolean gives(Step.Boundaries step, Step.Boundaries.Of kind) {
        return step.kind() == kind
                && step.partition() instanceof Partition.Ragged ragged
                && ragged.offsets().equals(runs.out());
    }

    Map<Step, Step.Scan> totals() {
        return grouping == null ? Map.of() : grouping.totals();
    }

    /** The steps that a table does in another way, or leaves out. */
    Stream<Step> steps() {
        return Stream.of(Set.of(sorting, runs), unneeded, keys, counts, totals().keySet())
                .flatMap(Set::stream);
    }
}
