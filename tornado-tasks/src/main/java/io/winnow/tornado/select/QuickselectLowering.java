package io.winnow.tornado.select;

import io.winnow.Algorithm;
import io.winnow.ColumnType;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.move.MoveLowering;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.segment.Offsets;
import io.winnow.tornado.sort.SortLowering;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes of a pick that does without its sort, by {@link LongQuickselect}. */
final class QuickselectLowering {
    /** The column is cut into about so many chunks, which a large GPU runs at once. */
    private static final int CHUNKS = 1024;

    private static final int LEAST_CHUNK = 4096;

    /** The last round holds so many of a top-k, and the candidates round them. */
    static final int MOST_WANTED = LongQuickselect.ROOM / 2;

    private final LoweringContext context;
    private final Step.Sort sort;
    private final Offsets offsets;
    private final SelectLauncher launcher;
    private final int mostSegments;

    /** @param mostSegments the most segments of any run that it is given */
    QuickselectLowering(LoweringContext context, Step.Sort sort, int mostSegments) {
        this.context = context;
        this.sort = sort;
        this.mostSegments = Math.max(mostSegments, 1);
        offsets = Offsets.of(context, sort.partition(), sort.keys());
        launcher = SelectLauncher.ofWidth(sort.keys().width());
    }

    CompiledStep compile(Step.Pick step) {
        return switch (step) {
            case Step.Select select ->
                rounds(
                        context.of(select.places()),
                        context.of(select.out()),
                        context.unused(Integer.BYTES, 1),
                        (pass, _) -> pass.set(SelectSlots.GIVES_KEYS, 1)
                                .set(SelectSlots.WANTED, select.count())
                                .set(SelectSlots.STRIDE, Step.stride(select.places())));
            case Step.Top top
            when top.k() <= MOST_WANTED && !(top.partition() instanceof Partition.Ragged) ->
                positions(
                        context.of(top.out()),
                        (pass, sizes) -> pass.set(
                                SelectSlots.WANTED,
                                Math.min(top.k(), top.partition().longest(sizes.length(sort.keys())))));
            case Step.Top top -> upToThreshold(top);
        };
    }

    /** Selects the k-th of each segment, keeps the keys up to it, and sorts those. They stay in their order until then, so ties do too. */
    private CompiledStep upToThreshold(Step.Top top) {
        TornadoNativeArray thresholds = context.scratch(mostSegments, Integer.BYTES);
        CompiledStep select = context.briefly(() -> positions(
                thresholds, (pass, _) -> pass.set(SelectSlots.WANTED, 1).set(SelectSlots.PLACE, top.k() - 1)));
        int mostKept = (int)
                Math.min((long) mostSegments * top.k(), top.out().capacity().length());
        Buffer flags = context.temporary(
                sort.keys(), ColumnType.BOOLEAN, sort.keys().capacity().length());
        Buffer kept = context.temporary(top.out(), ColumnType.INT32, mostKept);
        Buffer keys = context.temporary(top.out(), sort.keys().type(), mostKept);
        Buffer order = context.temporary(top.out(), ColumnType.INT32, mostKept);
        MoveLowering moves = new MoveLowering(context);
        CompiledStep all = CompiledStep.inTurn(
                select,
                List.of(
                        context.batched(
                                "flag",
                                List.of(launcher.flagUpTo(
                                        offsets.array(), context.of(sort.keys()), thresholds, context.of(flags))),
                                (pass, sizes) -> offsets.describe(pass, sizes)
                                        .set(Slots.ORDER, sort.order())
                                        .run(sizes.length(flags))),
                        new CompactionLowering(context).where(new Step.Where(flags, false, kept)),
                        moves.gather(new Step.Gather(sort.keys(), kept, false, keys)),
                        new SortLowering(
                                        context,
                                        new Step.Sort(
                                                keys,
                                                sort.order(),
                                                sort.origin(),
                                                top.kept(),
                                                Algorithm.AUTO,
                                                true,
                                                order))
                                .compile(),
                        moves.gather(new Step.Gather(kept, order, false, top.out()))));
        return new CompiledStep("quickselect of the k-th, then a sort of the keys up to it", all.action());
    }

    private CompiledStep positions(TornadoNativeArray out, BiConsumer<Pass, Sizes> wanted) {
        return rounds(context.unused(Integer.BYTES), context.unused(sort.keys().width(), 1), out, wanted);
    }

    /** @param wanted tells each round which places of a segment are wanted */
    private CompiledStep rounds(
            TornadoNativeArray places,
            TornadoNativeArray keysOut,
            TornadoNativeArray positionsOut,
            BiConsumer<Pass, Sizes> wanted) {
        int capacity = sort.keys().capacity().length();
        int mostChunks = mostSegments + Math.min(CHUNKS, capacity / LEAST_CHUNK);
        SelectLauncher.Scratch scratch = new SelectLauncher.Scratch(
                context.scratch(capacity, Integer.BYTES),
                context.scratch(mostSegments * LongQuickselect.STATE, Integer.BYTES),
                context.scratch(capacity, Integer.BYTES),
                context.scratch(mostChunks * Control.THREADS, Integer.BYTES),
                context.scratch(2 * mostChunks, Integer.BYTES));
        Pass round = context.pass(
                launcher.quickselect(offsets.array(), context.of(sort.keys()), places, scratch, keysOut, positionsOut)
                        .toArray(Task[]::new));
        return new CompiledStep("quickselect, with pivots from samples", sizes -> {
            int length = sizes.length(sort.keys());
            int segments = offsets.count(sizes);
            // Each segment has a chunk anyway. Only a ragged one can be so long that it needs more when there are many.
            int more = sort.partition() instanceof Partition.Ragged ? CHUNKS : Math.max(CHUNKS - segments, 0) + 1;
            int chunkLength = Math.max(length / more + 1, LEAST_CHUNK);
            int chunks = segments + length / chunkLength;
            for (int resumes = 0; resumes == 0 ? segments > 0 : round.get(Slots.RESULT) != 0; resumes = 1) {
                wanted.accept(offsets.describe(round, sizes), sizes);
                round.set(Slots.COUNT, segments)
                        .set(Slots.ORDER, sort.order())
                        .set(SelectSlots.FIRST_STEP, Integer.highestOneBit(segments - 1))
                        .set(SelectSlots.RESUMES, resumes)
                        .set(SelectSlots.CHUNK_LENGTH, chunkLength)
                        .setWide(SelectSlots.SEED, ThreadLocalRandom.current().nextLong() & 0x7FFF_FFFF_7FFF_FFFFL)
                        .run(segments, chunks, chunks);
            }
        });
    }
}
