package io.winnow.tornado.select;

import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.List;

/** Makes the pass of a binary search. */
public record SearchLowering(LoweringContext context) {
    public CompiledStep search(Step.Search step) {
        Task search = SelectLauncher.ofWidth(step.sorted().width())
                .search(
                        context.of(step.queries()),
                        context.of(step.sorted()),
                        context.of(step.from()),
                        context.of(step.to()),
                        context.of(step.out()));
        return context.batched(
                "binary search",
                List.of(search),
                (pass, sizes) -> pass.set(SelectSlots.FIRST_STEP, Integer.highestOneBit(sizes.length(step.sorted())))
                        .set(SelectSlots.STRIDE, Step.stride(step.from()))
                        .set(SelectSlots.UPPER, step.upper() ? 1 : 0)
                        .runOver(sizes.length(step.out())));
    }
}
