package io.winnow.internal.plan;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Stencil;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.WindowSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lowers window filters. */
public final class WindowPlanner {
    private final ProgramBuilder steps;
    private final Elementwise elements;

    /** Equal windows get the same buffer, so that equal filters are still done once. */
    private final Map<Stencil, Buffer> runs = new HashMap<>();

    WindowPlanner(ProgramBuilder steps, Elementwise elements) {
        this.steps = steps;
        this.elements = elements;
    }

    public Value filter(Buffer image, WindowSpec asked) {
        if (image.type() == ColumnType.BOOLEAN) {
            // Any byte but 0 is true, so flags are compared only once they are 0 and 1.
            Value filtered = filter(elements.convert(image, ColumnType.UINT8), asked);
            return new Value(elements.convert(filtered.data(), ColumnType.BOOLEAN));
        }
        WindowSpec window = asked.fittedTo(image.capacity());
        Buffer ofWindow = runs.computeIfAbsent(
                window.stencil(), stencil -> elements.constants().of("the footprint", Column.of(stencil.runs())));
        return new Value(steps.add(
                image.type(), image.capacity(), List.of(), out -> new Step.WindowFilter(image, window, ofWindow, out)));
    }
}
