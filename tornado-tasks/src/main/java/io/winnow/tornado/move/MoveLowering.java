package io.winnow.tornado.move;

import io.winnow.Shape;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.sort.RadixPasses;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes that gather, scatter or extract one column. */
public record MoveLowering(LoweringContext context) {
    /** A GPU reads its memory in pieces of this size. */
    private static final int SECTOR_BYTES = 32;

    private static final int FEW_ROWS = 32;

    public CompiledStep gather(Step.Gather step) {
        MoveLauncher moves = MoveLauncher.ofWidth(step.out().width());
        TornadoNativeArray source = context.of(step.source());
        TornadoNativeArray indices = context.of(step.indices());
        TornadoNativeArray out = context.of(step.out());
        Task gather = step.rows() ? moves.gatherRows(source, indices, out) : moves.gather(source, indices, out);
        return context.batched(
                "gather",
                List.of(gather),
                (pass, sizes) -> pass.set(MoveSlots.STRIDE, step.span(sizes)).runOver(sizes.length(step.out())));
    }

    public CompiledStep extract(Step.Extract step) {
        return context.batched(
                "strided copy",
                List.of(stridedCopy(step.matrix(), step.out())),
                (pass, sizes) -> pass.set(MoveSlots.FIRST, step.column())
                        .set(MoveSlots.STRIDE, sizes.of(step.matrix()).columns())
                        .runOver(sizes.length(step.out())));
    }

    public CompiledStep transpose(Step.Transpose step) {
        Task transpose =
                MoveLauncher.ofWidth(step.out().width()).transpose(context.of(step.matrix()), context.of(step.out()));
        return context.batched("transpose", List.of(transpose), (pass, sizes) -> {
            Shape shape = sizes.of(step.matrix());
            // With only a few rows, neighbouring threads already read neighbouring pixels.
            int span = shape.rows() < FEW_ROWS ? 1 : SECTOR_BYTES / step.out().width();
            pass.set(MoveSlots.STRIDE, shape.rowLength())
                    .set(MoveSlots.SPAN, span)
                    .set(Slots.COUNT, shape.rows())
                    .set(MoveSlots.CHANNELS, shape.channels())
                    .runOver(Math.ceilDiv(shape.columns(), span) * shape.rows() * shape.channels());
        });
    }

    public CompiledStep carry(Program.Carry carry) {
        return context.batched(
                "copy",
                List.of(stridedCopy(carry.output(), carry.input())),
                (pass, sizes) -> pass.set(MoveSlots.STRIDE, 1).runOver(sizes.length(carry.output())));
    }

    private Task stridedCopy(Buffer source, Buffer out) {
        return MoveLauncher.ofWidth(out.width()).copyStrided(context.of(source), context.of(out));
    }

    public CompiledStep scatter(Step.Scatter step) {
        if (!step.distinct()) {
            return scatterLast(step);
        }
        Task write = MoveLauncher.ofWidth(step.out().width())
                .scatter(context.of(step.values()), context.of(step.indices()), context.of(step.out()));
        CompiledStep copy =
                context.batched("copy, then scatter", List.of(stridedCopy(step.into(), step.out())), (pass, sizes) -> {
                    int length = sizes.length(step.out());
                    boolean overwritesAll = sizes.length(step.indices()) == length;
                    pass.set(MoveSlots.STRIDE, 1).runOver(overwritesAll ? 0 : length);
                });
        return CompiledStep.inTurn(
                copy,
                List.of(context.batched(
                        "scatter", List.of(write), (pass, sizes) -> pass.runOver(sizes.length(step.indices())))));
    }

    /** There is no atomic maximum to settle equal indices with, so they are sorted. */
    private CompiledStep scatterLast(Step.Scatter step) {
        Pass copy = context.pass(stridedCopy(step.into(), step.out()));
        int capacity = step.indices().capacity().length();
        TornadoNativeArray indices = context.of(step.indices());
        TornadoNativeArray order = context.scratch(capacity, Integer.BYTES);
        RadixPasses.Keys keys = RadixPasses.Keys.positions(
                indices, capacity, step.into().capacity().length());
        RadixPasses sort = RadixPasses.argsort(context, keys, null, order);
        Pass write = context.pass(MoveLauncher.ofWidth(step.out().width())
                .scatterLast(context.of(step.values()), indices, order, context.of(step.out())));
        return new CompiledStep("copy, LSD radix on the indices, then scatter the last of each", sizes -> {
            copy.set(MoveSlots.STRIDE, 1).runOver(sizes.length(step.out()));
            sort.run(sizes.length(step.indices()));
            write.runOver(sizes.length(step.indices()));
        });
    }
}
