package io.winnow.tornado.select;

import io.winnow.Shape;
import io.winnow.internal.keys.TileSizes;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.segment.Offsets;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes that take a few elements of each sorted segment: from a sort's result, or without the sort. */
public record PickLowering(LoweringContext context) {
    /** A quickselect cuts its segments into about so many chunks in all, which a large GPU runs at once. */
    private static final int CHUNKS = 1024;

    private static final int LEAST_CHUNK = 4096;

    /** A sample is about this share of a segment, and no less than a key for each thread. */
    private static final int SAMPLED_SHARE = 32;

    /** Whether a pick is faster without its sort. Ragged segments are always sorted, by the teams that suit their lengths. */
    public static boolean selects(Step.Sort sort, Step.Pick pick, Tuning tuning) {
        int longest = longest(sort);
        boolean isLong = longest > tuning.gpu().selectLength();
        return !(sort.partition() instanceof Partition.Ragged)
                && switch (pick) {
                    case Step.Select _ -> isLong;
                    case Step.Top top ->
                        top.k() > 0 && (isLong ? top.k() <= LongQuickselect.ROOM / 2 : fitsOneTeam(longest, top.k()));
                };
    }

    private static int longest(Step.Sort sort) {
        return sort.partition().longest(sort.keys().capacity().length());
    }

    private static boolean fitsOneTeam(int length, int k) {
        return length > 0
                && Math.min(k, length) <= TileSizes.TOP_TEAM
                && TileSizes.topTeam(length, Math.min(k, length)) <= TileSizes.TOP_TEAM;
    }

    public CompiledStep top(Step.Top step) {
        Step.Sort sort = context.fusion().sortOf(step);
        if (sort != null) {
            return longest(sort) > context.tuning().gpu().selectLength()
                    ? quickselect(sort, step)
                    : topByTeams(sort, step);
        }
        return step.kept() instanceof Partition.Ragged kept ? takeFirst(step, kept) : takeAt(step);
    }

    public CompiledStep select(Step.Select step) {
        Step.Sort sort = context.fusion().sortOf(step);
        return sort != null ? quickselect(sort, step) : takeAt(step);
    }

    private CompiledStep takeAt(Step.Pick step) {
        Offsets offsets = Offsets.of(context, step.partition(), step.sorted());
        Task take = SelectLauncher.ofWidth(step.out().width())
                .takeAt(offsets.array(), context.of(step.sorted()), places(step), context.of(step.out()));
        return context.batched("from each sorted segment", List.of(take), (pass, sizes) -> {
            int count = sizes.length(step.out());
            describe(offsets.describe(pass, sizes), step, sizes)
                    .set(Slots.COUNT, count)
                    .run(count);
        });
    }

    private CompiledStep takeFirst(Step.Top step, Partition.Ragged kept) {
        Offsets offsets = Offsets.of(context, step.partition(), step.sorted());
        Task take = SelectLauncher.ofWidth(Integer.BYTES)
                .takeFirst(
                        offsets.array(), context.of(step.sorted()), context.of(kept.offsets()), context.of(step.out()));
        return context.lastOfBatch("the first of each segment", List.of(take), (pass, sizes) -> {
            int segments = offsets.count(sizes);
            int most = (int) Math.min((long) segments * step.k(), sizes.length(step.sorted()));
            offsets.describe(pass, sizes)
                    .set(Slots.COUNT, most)
                    .set(SelectSlots.FIRST_STEP, Integer.highestOneBit(segments))
                    .run(most);
            sizes.set(step.out(), Shape.of(pass.get(Slots.RESULT)));
        });
    }

