package io.winnow.tornado.select;

import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.asDoubleArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Quantile;
import io.winnow.internal.step.QuantilePosition;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.List;

/** Makes the pass of a step that turns sorted values into quantiles. */
public record QuantileLowering(LoweringContext context) {
    public CompiledStep compile(Quantile step) {
        return switch (step) {
            case Quantile.Places places -> places(places);
            case Quantile.Interpolate interpolate -> interpolate(interpolate);
        };
    }

    private CompiledStep places(Quantile.Places step) {
        Task task = Task.of(
                Grid.LOOP,
                Interpolation::placeQuantiles,
                CONTROL,
                asIntArray(context.of(step.counts())),
                asDoubleArray(context.of(step.wanted().fractions())),
                asIntArray(context.of(step.out())),
                constant(method(step).rounding()));
        return context.batched(
                "the place of the quantile",
                List.of(task),
                (pass, sizes) -> describe(pass, step).runOver(sizes.length(step.out())));
    }

    private CompiledStep interpolate(Quantile.Interpolate step) {
        Buffer starts = step.starts();
        ColumnType type = step.values().type();
        Task task = Task.of(
                Grid.LOOP,
                Interpolation::interpolate,
                CONTROL,
                asIntArray(context.of(step.counts())),
                asDoubleArray(context.of(step.wanted().fractions())),
                asIntArray(starts == null ? context.unused(Integer.BYTES) : context.of(starts)),
                asAnyArray(context.of(step.values())),
                asAnyArray(context.of(step.out())),
                constant(method(step).rounding()),
                constant(starts == null ? 0 : 1),
                constant(type.byteSize()));
        return context.batched(
                "interpolate",
                List.of(task),
                (pass, sizes) -> describe(pass, step)
                        .set(Slots.ORDER, KeyOrder.of(type, Direction.ASCENDING))
                        .set(SelectSlots.WANTED, step.wanted().positions().size())
                        .runOver(sizes.length(step.out())));
    }

    private static Pass describe(Pass pass, Quantile step) {
        QuantilePosition method = method(step);
        return pass.set(SelectSlots.TIMES, method.times())
                .set(SelectSlots.MORE, method.more())
                .set(SelectSlots.LESS, method.less());
    }

    /** The quantiles of a step differ only in their fractions, so any of them tells the rest. */
    private static QuantilePosition method(Quantile step) {
        return step.wanted().positions().getFirst();
    }
}
