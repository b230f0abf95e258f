package io.winnow.internal.plan;

import io.winnow.Direction;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.WindowSpec;
import java.util.List;

/** Lowers window filters. */
public record WindowPlanner(ProgramBuilder steps, Elementwise elements) {
    /** Backends filter only keys of 32 and 64 bits, so a narrow image is widened first and narrowed again after. */
    public Value filter(Buffer image, WindowSpec window) {
        Buffer wide = elements.widen(image);
        int order = KeyOrder.of(wide.type(), Direction.ASCENDING);
        Buffer filtered = steps.add(
                wide.type(),
                wide.capacity(),
                List.of(),
                out -> new Step.WindowFilter(wide, order, image.type(), window, out));
        return new Value(elements.cast(filtered, image.type()));
    }
}
