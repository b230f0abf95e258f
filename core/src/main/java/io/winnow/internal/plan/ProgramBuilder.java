package io.winnow.internal.plan;

import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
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
import org.jspecify.annotations.Nullable;

/** Every step that a flow's nodes were lowered to, from which a program takes those that its outputs need. */
public final class ProgramBuilder {

    /** A step, and the checks that must pass before it runs. */
    private record Guarded(List<Check> checks, Step.Work work) {}

    /** In characters. */
    private static final int LONGEST_CHAIN = 14;

    private final List<Buffer> inputs = new ArrayList<>();
    private final List<Guarded> steps = new ArrayList<>();

    /** Common subexpressions: maps a step, less its output, to the buffer that already holds its result. */
    private final Map<Guarded, Buffer> results = new HashMap<>();

    private final Map<Buffer, Step.Work> definitions = new HashMap<>();

    private final Map<Buffer, Buffer> shapeOrigins = new HashMap<>();

    /** The results of element-wise steps on inputs, whose rows stand where the caller put them. */
    private final Set<Buffer> unmoved = new HashSet<>();

    /** For the text of each call, the input that its first column came from. */
    private final Map<String, String> origins = new HashMap<>();

    private String call = "";

    /** Has the steps from now on go by a call on a column, such as {@code sort(TIMES(price))}. Of a long chain only the ends are named. */
    public void startCall(String operation, Buffer column) {
        String origin = origins.getOrDefault(column.name(), column.name());
        boolean isLong = column.name().length() - origin.length() > LONGEST_CHAIN;
        call = operation + "(" + (isLong ? "... " + origin : column.name()) + ")";
        origins.put(call, origin);
    }

    /** The same for a call on no column. */
    public void startCall(String text) {
        call = text;
    }

    /** The call that steps are now added for. */
    String call() {
        return call;
    }

    public Buffer input(String name, ColumnType type, Shape capacity) {
        inputs.add(new Buffer(bufferCount(), name, type, capacity));
        return inputs.getLast();
    }

    /** An input of one element, which will have these bits in every run. */
    Buffer scalar(String name, ColumnType type, long bits) {
        inputs.add(new Buffer(bufferCount(), name, name, type, Shape.of(1), bits == 0));
        return inputs.getLast();
    }

    /** Returns the buffer that a step writes. It adds the step unless an equal one is there, so no work is done twice. */
    Buffer add(ColumnType type, Shape capacity, List<Check> checks, Function<Buffer, Step.Work> step) {
        return addNamed(call, type, capacity, checks, step);
    }

    /** As {@link #add}, for a buffer that messages should call by the name of its source. */
    Buffer addNamed(
            String name, ColumnType type, Shape capacity, List<Check> checks, Function<Buffer, Step.Work> step) {
        List<Check> needed = checks.stream()
                .filter(check ->
                        !(check instanceof Check.SameLength(Buffer first, Buffer second) && first.equals(second)))
                .toList();
        return results.computeIfAbsent(
                new Guarded(needed, step.apply(new Buffer(-1, "", type, capacity))),
                _ -> addAnew(name, type, capacity, needed, step));
    }

    /** A new buffer with the values of another. */
    public Buffer copy(Buffer source) {
        startCall("output", source);
        return addAnew(source.name(), source.type(), source.capacity(), List.of(), out -> new Term.Copy(source, out));
    }

    private Buffer addAnew(
            String name, ColumnType type, Shape capacity, List<Check> checks, Function<Buffer, Step.Work> step) {
        Buffer out = new Buffer(bufferCount(), name, call, type, capacity, false);
        steps.add(new Guarded(checks, step.apply(out)));
        definitions.put(out, steps.getLast().work);
        Buffer like = sameShapeAs(steps.getLast().work);
        shapeOrigins.put(out, like == null ? out : originOfShape(like));
        if (steps.getLast().work instanceof Term term && !term.readsElsewhere()) {
            List<Buffer> columns = term.elementsRead().stream()
                    .filter(read -> Step.stride(read) != 0)
                    .toList();
            if (!columns.isEmpty() && columns.stream().allMatch(this::isUnmoved)) {
                unmoved.add(out);
            }
        }
        return out;
    }

    public boolean isComputed(Buffer buffer) {
        return definitions.containsKey(buffer);
    }

    /** Whether a buffer is an input, or is calculated from inputs row by row. */
    boolean isUnmoved(Buffer buffer) {
        return !isComputed(buffer) || unmoved.contains(buffer);
    }

    /** The step that writes a buffer, unless that is an input. */
    Step.@Nullable Work definition(Buffer buffer) {
        return definitions.get(buffer);
    }

    /**
     * The earliest buffer behind this one that has its shape in every run. A step that needs only a shape is then added once for all the
     * columns that share it.
     */
    Buffer originOfShape(Buffer buffer) {
        return shapeOrigins.getOrDefault(buffer, buffer);
    }

    private static @Nullable Buffer sameShapeAs(Step.Work step) {
        return switch (step) {
            case Term.Repeat repeat -> repeat.hasShapeOfLike() ? repeat.like() : null;
            case Term term -> term.reads().getFirst();
            case Step.Sort sort -> sort.keys();
            case Step.Spread spread -> spread.column();
            case Step.Scan scan when scan.form() != Step.Scan.Form.TOTAL -> scan.values();
            case Step.Gather gather when !gather.rows() -> gather.indices();
            default -> null;
        };
    }

    /** The steps that the outputs need, each after its checks, with the dead ones dropped. */
    public Program program(Collection<Buffer> outputs, List<Program.Carry> carries, Tuning tuning) {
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
                List.copyOf(carries),
                bufferCount(),
                tuning);
    }

    private int bufferCount() {
        return inputs.size() + steps.size();
    }
}
