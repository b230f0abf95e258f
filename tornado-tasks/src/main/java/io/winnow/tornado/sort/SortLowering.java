package io.winnow.tornado.sort;

import io.winnow.ColumnType;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.move.MoveLauncher;
import io.winnow.tornado.move.MoveSlots;
import io.winnow.tornado.move.Sequence;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.segment.SegmentLauncher;
import io.winnow.tornado.segment.SegmentStarts;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Chooses the algorithm for a sort and makes its passes. */
public final class SortLowering {

    private interface Exchanges {
        void run(Sizes sizes, int longestSegment);
    }

    private final LoweringContext context;
    private final Step.Sort sort;
    private final SortLauncher launcher;
    private final TornadoNativeArray keys;
    private final TornadoNativeArray out;

    private final int capacity;

    public SortLowering(LoweringContext context, Step.Sort sort) {
        this.context = context;
        this.sort = sort;
        launcher = SortLauncher.ofWidth(sort.keys().width());
        keys = context.of(sort.keys());
        out = context.of(sort.out());

        capacity = sort.keys().capacity().length();
    }

    public CompiledStep compile() {
        return switch (sort.algorithm()) {
            case ODD_EVEN -> oddEven();
            case BITONIC -> bitonic();
            case RADIX -> radix();
            case AUTO -> byLength();
        };
    }

    /** The values take the place of the positions that a radix sort moves with its keys. */
    public static CompiledStep pairs(LoweringContext context, Step.SortPairs step) {
        Step.Gather keys = step.keys();
        Step.Gather values = step.values();
        SortLowering sort = new SortLowering(context, step.sort());
        return sort.whole(new RadixPasses(
                context,
                sort.radixKeys(),
                values == null ? null : context.of(values.source()),
                keys == null ? null : context.of(keys.out()),
                sort.out));
    }

    private CompiledStep byLength() {
        if (takesNetwork(context, sort)) {
            return network(sort.partition().longest(capacity));
        } else if (!context.isLive() && !fitsOneTile()) {
            // Radix is much faster, but takes 4 tasks for each byte of the keys.
            return sort.partition() instanceof Partition.Whole
                            && sort.keys().width() == Integer.BYTES
                            && capacity > context.tuning().gpu().embeddedMergeLength()
                    ? radix()
                    : byRank();
        } else if (sort.partition() instanceof Partition.Whole
                && capacity > context.tuning().gpu().mergeLength()) {
            return radix();
        }
        MergePasses passes = new MergePasses(context, sort);
        return new CompiledStep(passes.name(), passes::run);
    }

    /** Whether the segments are short enough for a network, and a work-group's share of them fits in local memory. */
    static boolean takesNetwork(LoweringContext context, Step.Sort sort) {
        return context.tuning().takesNetwork(sort)
                && (long) LongNetworkSort.slots(sort.partition().longest(0))
                                * sort.keys().width()
                        <= context.traits().localBytes();
    }

    private boolean fitsOneTile() {
        return !(sort.partition() instanceof Partition.Ragged)
                && sort.partition().longest(capacity)
                        <= Control.THREADS * MergePasses.mostItems(context.traits(), sort);
    }

    /** Every run is at full capacity, so the number of merges is known. */
    private CompiledStep byRank() {
        InPlace work = new InPlace();
        Pass blocks = work.pass(launcher::bitonicBlocks);
        int[] runs = IntStream.iterate(
                        LongExchanges.BLOCK,
                        run -> run < sort.partition().longest(capacity),
                        run -> run * LongRankMerge.WAYS)
                .toArray();
        List<Pairs> sides = runs.length == 0
                ? List.of(work.pairs)
                : List.of(
                        work.pairs, Pairs.scratch(context, capacity, sort.keys().width(), sort.indexed()));
        List<Pass> merges = IntStream.range(0, runs.length)
                .mapToObj(level -> {
                    Pairs from = sides.get(level % 2);
                    Pairs to = sides.get(1 - level % 2);
                    return context.pass(launcher.mergeByRank(work.segments.starts(), from, to));
                })
                .toList();
        return work.compile(
                "bitonic in local memory, then merges by rank", sides.get(runs.length % 2), (sizes, longest) -> {
                    work.sortBlocks(blocks, sizes, longest);
                    for (int level = 0; level < runs.length; level++) {
                        work.run(merges.get(level).set(SortSlots.RUN, runs[level]), sizes);
                    }
                });
    }

    private CompiledStep network(int length) {
        Pass pass = context.pass(
                sort.indexed() ? launcher.argsortRows(keys, out, length) : launcher.sortRows(keys, out, length));
        return new CompiledStep("Batcher network of " + length + " in registers, one segment per thread", sizes -> {
            int total = sizes.length(sort.keys());
            pass.set(Slots.LENGTH, total).set(Slots.ORDER, sort.order()).run(total / length);
        });
    }

    private CompiledStep oddEven() {
        InPlace work = new InPlace();
        Pass round = work.pass(launcher::oddEvenRound);
        return work.compile("odd-even transposition", work.pairs, (sizes, longest) -> {
            for (int r = 0; r < longest; r++) {
                work.run(round.set(SortSlots.STEP, r % 2), sizes);
            }
        });
    }

