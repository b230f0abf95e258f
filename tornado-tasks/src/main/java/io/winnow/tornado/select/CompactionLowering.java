package io.winnow.tornado.select;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.Shape;
import io.winnow.internal.memory.BufferPool;
import io.winnow.internal.step.Buffer;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes of a program's compactions. A gather by their positions is made from their bits, which is less to read. */
public final class CompactionLowering {
    private static final Grid TILES = Grid.groupPer(Compaction.TILE);

    private record Marks(Buffer flags, TornadoNativeArray words, TornadoNativeArray counts) {}

    private final LoweringContext context;

    /** By the buffer of the positions that they stand for. */
    private final Map<Buffer, Marks> marked = new HashMap<>();

    public CompactionLowering(LoweringContext context) {
        this.context = context;
    }

    public CompiledStep where(Step.Where step) {
        Program program = context.program();
        List<Step> readers = program.steps().stream()
                .filter(reader -> reader.elementsRead().contains(step.out()))
                .toList();
        long keepers = readers.stream().filter(reader -> isKeptBy(reader, step)).count();
        boolean writesPositions = keepers < readers.size() || program.outputs().contains(step.out());

        // The marks outlive this step if a later one uses them.
        BufferPool.Allocator<TornadoNativeArray> memory = keepers > 0 ? context::allocate : context::scratch;
        int tiles = step.flags().capacity().length() / Compaction.TILE + 1;
        Marks marks = new Marks(
                step.flags(),
                memory.allocate(tiles * Control.THREADS, Integer.BYTES),
                memory.allocate(tiles + 1, Integer.BYTES));
        if (keepers > 0) {
            marked.put(step.out(), marks);
        }

        // A host that cannot read the count takes all the offsets, those past the last making empty segments.
        Optional<Pass> fill =
                context.isLive() ? Optional.empty() : Optional.of(context.pass(Sequence.task(context.of(step.out()))));
        Formula formula = Formula.giving(step.flags(), context.fusion());
        List<Task> tasks = new ArrayList<>(List.of(
                formula.arguments(context, Integer.BYTES)
                        .task(TILES, UnrolledCompaction::mark, asIntArray(marks.words), asIntArray(marks.counts)),
                TableScanLauncher.scanColumns(marks.counts, 1)));
        if (writesPositions) {
            tasks.add(keep(marks, context.unused(Byte.BYTES), context.of(step.out()), 0));
        }
        int asOffsets = step.asOffsets() ? 1 : 0;
        return context.lastOfBatch(
                "mark and count the flags" + (writesPositions ? ", then list their positions" : ""),
                tasks,
                (pass, sizes) -> {
                    int length = sizes.length(step.flags());
                    Shape all = step.out().capacity();
                    fill.ifPresent(ends -> ends.set(MoveSlots.FIRST, length).runOver(all.length()));
                    formula.describe(describe(pass, length))
                            .set(SelectSlots.AS_OFFSETS, asOffsets)
                            .run(Arrays.copyOf(new int[] {length, 1, length}, tasks.size()));
                    sizes.set(step.out(), fill.isPresent() ? all : Shape.of(pass.get(Slots.RESULT) + asOffsets));
                });
    }

    private static boolean isKeptBy(Step reader, Step.Where where) {
        return reader instanceof Step.Gather gather
                && !gather.rows()
                && !where.asOffsets()
                && !gather.source().equals(where.out());
    }

    /** The step of a gather, if its indices are those of a compaction. */
    public Optional<CompiledStep> gather(Step.Gather step) {
        return Optional.ofNullable(marked.get(step.indices()))
                .filter(_ -> !step.rows())
                .map(marks -> context.batched(
                        "the marked elements",
                        List.of(keep(
                                marks,
                                context.of(step.source()),
                                context.of(step.out()),
                                step.out().width())),
                        (pass, sizes) ->
                                describe(pass, sizes.length(marks.flags)).run(sizes.length(marks.flags))));
    }

    private static Task keep(Marks marks, TornadoNativeArray source, TornadoNativeArray out, int sourceWidth) {
        return Task.of(
                TILES,
                UnrolledCompaction::keep,
                CONTEXT,
                CONTROL,
                asIntArray(marks.words),
                asIntArray(marks.counts),
                asAnyArray(source),
                asAnyArray(out),
                constant(sourceWidth));
    }

    private static Pass describe(Pass pass, int length) {
        return pass.set(Slots.LENGTH, length).set(Slots.COUNT, Math.ceilDiv(length, Compaction.TILE));
    }
}