    private CompiledStep topByTeams(Step.Sort sort, Step.Top step) {
        int team = TileSizes.topTeam(longest(sort), Math.min(step.k(), longest(sort)));
        Task top =
                SelectLauncher.ofWidth(sort.keys().width()).top(context.of(sort.keys()), context.of(step.out()), team);
        return context.batched(
                "a threshold from the best of " + team + " stripes, then ranks by counting",
                List.of(top),
                (pass, sizes) -> {
                    int length = sizes.length(sort.keys());
                    int segmentLength = step.partition().longest(length);
                    pass.set(Slots.LENGTH, length)
                            .set(Slots.ORDER, sort.order())
                            .set(Slots.SEGMENT_LENGTH, segmentLength)
                            .set(Slots.COUNT, Math.min(step.k(), segmentLength))
                            .set(SelectSlots.TEAM, team)
                            .run(step.partition().count(sizes, length));
                });
    }

    private CompiledStep quickselect(Step.Sort sort, Step.Pick step) {
        int capacity = sort.keys().capacity().length();
        int width = sort.keys().width();
        int mostSegments = Math.max(step.partition().mostSegments(sort.keys()), 1);
        int mostChunks = Math.max(mostSegments, Math.min(CHUNKS, mostSegments * chunks(1, longest(sort))));
        SelectLauncher.Scratch scratch = new SelectLauncher.Scratch(
                context.scratch(capacity, Integer.BYTES),
                context.scratch(mostSegments * LongQuickselect.STATE, Integer.BYTES),
                context.scratch(capacity, Integer.BYTES),
                context.scratch(mostChunks * Control.THREADS, Integer.BYTES),
                context.scratch(2 * mostChunks, Integer.BYTES));
        boolean givesKeys = step instanceof Step.Select;
        Pass round = context.pass(SelectLauncher.ofWidth(width)
                .quickselect(
                        context.of(sort.keys()),
                        places(step),
                        scratch,
                        givesKeys ? context.of(step.out()) : context.unused(width, 1),
                        givesKeys ? context.unused(Integer.BYTES, 1) : context.of(step.out()))
                .toArray(Task[]::new));
        return new CompiledStep("quickselect, with pivots from samples", sizes -> {
            int segments = step.partition().count(sizes, sizes.length(sort.keys()));
            int length = step.partition().longest(sizes.length(sort.keys()));
            int chunks = chunks(segments, length);
            for (int resumes = 0; resumes == 0 ? segments > 0 : round.get(Slots.RESULT) != 0; resumes = 1) {
                describe(round, step, sizes)
                        .set(Slots.SEGMENT_LENGTH, length)
                        .set(Slots.ORDER, sort.order())
                        .set(SelectSlots.GIVES_KEYS, givesKeys ? 1 : 0)
                        .set(SelectSlots.RESUMES, resumes)
                        .set(SelectSlots.CHUNKS, chunks)
                        .set(
                                SelectSlots.SAMPLE,
                                Math.clamp(
                                        Integer.highestOneBit(length / SAMPLED_SHARE),
                                        Control.THREADS,
                                        LongQuickselect.ROOM))
                        .setWide(SelectSlots.SEED, ThreadLocalRandom.current().nextLong() & 0x7FFF_FFFF_7FFF_FFFFL)
                        .run(segments, segments * chunks, segments * chunks);
            }
        });
    }

    private static int chunks(int segments, int length) {
        return Math.max(1, Math.min(CHUNKS / Math.max(segments, 1), length / LEAST_CHUNK));
    }

    private TornadoNativeArray places(Step.Pick step) {
        return step instanceof Step.Select select ? context.of(select.places()) : context.unused(Integer.BYTES);
    }

    /** Tells a pass which places of each segment are wanted. */
    private static Pass describe(Pass pass, Step.Pick step, Sizes sizes) {
        int longest = step.partition().longest(sizes.length(step.sorted()));
        return switch (step) {
            case Step.Top top -> pass.set(SelectSlots.WANTED, Math.min(top.k(), longest));
            case Step.Select select ->
                pass.set(SelectSlots.WANTED, select.count())
                        .set(SelectSlots.STRIDE, Step.stride(select.places()))
                        .set(SelectSlots.LAST_PLACE, longest - 1);
        };
    }
}
