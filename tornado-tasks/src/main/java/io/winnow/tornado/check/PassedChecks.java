package io.winnow.tornado.check;

import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Remembers which checks the inputs on a device have passed. A check ends a graph, since the host must wait for its answer. Offsets and indices often
 * stay the same for many runs, and those runs are spared that wait.
 */
public final class PassedChecks {
    /** The inputs that only an upload can change. */
    private final Set<Buffer> uploadedOnly;

    /** For each check that the present values have passed, the shapes of what it read. */
    private final Map<Step, List<Shape>> passed = new HashMap<>();

    public PassedChecks(Program program) {
        uploadedOnly = new HashSet<>(program.inputs());
        program.carries().forEach(carry -> uploadedOnly.remove(carry.input()));
    }

    /** If a step is a check of inputs, has it run only when their values or the shapes that it depends on have changed. */
    public CompiledStep skipIfPassed(Step step, CompiledStep compiled) {
        if (!(step instanceof Check)
                || step.elementsRead().isEmpty()
                || !uploadedOnly.containsAll(step.elementsRead())) {
            return compiled;
        }
        return new CompiledStep(compiled.method(), sizes -> {
            List<Shape> shapes = step.reads().stream().map(sizes::of).toList();
            if (!shapes.equals(passed.get(step))) {
                compiled.action().accept(sizes);
                passed.put(step, shapes);
            }
        });
    }

    /** Call it before an input gets new values. */
    public void forget(Buffer input) {
        passed.keySet().removeIf(check -> check.elementsRead().contains(input));
    }
}
