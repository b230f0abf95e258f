package io.winnow.tornado.sort;

import io.winnow.internal.keys.SizeClasses;
import io.winnow.internal.keys.TileSizes;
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
import io.winnow.tornado.runtime.DeviceTraits;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** The passes of {@link LongMergeSort}. Each level moves the keys between the output and a spare, and ends in the output. */
final class MergePasses {
    private final Step.Sort sort;
    private final int items;
    private final TeamSchedule teams;

    /** Ragged segments leave elements that no team sorts, so the output starts as the unsorted column. */
    private final @Nullable Pass unsorted;

    /** The passes that write the output, and then those that write the spare. */
    private final List<Pass> tiles = new ArrayList<>();

    private final List<Pass> merges = new ArrayList<>();

    MergePasses(LoweringContext context, Step.Sort sort) {
        this.sort = sort;
        int capacity = sort.keys().capacity().length();
        int width = sort.keys().width();
        int most = mostItems(context.traits(), sort);
        items = sort.partition() instanceof Partition.Fixed(int length) ? SizeClasses.items(length, most) : most;
        teams = new TeamSchedule(context, sort.partition(), sort.keys(), items);
        TornadoNativeArray keys = context.of(sort.keys());
        TornadoNativeArray out = context.of(sort.out());
        Task fill = sort.indexed()
                ? Sequence.task(out)
                : MoveLauncher.ofWidth(width).copyStrided(keys, out);
        unsorted = sort.partition() instanceof Partition.Ragged ? context.pass(fill) : null;

        SortLauncher launcher = SortLauncher.ofWidth(width);
        boolean spansGroups = sort.partition().longest(capacity) > items * Control.THREADS;
        List<Pairs> sides = new ArrayList<>();
        sides.add(
                sort.indexed()
                        ? new Pairs(spansGroups ? context.scratch(capacity, width) : context.unused(width), out)
                        : new Pairs(out, context.unused(Integer.BYTES)));
        if (spansGroups) {
            sides.add(Pairs.scratch(context, capacity, width, sort.indexed()));
            // A team has less than twice the threads that its keys need.
            int mostTiles = 2 * Math.ceilDiv(capacity, items * Control.THREADS);
            TornadoNativeArray cuts = context.scratch(mostTiles * LongMergeSort.CUTS_PER_TILE, Integer.BYTES);
            for (int side = 0; side < 2; side++) {
                Pairs from = sides.get(1 - side);
                Pairs to = sides.get(side);
                merges.add(context.pass(
                        launcher.cutRuns(teams, from.keys(), cuts),
                        launcher.mergeTiles(cuts, from, to, items, sort.indexed())));
            }
        }
        for (Pairs to : sides) {
            tiles.add(context.pass(launcher.sortTiles(teams, keys, to, sort.indexed())));
        }
    }

    /** The most keys for each thread whose tile, with their positions if they have any, fits the device's local memory. */
    static int mostItems(DeviceTraits traits, Step.Sort sort) {
        int slotBytes = sort.keys().width() + (sort.indexed() ? Integer.BYTES : 0);
        int items = TileSizes.mergeItems(sort.keys().width(), sort.indexed());
        // It stays odd, which keeps neighbouring threads in different banks.
        while ((long) LongMergeSort.slots(items) * slotBytes > traits.localBytes()) {
            items -= 2;
        }
        return items;
    }

    String name() {
        return "merge sort%s, %d keys a thread, in local memory%s"
                .formatted(
                        unsorted == null ? "" : " by size class",
                        items,
                        merges.isEmpty() ? "" : " and across work-groups");
    }

    void run(Sizes sizes) {
        int levels = levels(teams.prepare(sizes));
        if (unsorted != null) {
            unsorted.set(MoveSlots.STRIDE, 1).runOver(sizes.length(sort.keys()));
        }
        for (int side = 0; side < tiles.size(); side++) {
            int parity = side;
            Pass pass = tiles.get(side).set(Slots.ORDER, sort.order());
            int threads = teams.describe(pass, sizeClass -> levels(sizeClass) % 2 == parity);
            if (threads > 0) {
                pass.run(threads);
            }
        }
        for (int level = levels; level > 0; level--) {
            int least = level;
            Pass pass = merges.get((level - 1) % 2).set(Slots.ORDER, sort.order());
            int threads = teams.describe(pass, sizeClass -> levels(sizeClass) >= least);
            int ends = 2 * (threads / Control.THREADS);
            pass.set(SortSlots.LEVEL, level).set(Slots.COUNT, ends).run(ends, threads);
        }
    }

    private static int levels(int sizeClass) {
        return Math.max(0, sizeClass - Teams.GROUP_CLASS);
    }
}
