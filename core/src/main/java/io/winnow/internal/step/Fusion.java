package io.winnow.internal.step;

import io.winnow.Algorithm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a program whose results never reach memory. An element-wise step is evaluated inside the step that reads it, which
 * is a later element-wise step, a scan or a compaction. A step and all that is fused into it make a formula. A sort is fused into
 * the steps that pick from its result, which then select their elements without sorting.
 *
 * @param fused for each buffer that needs no memory, the step that defines it
 * @param groupings the sorts whose moves are left out in some runs
 */
public record Fusion(Map<Buffer, Step.Work> fused, List<Grouping> groupings) {
    public static final Fusion NONE = new Fusion(Map.of());

    public Fusion(Map<Buffer, Step.Work> fused) {
        this(fused, List.of());
    }

    /** Fuses what it can. A backend says which picks it {@code selects} faster than it sorts. */
    public static Fusion of(Program program, BiPredicate<Step.Sort, Step.Pick> selects) {
        Map<Buffer, Step.Work> fused = sortsToSkip(program, selects);
        Map<Buffer, Uses> uses = new HashMap<>();
        program.outputs().forEach(output -> uses.put(output, Uses.IN_MEMORY));
        for (int index = program.steps().size() - 1; index >= 0; index--) {
            Step step = program.steps().get(index);
            Uses inside = new Uses(Set.of(index), 1);
            if (step instanceof Term term) {
                Uses readers = uses.getOrDefault(term.out(), Uses.NONE);
                if (readers.depth <= program.tuning().fusedDepth()
                        && !narrowsToOneValue(term)
                        && (readers.formulas.size() <= 1 || isCheap(term))) {
                    fused.put(term.out(), term);
                    inside = new Uses(readers.formulas, readers.depth + 1);
                }
            }
            for (Buffer read : step.elementsRead()) {
                uses.merge(read, evaluates(step, read) ? inside : Uses.IN_MEMORY, Uses::and);
            }
        }
        return new Fusion(fused);
    }

    private static Map<Buffer, Step.Work> sortsToSkip(Program program, BiPredicate<Step.Sort, Step.Pick> selects) {
        Map<Buffer, List<Step>> readers = new HashMap<>();
        for (Step step : program.steps()) {
            step.elementsRead()
                    .forEach(read -> readers.computeIfAbsent(read, _ -> new ArrayList<>())
                            .add(step));
        }
        Map<Buffer, Step.Work> skipped = new HashMap<>();
        for (Step step : program.steps()) {
            if (step instanceof Step.Sort sort
                    && sort.algorithm() == Algorithm.AUTO
                    && !program.outputs().contains(sort.out())) {
                List<Step> picks = readers.getOrDefault(sort.out(), List.of());
                if (picks.size() <= program.tuning().mostPicks()
                        && picks.stream()
                                .allMatch(reader -> reader instanceof Step.Pick pick
                                        && pick.sorted().equals(sort.out())
                                        && selects.test(sort, pick))) {
                    skipped.put(sort.out(), sort);
                }
            }
        }
        return skipped;
    }

    /** The formulas that read a buffer, by the index of their last step, and how many steps deep in them it lies. */
    private record Uses(Set<Integer> formulas, int depth) {
        static final Uses NONE = new Uses(Set.of(), 1);
        static final Uses IN_MEMORY = new Uses(Set.of(), Integer.MAX_VALUE);

        /** Two formulas tell as much as any more would. */
        Uses and(Uses other) {
            return new Uses(
                    Stream.concat(formulas.stream(), other.formulas.stream())
                            .distinct()
                            .limit(2)
                            .collect(Collectors.toSet()),
                    Math.max(depth, other.depth));
        }
    }

    /** Whether a step can take the elements of an operand as a formula makes them. */
    private static boolean evaluates(Step step, Buffer operand) {
        return (step instanceof Term term && !term.readsElsewhere())
                || step instanceof Step.Where
                || (step instanceof Step.Scan scan && !scan.partition().marks().contains(operand));
    }

