package io.winnow.internal.cpu.select;

import io.winnow.Shape;
import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.formula.Formula;
import io.winnow.internal.cpu.move.FlagBits;
import io.winnow.internal.cpu.move.KeptPositions;
import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/**
 * Stream compaction. The flags are evaluated once and kept as bits, and those of each block are counted. From then on the bits say which elements are
 * kept and where each block's go, for any number of columns. The positions, which are far more to read, are written only if some other step needs them.
 */
public final class Compaction {
    private final Step.Where step;
    private final Function<Buffer, MemorySegment> memory;
    private final Workers workers;
    private final PerWorker<Formula<byte[]>> flags;
    private final int blockLength;

    /** The bits of each block. */
    private final int[][] words;

    /** For each block, and for the end, how many elements are kept before it. */
    private final int[] starts;

    private int length;

    /** @param capacity the most flags of any run */
    public Compaction(
            Step.Where step,
            int capacity,
            CpuFormulas formulas,
            Function<Buffer, MemorySegment> memory,
            Workers workers) {
        this.step = step;
        this.memory = memory;
        this.workers = workers;
        flags = new PerWorker<>(() -> formulas.readingFlags(step.flags()));
        blockLength = flags.get(0).blockLength();
        words = new int[Math.ceilDiv(capacity, blockLength)][Math.ceilDiv(blockLength, Integer.SIZE)];
        starts = new int[words.length + 1];
    }

    /** Whether a step takes the elements that this compaction keeps, which {@link #gather} can do without their positions. */
    public boolean canDo(Step reader) {
        return !step.asOffsets()
                && reader instanceof Step.Gather gather
                && !gather.rows()
                && gather.indices().equals(step.out())
                && !gather.source().equals(step.out());
    }

    public CompiledStep compile(Program program) {
        boolean needsPositions = program.outputs().contains(step.out())
                || program.steps().stream()
                        .anyMatch(reader -> reader.elementsRead().contains(step.out()) && !canDo(reader));
        MemorySegment out = memory.apply(step.out());
        PerWorker<KeptPositions> positions = new PerWorker<>(() -> new KeptPositions(blockLength));
        return new CompiledStep(
                needsPositions ? "the flags as bits, and then their positions" : "the flags as bits", sizes -> {
                    length = sizes.length(step.flags());
                    int count = mark();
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

    /** Fills in the bits and the starts, and returns how many flags are true. */
    private int mark() {
        int blocks = Math.ceilDiv(length, blockLength);
        workers.split(length, grain(), (worker, from, to) -> {
            Formula<byte[]> formula = flags.get(worker);
            formula.forBlocks(from, to, (first, count) -> {
                int[] bits = words[first / blockLength];
                FlagBits.pack(formula.result(), count, bits);
                // Offsets start with 0 whatever the first flag is.
                bits[0] |= first == 0 && step.asOffsets() ? 1 : 0;
                starts[first / blockLength + 1] = FlagBits.count(bits);
            });
        });
        for (int block = 0; block < blocks; block++) {
            starts[block + 1] += starts[block];
        }
        return starts[blocks];
    }

    public CompiledStep gather(Step.Gather gather) {
        MemorySegment source = memory.apply(gather.source());
        MemorySegment out = memory.apply(gather.out());
        PerWorker<Moves> moves =
                new PerWorker<>(() -> Moves.ofWidth(gather.out().width()));
        // The source may end after the last element that is kept.
        return new CompiledStep(
                "by the bits of the flags",
                sizes -> forBlocks(
                        Math.min(length, sizes.length(gather.source())),
                        (worker, from, count, bits, kept, to) ->
                                moves.get(worker).keep(source, from, count, bits, kept, out, to)));
    }

    /** Its parameters are those of {@link Moves#keep}. */
    private interface BlockWork {
        void run(int worker, int from, int count, int[] words, int kept, int to);
    }

    /** Shares out the blocks before a position that keep any elements. */
    private void forBlocks(int end, BlockWork work) {
        workers.split(end, grain(), (worker, start, stop) -> {
            for (int block = start / blockLength; block < Math.ceilDiv(stop, blockLength); block++) {
                int from = block * blockLength;
                int kept = starts[block + 1] - starts[block];
                if (kept > 0) {
                    work.run(worker, from, Math.min(blockLength, stop - from), words[block], kept, starts[block]);
                }
            }
        });
    }

    /** Each thread takes whole blocks. */
    private int grain() {
        return Math.ceilDiv(workers.tuning().cpu().grain(), blockLength) * blockLength;
    }
}
