package io.winnow.internal.plan;

import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Every step that a flow's nodes were lowered to, from which a program takes those that its outputs need. */
public final class ProgramBuilder {

    /** A step, and the checks that must pass before it runs. */
    private record Guarded(List<Step.Check> checks, Step.Work work) {}

    private final List<Buffer> inputs = new ArrayList<>();
    private final List<Guarded> steps = new ArrayList<>();

    /** Common subexpressions: maps a step, less its output, to the buffer that already holds its result. */
    private final Map<Guarded, Buffer> results = new HashMap<>();

    public Buffer input(String name, ColumnType type, Shape capacity) {
        inputs.add(new Buffer(bufferCount(), name, type, capacity));
        return inputs.getLast();
    }

    /** Returns the buffer that a step writes. It adds the step unless an equal one is there, so no work is done twice. */
    Buffer add(
            String verb, ColumnType type, Shape capacity, List<Step.Check> checks, Function<Buffer, Step.Work> step) {
        return addNamed(verb + "#" + (steps.size() + 1), type, capacity, checks, step);
    }

    /** As {@link #add}, for a buffer that messages should call by a name that the user knows. */
    Buffer addNamed(
            String name, ColumnType type, Shape capacity, List<Step.Check> checks, Function<Buffer, Step.Work> step) {
        List<Step.Check> needed = checks.stream()
                .filter(check ->
                        !(check instanceof Step.SameLength(Buffer first, Buffer second) && first.equals(second)))
                .toList();
        return results.computeIfAbsent(
                new Guarded(needed, step.apply(new Buffer(-1, "", type, capacity))),
                _ -> addAnew(name, type, capacity, needed, step));
    }

    /** A new buffer with the values of another. */
    public Buffer copy(Buffer source) {
        return addAnew(
                "copy#" + (steps.size() + 1),
                source.type(),
                source.capacity(),
                List.of(),
                out -> new Step.Copy(source, out));
    }

    private Buffer addAnew(
            String name, ColumnType type, Shape capacity, List<Step.Check> checks, Function<Buffer, Step.Work> step) {
        Buffer out = new Buffer(bufferCount(), name, type, capacity);
        steps.add(new Guarded(checks, step.apply(out)));
        return out;
    }

    /** The steps that the outputs need, each after its checks, with the dead ones dropped. */
    public Program program(Collection<Buffer> outputs, Tuning tuning) {
        Set<Buffer> needed = new HashSet<>(outputs);
        for (Guarded step : steps.reversed()) {
            if (needed.contains(step.work.out())) {
                needed.addAll(step.work.reads());
                step.checks.forEach(check -> needed.addAll(check.reads()));
            }
        }
        Set<Step> ordered = new LinkedHashSet<>();
        for (Guarded step : steps) {
            if (needed.contains(step.work.out())) {
                ordered.addAll(step.checks);
                ordered.add(step.work);
            }
        }
        return new Program(
                List.copyOf(inputs),
                GatherFusion.apply(PairFusion.apply(List.copyOf(ordered), outputs, tuning), tuning),
                List.copyOf(outputs),
                bufferCount(),
                tuning);
    }

    private int bufferCount() {
        return inputs.size() + steps.size();
    }
}
