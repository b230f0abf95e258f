package io.winnow.internal.step;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A step that a backend has made ready to run.
 *
 * @param method how it is done, for {@code explain()}
 * @param action does it, and returns when it is done
 */
public record CompiledStep(String method, Consumer<Sizes> action) {
    /** For a step that {@link Step#size} settles or a later step does, which leaves a backend nothing to do. */
    public static final CompiledStep NONE = new CompiledStep("from the lengths", _ -> {});

    /** Does several in turn, and goes by the method of the first. */
    public static CompiledStep inTurn(CompiledStep first, List<CompiledStep> rest) {
        return new CompiledStep(first.method, sizes -> {
            first.action.accept(sizes);
            rest.forEach(step -> step.action.accept(sizes));
        });
    }

    /** Has two ways to run, and takes the first if a condition holds, which {@code explain()} gives in those words. */
    public static CompiledStep either(
            Predicate<Sizes> condition, String words, CompiledStep ifTrue, CompiledStep ifFalse) {
        return new CompiledStep(
                "%s if %s, or else %s".formatted(ifTrue.method, words, ifFalse.method),
                sizes -> (condition.test(sizes) ? ifTrue : ifFalse).action.accept(sizes));
    }
}
