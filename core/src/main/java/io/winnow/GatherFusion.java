package io.winnow;

import io.winnow.spi.Buffer;
import io.winnow.spi.Partition;
import io.winnow.spi.Step;
import io.winnow.spi.Tuning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Joins the gathers that follow each other with the same indices, where their reads would miss the caches. */
final class GatherFusion {
    private static final int FAR = Tuning.DEFAULT.fusedGatherLength();

    private final List<Step> fused = new ArrayList<>();
    private final List<Step.Gather> pending = new ArrayList<>();

    /** Orders within segments, which keep each element near where it was. */
    private final Set<Buffer> near = new HashSet<>();

    private GatherFusion() {}

    static List<Step> apply(List<Step> steps) {
        GatherFusion fusion = new GatherFusion();
        steps.forEach(fusion::add);
        fusion.flush();
        return List.copyOf(fusion.fused);
    }

    /** A check that needs nothing from the pending gathers goes before them. */
    private void add(Step step) {
        if (step instanceof Step.Sort sort && isNear(sort.partition())) {
            near.add(sort.out());
        }
        if (pending.stream().anyMatch(gather -> step.reads().contains(gather.out()))) {
            flush();
        }
        if (step instanceof Step.Gather gather && leaps(gather)) {
            if (!pending.isEmpty() && !pending.getFirst().indices().equals(gather.indices())) {
                flush();
            }
            pending.add(gather);
        } else {
            if (!(step instanceof Step.Check)) {
                flush();
            }
            fused.add(step);
        }
    }

    private static boolean isNear(Partition partition) {
        return partition instanceof Partition.Ragged || partition.longest(FAR + 1) <= FAR;
    }

    /** Doing gathers together reads all of each column, which a few indices do not repay. */
    private boolean leaps(Step.Gather gather) {
        int length = gather.source().capacity().length();
        return !gather.rows()
                && !near.contains(gather.indices())
                && length > FAR
                && gather.indices().capacity().length() >= length / 2;
    }

    private void flush() {
        fused.addAll(pending.size() > 1 ? List.of(new Step.Gathers(List.copyOf(pending))) : pending);
        pending.clear();
    }
}
