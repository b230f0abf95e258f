package io.winnow.tornado.segment;

import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.move.MoveSlots;
import io.winnow.tornado.move.Sequence;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes of the steps that tell where segments lie. */
public record SegmentLowering(LoweringContext context) {
    public CompiledStep localize(Step.Localize step) {
        Offsets offsets = Offsets.of(context, step.partition(), step.positions());
        return context.batched(
                "subtract segment starts",
                List.of(SegmentLauncher.localize(
                        offsets.array(), context.of(step.positions()), context.of(step.out()))),
                (pass, sizes) -> offsets.describe(pass, sizes).run(sizes.length(step.out())));
    }

    public CompiledStep boundaries(Step.Boundaries step) {
        Offsets offsets = Offsets.of(context, step.partition(), step.column());
        TornadoNativeArray out = context.of(step.out());
        Task write = switch (step.kind()) {
            case STARTS, LENGTHS, OFFSETS -> SegmentLauncher.writeBoundaries(offsets.array(), out);
            case HEADS -> SegmentLauncher.markHeads(offsets.array(), out);
            case NUMBERS -> SegmentLauncher.numberSegments(offsets.array(), out);
            case ROW_OFFSETS -> Sequence.task(out);
        };
        if (step.kind() == Step.Boundaries.Of.ROW_OFFSETS) {
            return context.batched(
                    "from the shape",
                    List.of(write),
                    (pass, sizes) -> pass.set(
                                    MoveSlots.STRIDE, sizes.of(step.column()).rowLength())
                            .runOver(sizes.length(step.out())));
        }
        return context.batched(
                "from the segments",
                List.of(write),
                (pass, sizes) -> offsets.describe(pass, sizes)
                        .set(Slots.COUNT, sizes.length(step.out()))
                        .set(SegmentSlots.LENGTHS, step.kind() == Step.Boundaries.Of.LENGTHS ? 1 : 0)
                        .run(sizes.length(step.out())));
    }
}