    /** A formula repeats a single value at every position, which it could not do with one that it made from a longer column. */
    private static boolean narrowsToOneValue(Term term) {
        return Step.stride(term.out()) == 0 && term.elementsRead().stream().anyMatch(read -> Step.stride(read) != 0);
    }

    /** Whether repeating a step in each formula that reads it costs less than storing its result and loading that. */
    private static boolean isCheap(Term term) {
        return term.elementsRead().isEmpty()
                || term.readsElsewhere()
                || (term instanceof Term.Recode recode && recode.coding() == Term.Recode.Coding.ENCODE)
                || (term instanceof Term.Cast cast
                        && cast.source().width() < cast.out().width());
    }

    /** This fusion for a backend that can reduce groups without moving their rows. */
    public Fusion withGroupings(Program program) {
        return new Fusion(fused, Grouping.findAll(program, this));
    }

    /** This fusion with only its sorts. */
    public Fusion withoutFormulas() {
        Map<Buffer, Step.Work> sorts = new HashMap<>(fused);
        sorts.values().removeIf(Term.class::isInstance);
        return new Fusion(sorts);
    }

    /** The step that a formula evaluates in place of loading a buffer, if there is one. */
    public @Nullable Term definition(Buffer buffer) {
        return fused.get(buffer) instanceof Term term ? term : null;
    }

    /** The sort that a pick does the work of, if that is fused into it. */
    public Step.@Nullable Sort sortOf(Step.Pick pick) {
        return fused.get(pick.sorted()) instanceof Step.Sort sort ? sort : null;
    }

    public boolean includes(Step step) {
        return step instanceof Step.Work work && fused.containsKey(work.out());
    }

    /** The buffers whose elements a step loads from memory. */
    public List<Buffer> loads(Step step) {
        Set<Buffer> reached = new LinkedHashSet<>();
        if (!includes(step)) {
            reach(step, reached);
        }
        return reached.stream().filter(buffer -> !fused.containsKey(buffer)).toList();
    }

    /** The buffers that must keep their memory until a step has run, whichever way it is done. */
    public List<Buffer> needs(Step step) {
        Stream<Buffer> withoutMoves = groupings.stream().flatMap(grouping -> grouping.loads(step));
        return Stream.of(step.reads().stream(), loads(step).stream(), withoutMoves)
                .flatMap(buffers -> buffers)
                .filter(buffer -> !fused.containsKey(buffer))
                .toList();
    }

    /** The buffers that a step stores in memory. */
    public List<Buffer> stores(Step step) {
        return includes(step) ? List.of() : step.writes();
    }

    /** What {@code explain()} and profiles call a step: the user's calls that it works for, and what it loads and stores. */
    public String describe(Step step) {
        if (step.writes().isEmpty()) {
            return "a check of " + list(step.reads().stream().map(Buffer::name));
        }
        Set<Buffer> reached = new LinkedHashSet<>();
        reach(step, reached);
        List<String> own = step.writes().stream().map(Buffer::call).toList();
        String others = list(reached.stream()
                .filter(fused::containsKey)
                .sorted(Comparator.comparingInt(Buffer::id))
                .map(Buffer::call)
                .filter(call -> !own.contains(call)));
        String loaded = list(loads(step).stream().map(Buffer::name).filter(name -> !own.contains(name)));
        String stored = step.writes().stream()
                .map(out -> "%s[%s]".formatted(out.type(), out.capacity()))
                .collect(Collectors.joining(", "));
        return "%s%s%s -> %s"
                .formatted(
                        list(own.stream()),
                        others.isEmpty() ? "" : ", fused with " + others,
                        loaded.isEmpty() ? "" : "; from " + loaded,
                        stored);
    }

    private static String list(Stream<String> names) {
        return names.distinct().collect(Collectors.joining(", "));
    }

    private void reach(Step step, Set<Buffer> reached) {
        for (Buffer read : step.elementsRead()) {
            Step definition = fused.get(read);
            if (reached.add(read) && definition != null) {
                reach(definition, reached);
            }
        }
    }
}
