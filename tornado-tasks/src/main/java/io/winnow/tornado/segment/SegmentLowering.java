package io.winnow.tornado.segment;

import io.winnow.internal.step.Buffer;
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
        return locate(
                "subtract segment starts",
                Locating.PLACE,
                Offsets.of(context, step.partition(), step.positions()),
                context.of(step.positions()),
                step.out());
    }

    public CompiledStep spread(Step.Spread step) {
        return locate(
                "each segment's value",
                Locating.VALUE,
                Offsets.of(context, step.partition(), step.column()),
                context.of(step.values()),
                step.out());
    }

    public CompiledStep boundaries(Step.Boundaries step) {
        return switch (step.kind()) {
            case STARTS, LENGTHS, OFFSETS -> perSegment(step);
            case HEADS -> perElement(step, Locating.IS_HEAD);
            case NUMBERS -> perElement(step, Locating.NUMBER);
            case LASTS -> perElement(step, Locating.LAST);
            case TWICE_MIDDLES -> perElement(step, Locating.TWICE_MIDDLE);
            case ROW_OFFSETS ->
                context.batched(
                        "from the shape",
                        List.of(Sequence.task(context.of(step.out()))),
                        (pass, sizes) -> pass.set(
                                        MoveSlots.STRIDE,
                                        sizes.of(step.column()).rowLength())
                                .runOver(sizes.length(step.out())));
        };
    }

    private CompiledStep perSegment(Step.Boundaries step) {
        Offsets offsets = Offsets.of(context, step.partition(), step.column());
        return context.batched(
                "from the segments",
                List.of(SegmentLauncher.writeBoundaries(offsets.array(), context.of(step.out()))),
                (pass, sizes) -> offsets.describe(pass, sizes)
                        .set(Slots.COUNT, sizes.length(step.out()))
                        .set(SegmentSlots.LENGTHS, step.kind() == Step.Boundaries.Of.LENGTHS ? 1 : 0)
                        .run(sizes.length(step.out())));
    }

    private CompiledStep perElement(Step.Boundaries step, int answer) {
        return locate(
                "from the segments",
                answer,
                Offsets.of(context, step.partition(), step.column()),
                context.unused(Integer.BYTES, 1),
                step.out());
    }

    private CompiledStep locate(String method, int answer, Offsets offsets, TornadoNativeArray given, Buffer out) {
        TileIndex index = new TileIndex(context, offsets, Locating.CHUNK);
        Task locate =
                SegmentLauncher.locate(answer, offsets.array(), index.array(), given, context.of(out), out.width());
        return context.batched(method, index.before(List.of(locate)), (pass, sizes) -> {
            int threads = Locating.threads(sizes.length(out));
            // Where the host cannot count the offsets, the last is repeated to fill their array.
            boolean areDistinct = context.isLive() && !offsets.partition().mayBeEmpty();
            offsets.describe(pass, sizes).set(Slots.COUNT, threads).set(SegmentSlots.DISTINCT, areDistinct ? 1 : 0);
            index.run(pass, sizes, threads);
        });
    }
}
