package io.winnow.internal.plan;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Joins the gathers that follow each other with the same indices, where their reads would miss the caches. */
final class GatherFusion {
    /** The length past which random reads miss the caches. */
    private final int far;

    private final List<Step> fused = new ArrayList<>();
    private final List<Step.Gather> pending = new ArrayList<>();

    /** Indices that do not leap: those of a filter, and orders within segments. */
    private final Set<Buffer> near = new HashSet<>();

    private GatherFusion(int far) {
        this.far = far;
    }

    static List<Step> apply(List<Step> steps, Tuning tuning) {
        GatherFusion fusion = new GatherFusion(tuning.fusedGatherLength());
        steps.forEach(fusion::add);
        fusion.flush();
        return List.copyOf(fusion.fused);
    }

    /** A check that needs nothing from the pending gathers goes before them. */
    private void add(Step step) {
        if (step instanceof Step.Where || (step instanceof Step.Sort sort && isNear(sort.partition()))) {
            near.addAll(step.writes());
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
            if (!(step instanceof Check)) {
                flush();
            }
            fused.add(step);
        }
    }

    private boolean isNear(Partition partition) {
        return partition instanceof Partition.Ragged || partition.longest(far + 1) <= far;
    }

    /** Doing gathers together reads all of each column, which a few indices do not repay. */
    private boolean leaps(Step.Gather gather) {
        int length = gather.source().capacity().length();
        return !gather.rows()
                && !near.contains(gather.indices())
                && length > far
                && gather.indices().capacity().length() >= length / 2;
    }

    private void flush() {
        fused.addAll(pending.size() > 1 ? List.of(new Step.Gathers(List.copyOf(pending))) : pending);
        pending.clear();
    }
}
