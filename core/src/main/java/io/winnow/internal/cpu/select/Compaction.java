package io.winnow.internal.cpu.select;

import io.winnow.Shape;
import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.formula.Formula;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.IntUnaryOperator;

/** Lists the positions of true flags. Each thread counts those of its part, and then writes them after those of earlier parts. */
public final class Compaction {

    private final Step.Where step;
    private final MemorySegment out;
    private final Workers workers;
    private final PerWorker<Reader> readers;

    /** One thread's formula for the flags, and room for the positions of a block of them. */
    private final class Reader {
        final Formula<byte[]> flags;
        final int[] positions;

        Reader(CpuFormulas formulas) {
            flags = formulas.readingFlags(step.flags());
            positions = new int[flags.blockLength()];
        }
    }

    public Compaction(Step.Where step, CpuFormulas formulas, MemorySegment out, Workers workers) {
        this.step = step;
        this.out = out;
        this.workers = workers;
        readers = new PerWorker<>(() -> new Reader(formulas));
    }

    public CompiledStep compile() {
        return new CompiledStep("positions of the true flags", this::run);
    }

    private void run(Sizes sizes) {
        int length = sizes.length(step.flags());
        // Offsets start with 0 whatever the first flag is, so that one is not read.
        int skipped = step.asOffsets() ? Math.min(length, 1) : 0;
        int parts = workers.parts(length);
        IntUnaryOperator start = part -> Math.max(skipped, Workers.cut(length, parts, part));
        int[] ends = new int[parts];
        workers.run(
                parts - 1,
                (worker, part) -> ends[part + 1] =
                        count(readers.get(worker).flags, start.applyAsInt(part), start.applyAsInt(part + 1)));
        ends[0] = skipped;
        for (int part = 1; part < parts; part++) {
            ends[part] += ends[part - 1];
        }
        workers.run(
                parts,
                (worker, part) ->
                        write(readers.get(worker), start.applyAsInt(part), start.applyAsInt(part + 1), ends, part));
        int count = ends[parts - 1];
        if (step.asOffsets()) {
            Elements.setInt(out, 0, 0);
            Elements.setInt(out, count++, length);
        }
        sizes.set(step.out(), Shape.of(count));
    }

    private static int count(Formula<byte[]> formula, int from, int to) {
        byte[] flags = formula.result();
        int[] total = {0};
        formula.forBlocks(from, to, (_, count) -> {
            int sum = 0;
            for (int i = 0; i < count; i++) {
                sum += oneIfTrue(flags[i]);
            }
            total[0] += sum;
        });
        return total[0];
    }

    /** Appends a part's positions at its entry of {@code ends}, and moves that past them. */
    private void write(Reader reader, int from, int to, int[] ends, int part) {
        byte[] flags = reader.flags.result();
        int[] positions = reader.positions;
        reader.flags.forBlocks(from, to, (first, count) -> {
            int done = Simd.isUsed() ? VectorPositions.reach(count) : 0;
            int kept = done > 0 ? VectorPositions.ofTrue(flags, first, done, positions) : 0;
            // Writing every position, and keeping only some, leaves no branch to mispredict.
            for (int i = done; i < count; i++) {
                positions[kept] = first + i;
                kept += oneIfTrue(flags[i]);
            }
            Elements.write(positions, 0, out, ValueLayout.JAVA_INT_UNALIGNED, ends[part], kept);
            ends[part] += kept;
        });
    }

    private static int oneIfTrue(byte flag) {
        return Math.min(Byte.toUnsignedInt(flag), 1);
    }
}
