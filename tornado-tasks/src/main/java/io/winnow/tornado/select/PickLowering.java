package io.winnow.tornado.select;

import io.winnow.Shape;
import io.winnow.internal.keys.TileSizes;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.segment.Offsets;
import io.winnow.tornado.sort.SortLowering;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes that take a few elements of each sorted segment: from a sort's result, or without the sort. */
public record PickLowering(LoweringContext context) {
    /** A top-k of more than this share of a segment is not faster than a sort. */
    private static final int SELECTED_SHARE = 8;

    /** Whether a pick is faster without its sort. For ragged segments that is known only in a run, so both ways are compiled. */
    public static boolean selects(Step.Sort sort, Step.Pick pick, Tuning tuning) {
        int longest = longest(sort);
        if (pick instanceof Step.Top top && top.k() == 0) {
            return false;
        } else if (sort.partition() instanceof Partition.Ragged) {
            return longest > Math.max(longestSorted(pick, tuning), tuning.gpu().fusedLength());
        }
        return longest > longestSorted(pick, tuning)
                || (pick instanceof Step.Top top
                        && longest <= tuning.gpu().selectLength()
                        && !tuning.takesNetwork(sort)
                        && fitsOneTeam(longest, top.k()));
    }

    /** Quickselect is for segments that are longer than this. */
    private static long longestSorted(Step.Pick pick, Tuning tuning) {
        long forLargeK = pick instanceof Step.Top top && top.k() > QuickselectLowering.MOST_WANTED
                ? (long) SELECTED_SHARE * top.k()
                : 0;
        return Math.max(tuning.gpu().selectLength(), forLargeK);
    }

    private static int longest(Step.Sort sort) {
        return sort.partition().longest(sort.keys().capacity().length());
    }

    private static boolean fitsOneTeam(int length, int k) {
        return length > 0
                && Math.min(k, length) <= TileSizes.TOP_TEAM
                && TileSizes.topTeam(length, Math.min(k, length)) <= TileSizes.TOP_TEAM;
    }

    public CompiledStep compile(Step.Pick step) {
        Step.Sort sort = context.fusion().sortOf(step);
        if (sort == null) {
            return fromSorted(step);
        } else if (sort.partition() instanceof Partition.Ragged) {
            return byAverageLength(sort, step);
        }
        return step instanceof Step.Top top
                        && longest(sort) <= context.tuning().gpu().selectLength()
                ? topByTeams(sort, top)
                : new QuickselectLowering(context, sort, sort.partition().mostSegments(sort.keys())).compile(step);
    }

    /** Every segment costs quickselect a work-group, so many short ones are sorted instead, by the teams that suit their lengths. */
    private CompiledStep byAverageLength(Step.Sort sort, Step.Pick step) {
        List<Step.Pick> picks = context.program().steps().stream()
                .flatMap(other ->
                        other instanceof Step.Pick pick && pick.sorted().equals(sort.out())
                                ? Stream.of(pick)
                                : Stream.empty())
                .toList();
        // The picks of one sort all go the same way, and the first sorts for the others.
        long longestSorted = picks.stream()
                .mapToLong(pick -> longestSorted(pick, context.tuning()))
                .max()
                .orElseThrow();
        int mostSegments = (int) Math.min(sort.partition().mostSegments(sort.keys()), longest(sort) / longestSorted);
        CompiledStep selecting =
                context.optional(() -> new QuickselectLowering(context, sort, mostSegments).compile(step));
        CompiledStep sorting = context.optional(() -> step.equals(picks.getFirst())
                ? CompiledStep.inTurn(new SortLowering(context, sort).compile(), List.of(fromSorted(step)))
                : fromSorted(step));
        if (step.equals(picks.getLast())) {
            context.freeAfterStep(sort.out());
        }
        return CompiledStep.either(
                sizes -> {
                    int length = sizes.length(sort.keys());
                    return length > longestSorted * Math.max(sort.partition().count(sizes, length), 1);
                },
                "the segments are long on average",
                selecting,
                sorting);
    }

    private CompiledStep fromSorted(Step.Pick step) {
        return step instanceof Step.Top top && top.kept() instanceof Partition.Ragged kept
                ? takeFirst(top, kept)
                : takeAt(step);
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
