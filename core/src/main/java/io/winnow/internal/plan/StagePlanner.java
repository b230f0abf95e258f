package io.winnow.internal.plan;

import io.winnow.ColumnType;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.UserCode;
import java.util.List;

/** Lowers the user's own stages. */
public record StagePlanner(ProgramBuilder steps) {
    public Value stage(
            String name, UserCode code, List<Value> values, Buffer like, boolean ownLengths, ColumnType type) {
        List<Buffer> sources = values.stream()
                .map(value -> value.required("a source of " + name))
                .toList();
        return new Value(steps.add(
                type, like.capacity(), List.of(), out -> new Step.UserStage(sources, like, ownLengths, code, out)));
    }
}
