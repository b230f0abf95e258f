package io.winnow.internal.step;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The element-wise steps of a program whose results never reach memory. Each is evaluated inside the step that reads it, which
 * is a later element-wise step, a scan or a compaction. A step and all that is fused into it make a formula.
 *
 * @param fused for each buffer that needs no memory, the step that defines it
 */
public record Fusion(Map<Buffer, Step.Elementwise> fused) {
    public static final Fusion NONE = new Fusion(Map.of());

    public static Fusion of(Program program) {
        Map<Buffer, Step.Elementwise> fused = new HashMap<>();
        Map<Buffer, Uses> uses = new HashMap<>();
        program.outputs().forEach(output -> uses.put(output, Uses.IN_MEMORY));
        for (int index = program.steps().size() - 1; index >= 0; index--) {
            Step step = program.steps().get(index);
            Uses inside = new Uses(Set.of(index), 1);
            if (step instanceof Step.Elementwise term) {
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
        return step instanceof Step.Elementwise
                || step instanceof Step.Where
                || (step instanceof Step.Scan scan
                        && !(scan.partition() instanceof Partition.Ragged ragged
                                && ragged.offsets().equals(operand)));
    }

    /** A formula repeats a single value at every position, which it could not do with one that it made from a longer column. */
    private static boolean narrowsToOneValue(Step.Elementwise term) {
        return Step.stride(term.out()) == 0 && term.elementsRead().stream().anyMatch(read -> Step.stride(read) != 0);
    }

    /** Whether repeating a step in each formula that reads it costs less than storing its result and loading that. */
    private static boolean isCheap(Step.Elementwise term) {
        return term.elementsRead().isEmpty()
                || (term instanceof Step.Cast cast
                        && cast.source().width() < cast.out().width());
    }

    /** The step that a formula evaluates in place of loading a buffer, if there is one. */
    public Step.@Nullable Elementwise definition(Buffer buffer) {
        return fused.get(buffer);
    }

    public boolean includes(Step step) {
        return step instanceof Step.Elementwise term && fused.containsKey(term.out());
    }

    /** The buffers whose elements a step loads from memory. */
    public List<Buffer> loads(Step step) {
        Set<Buffer> reached = new LinkedHashSet<>();
        if (!includes(step)) {
            reach(step, reached);
        }
        return reached.stream().filter(buffer -> !fused.containsKey(buffer)).toList();
    }

    /** The buffers that a step stores in memory. */
    public List<Buffer> stores(Step step) {
        return includes(step) ? List.of() : step.writes();
    }

    private void reach(Step step, Set<Buffer> reached) {
        for (Buffer read : step.elementsRead()) {
            Step definition = definition(read);
            if (reached.add(read) && definition != null) {
                reach(definition, reached);
            }
        }
    }
}
