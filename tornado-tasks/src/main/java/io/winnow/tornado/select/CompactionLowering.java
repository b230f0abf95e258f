package io.winnow.tornado.select;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.Shape;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.move.MoveSlots;
import io.winnow.tornado.move.Sequence;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.scan.TableScanLauncher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the pass of a compaction. It also does some of the gathers by its positions, from its bits, which are less to read. */
public final class CompactionLowering {
    private static final Grid TILES = Grid.groupPer(Compaction.TILE);

    /** Most drivers compile a kernel again for each time that it is in a pass. */
    private static final int MOST_GATHERS = 4;

    private final LoweringContext context;
    private final Set<Step.Gather> done = new HashSet<>();

    public CompactionLowering(LoweringContext context) {
        this.context = context;
    }

    /** Whether a compaction has done this gather already. */
    public boolean hasDone(Step.Gather gather) {
        return done.contains(gather);
    }

    public CompiledStep where(Step.Where step) {
        Program program = context.program();
        List<Step> readers = program.steps().stream()
                .filter(reader -> reader.elementsRead().contains(step.out()))
                .toList();
        List<Step.Gather> gathers = readers.stream()
                .filter(Step.Gather.class::isInstance)
                .map(Step.Gather.class::cast)
                .filter(gather -> canDo(step, gather))
                .limit(MOST_GATHERS)
                .toList();
        done.addAll(gathers);

        int tiles = step.flags().capacity().length() / Compaction.TILE + 1;
        TornadoNativeArray words = context.scratch(tiles * Control.THREADS, Integer.BYTES);
        TornadoNativeArray counts = context.scratch(tiles + 1, Integer.BYTES);
        Formula formula = Formula.giving(step.flags(), context.fusion());
        List<Task> tasks = new ArrayList<>();
        tasks.add(formula.arguments(context, Integer.BYTES)
                .task(TILES, UnrolledCompaction::mark, asIntArray(words), asIntArray(counts)));
        tasks.add(TableScanLauncher.scanColumns(counts, 1));
        for (Step.Gather gather : gathers) {
            tasks.add(keep(
                    words,
                    counts,
                    context.of(gather.source()),
                    context.of(gather.out()),
                    gather.out().width()));
        }
        // Positions that no step of the program reads are an output, or serve a step that is made of others.
        if (readers.isEmpty()
                || gathers.size() < readers.size()
                || program.outputs().contains(step.out())) {
            tasks.add(keep(words, counts, context.unused(Byte.BYTES), context.of(step.out()), 0));
        }

        // A host that cannot read the count takes all the offsets, those past the last making empty segments.
        Optional<Pass> fill =
                context.isLive() ? Optional.empty() : Optional.of(context.pass(Sequence.task(context.of(step.out()))));
        int asOffsets = step.asOffsets() ? 1 : 0;
        return context.lastOfBatch("mark and count the flags, then write what they keep", tasks, (pass, sizes) -> {
            int length = sizes.length(step.flags());
            Shape all = step.out().capacity();
            fill.ifPresent(ends -> ends.set(MoveSlots.FIRST, length).runOver(all.length()));
            int[] items = new int[tasks.size()];
            Arrays.fill(items, length);
            // One work-group scans all the counts.
            items[1] = 1;
            formula.describe(pass, sizes)
                    .set(Slots.LENGTH, length)
                    .set(Slots.COUNT, Math.ceilDiv(length, Compaction.TILE))
                    .set(SelectSlots.AS_OFFSETS, asOffsets)
                    .run(items);
            sizes.set(step.out(), fill.isPresent() ? all : Shape.of(pass.get(Slots.RESULT) + asOffsets));
        });
    }

    /** The source must be there by now. Its length may not have been checked yet, so it needs room for every position. */
    private boolean canDo(Step.Where where, Step.Gather gather) {
        List<Step> steps = context.program().steps();
        return !where.asOffsets()
                && !gather.rows()
                && gather.source().capacity().length()
                        >= where.flags().capacity().length()
                && steps.subList(steps.indexOf(where), steps.size()).stream()
                        .noneMatch(step -> step.writes().contains(gather.source()));
    }

    private static Task keep(
            TornadoNativeArray words,
            TornadoNativeArray counts,
            TornadoNativeArray source,
            TornadoNativeArray out,
            int sourceWidth) {
        return Task.of(
                TILES,
                UnrolledCompaction::keep,
                CONTEXT,
                CONTROL,
                asIntArray(words),
                asIntArray(counts),
                asAnyArray(source),
                asAnyArray(out),
                constant(sourceWidth));
    }
}
