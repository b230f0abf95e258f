package io.winnow.internal.plan;

import io.winnow.ColumnType;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.UserCode;
import java.util.List;

/** Lowers the user's own stages. */
public record StagePlanner(ProgramBuilder steps) {
    public Value stage(String name, UserCode code, List<Value> values, ColumnType type) {
        List<Buffer> sources = values.stream()
                .map(value -> value.required("a source of " + name))
                .toList();
        List<Step.Check> checks = sources.stream()
                .skip(1)
                .<Step.Check>map(source -> new Step.SameLength(sources.getFirst(), source))
                .toList();
        return new Value(
                steps.add(type, sources.getFirst().capacity(), checks, out -> new Step.UserStage(sources, code, out)));
    }
}