    private CompiledStep bitonic() {
        int block = LongExchanges.BLOCK;
        InPlace work = new InPlace();
        Pass blocks = work.pass(launcher::bitonicBlocks);
        boolean spansGroups = sort.partition().longest(capacity) > block;
        Optional<Pass> across = spansGroups ? Optional.of(work.pass(launcher::bitonicStep)) : Optional.empty();
        String name = "bitonic in local memory" + (spansGroups ? " and across work-groups" : "");
        return work.compile(name, work.pairs, (sizes, longest) -> {
            work.sortBlocks(blocks, sizes, longest);
            for (int half = block; half > 0 && half < longest; half *= 2) {
                for (int stride = half; stride >= block; stride /= 2) {
                    int mask = stride == half ? 2 * half - 1 : stride;
                    work.run(across.orElseThrow().set(SortSlots.STEP, mask), sizes);
                }
                work.run(blocks.set(SortSlots.FIRST_RUN, 2 * block).set(SortSlots.LAST_RUN, 2 * block), sizes);
            }
        });
    }

    private RadixPasses.Keys radixKeys() {
        ColumnType origin = sort.origin();
        boolean signed = origin.isSigned() || origin.byteSize() >= Integer.BYTES;
        return new RadixPasses.Keys(keys, capacity, sort.order(), Elements.valueBits(origin), signed);
    }

    private CompiledStep whole(RadixPasses passes) {
        return new CompiledStep(
                "LSD radix in up to " + passes.count() + " passes", sizes -> passes.run(sizes.length(sort.keys())));
    }

    /** Segments are sorted by sorting the whole column by key, and then stably by where each key's segment starts. */
    private CompiledStep radix() {
        RadixPasses.Keys byKey = radixKeys();
        if (sort.partition() instanceof Partition.Whole) {
            return whole(
                    new RadixPasses(context, byKey, null, sort.indexed() ? null : out, sort.indexed() ? out : null));
        }
        SegmentStarts segments = new SegmentStarts(context, sort.partition(), sort.keys());
        TornadoNativeArray keyOrder = context.scratch(capacity, Integer.BYTES);
        RadixPasses first = context.briefly(() -> RadixPasses.argsort(context, byKey, null, keyOrder));
        TornadoNativeArray starts = context.scratch(capacity, Integer.BYTES);
        TornadoNativeArray order = sort.indexed() ? out : context.scratch(capacity, Integer.BYTES);
        Pass lookUp = context.pass(SegmentLauncher.startsAt(segments.starts(), keyOrder, starts));
        RadixPasses second =
                RadixPasses.argsort(context, RadixPasses.Keys.positions(starts, capacity, capacity), keyOrder, order);
        Optional<Pass> gather = sort.indexed()
                ? Optional.empty()
                : Optional.of(
                        context.pass(MoveLauncher.ofWidth(sort.keys().width()).gather(keys, order, out)));
        String name = "LSD radix in up to %d passes by key and %d by segment".formatted(first.count(), second.count());
        return new CompiledStep(name, sizes -> {
            int length = sizes.length(sort.keys());
            segments.prepare(sizes);
            first.run(length);
            segments.describe(lookUp, sizes).run(length);
            second.run(length);
            gather.ifPresent(pass -> pass.runOver(length));
        });
    }

    /** The encoded keys and their positions, for the algorithms that exchange in place. */
    private final class InPlace {
        private final SegmentStarts segments = new SegmentStarts(context, sort.partition(), sort.keys());
        private final Pairs pairs = Pairs.scratch(context, capacity, sort.keys().width(), sort.indexed());

        Pass pass(BiFunction<TornadoNativeArray, Pairs, Task> exchanges) {
            return context.pass(exchanges.apply(segments.starts(), pairs));
        }

        void sortBlocks(Pass blocks, Sizes sizes, int longest) {
            int lastRun = Math.min(2 * Math.min(longest, LongExchanges.BLOCK) - 1, LongExchanges.BLOCK);
            run(blocks.set(SortSlots.FIRST_RUN, 2).set(SortSlots.LAST_RUN, lastRun), sizes);
        }

        void run(Pass pass, Sizes sizes) {
            segments.describe(pass, sizes)
                    .set(Slots.INDEXED, sort.indexed() ? 1 : 0)
                    .run(sizes.length(sort.keys()));
        }

        /** The exchanges, between filling these arrays and writing the output from their result. */
        CompiledStep compile(String name, Pairs result, Exchanges exchanges) {
            Task encode = launcher.encode(keys, pairs.keys());
            Pass load = sort.indexed() ? context.pass(encode, Sequence.task(pairs.positions())) : context.pass(encode);
            // Positions are plain integers, so decoding them copies them.
            Pass store = context.pass(SortLauncher.ofWidth(sort.out().width())
                    .decode(sort.indexed() ? result.positions() : result.keys(), out));
            return new CompiledStep(name, sizes -> {
                int length = sizes.length(sort.keys());
                load.set(Slots.ORDER, sort.order()).set(MoveSlots.STRIDE, 1).runOver(length);
                exchanges.run(sizes, segments.prepare(sizes));
                store.set(Slots.ORDER, sort.indexed() ? KeyOrder.PLAIN : sort.order())
                        .runOver(length);
            });
        }
    }
}
