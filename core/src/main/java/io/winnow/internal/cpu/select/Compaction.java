package io.winnow.internal.cpu.select;

import io.winnow.Shape;
import io.winnow.internal.cpu.move.FlagColumn;
import io.winnow.internal.cpu.move.KeptPositions;
import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/**
 * Stream compaction. The flags are evaluated once, and kept in a {@link FlagColumn}. From then on the bits say which elements are
 * kept and where each block's go, for any number of columns. The positions, which are far more to read, are written only if some other step needs them.
 */
public final class Compaction {
    private final Step.Where step;
    private final Function<Buffer, MemorySegment> memory;
    private final FlagColumn flags;

    /** @param flags those of the step */
    public Compaction(Step.Where step, FlagColumn flags, Function<Buffer, MemorySegment> memory) {
        this.step = step;
        this.flags = flags;
        this.memory = memory;
    }

    /** Whether a step takes the elements that this compaction keeps, which {@link #gather} can do without their positions. */
    public boolean canGatherByBits(Step reader) {
        return !step.asOffsets()
                && reader instanceof Step.Gather gather
                && !gather.rows()
                && gather.indices().equals(step.out())
                && !gather.source().equals(step.out());
    }

    public CompiledStep compile(Program program) {
        boolean needsPositions = program.outputs().contains(step.out())
                || program.steps().stream()
                        .anyMatch(reader -> reader.elementsRead().contains(step.out()) && !canGatherByBits(reader));
        MemorySegment out = memory.apply(step.out());
        PerWorker<KeptPositions> positions = new PerWorker<>(() -> new KeptPositions(flags.blockLength()));
        return new CompiledStep(
                needsPositions ? "the flags as bits, and then their positions" : "the flags as bits", sizes -> {
                    int length = sizes.length(step.flags());
                    // Offsets start with 0 whatever the first flag is.
                    flags.evaluate(length, step.asOffsets());
                    int count = flags.trueBefore(length);
                    if (needsPositions) {
                        forBlocks(
                                length,
                                (worker, from, size, bits, kept, to) ->
                                        positions.get(worker).keep(from, size, bits, kept, out, to));
                    }
                    if (step.asOffsets()) {
                        Elements.setInt(out, count++, length);
                    }
                    sizes.set(step.out(), Shape.of(count));
                });
    }

    /** It runs after the compaction itself, whose bits it reads. */
    public CompiledStep gather(Step.Gather gather) {
        MemorySegment source = memory.apply(gather.source());
        MemorySegment out = memory.apply(gather.out());
        PerWorker<Moves> moves =
                new PerWorker<>(() -> Moves.ofWidth(gather.out().width()));
        // The source may end after the last element that is kept.
        return new CompiledStep(
                "by the bits of the flags",
                sizes -> forBlocks(
                        Math.min(sizes.length(step.flags()), sizes.length(gather.source())),
                        (worker, from, count, bits, kept, to) ->
                                moves.get(worker).keep(source, from, count, bits, kept, out, to)));
    }

    /** Its parameters are those of {@link Moves#keep}. */
    private interface BlockWork {
        void run(int worker, int from, int count, int[] words, int kept, int to);
    }

    /** Shares out the blocks before a position that keep any elements. */
    private void forBlocks(int end, BlockWork work) {
        flags.forBlocks(end, (worker, from, to) -> {
            int before = flags.trueBefore(from);
            int kept = flags.trueBefore(to) - before;
            if (kept > 0) {
                work.run(worker, from, to - from, flags.wordsAt(from), kept, before);
            }
        });
    }
}
