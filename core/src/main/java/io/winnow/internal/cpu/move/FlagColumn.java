package io.winnow.internal.cpu.move;

import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.formula.Formula;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.Buffer;

/** The flags of a formula, kept as {@link FlagBits} in blocks. It tells at once how many are true before any position. */
public final class FlagColumn {
    private final Workers workers;
    private final PerWorker<Formula<byte[]>> formulas;

    /** A power of two, so that a position's block takes no division. */
    private final int blockLength;

    /** The bits of each block. */
    private final int[][] words;

    /** For each of those words, how many flags are true before it in its block. */
    private final int[][] beforeWords;

    /** For each block, how many flags are true before it. */
    private final int[] beforeBlocks;

    /** @param capacity the most flags of any run */
    public FlagColumn(Buffer flags, int capacity, CpuFormulas compiler, Workers workers) {
        this.workers = workers;
        blockLength = Integer.highestOneBit(
                Math.clamp(capacity, 1, workers.tuning().cpu().formulaLength()));
        formulas = new PerWorker<>(() -> compiler.readingFlags(flags).inBlocksOf(blockLength));
        // The end of the column is a position too, and may start a block of its own.
        int blocks = capacity / blockLength + 1;
        words = new int[blocks][Math.ceilDiv(blockLength, Integer.SIZE)];
        beforeWords = new int[blocks][words[0].length];
        beforeBlocks = new int[blocks + 1];
    }

    /** Evaluates so many flags. With {@code firstIsTrue} it ignores the value of the first. */
    public void evaluate(int length, boolean firstIsTrue) {
        workers.split(length, grain(), (worker, start, end) -> {
            Formula<byte[]> formula = formulas.get(worker);
            formula.forBlocks(start, end, (from, count) -> {
                int[] bits = wordsAt(from);
                FlagBits.pack(formula.result(), count, bits);
                bits[0] |= from == 0 && firstIsTrue ? 1 : 0;
                int[] before = beforeWords[blockOf(from)];
                int total = 0;
                for (int w = 0; w < bits.length; w++) {
                    before[w] = total;
                    total += Integer.bitCount(bits[w]);
                }
                beforeBlocks[blockOf(from) + 1] = total;
            });
        });
        for (int block = 0; block < Math.ceilDiv(length, blockLength); block++) {
            beforeBlocks[block + 1] += beforeBlocks[block];
        }
    }

    /** How many flags are true before a position, which is at most their length. */
    public int trueBefore(int position) {
        int block = blockOf(position);
        int place = position & (blockLength - 1);
        return beforeBlocks[block]
                + beforeWords[block][place >> 5]
                + Integer.bitCount(words[block][place >> 5] & ~(-1 << place));
    }

    /** The bits of the block that starts at a position. */
    public int[] wordsAt(int position) {
        return words[blockOf(position)];
    }

    public int blockLength() {
        return blockLength;
    }

    /** Shares out the blocks that lie before a position, the last of which may be cut short. */
    public void forBlocks(int end, Workers.Range work) {
        workers.split(end, grain(), (worker, start, stop) -> {
            for (int from = start; from < stop; ) {
                int to = from + Math.min(blockLength, stop - from);
                work.run(worker, from, to);
                from = to;
            }
        });
    }

    private int blockOf(int position) {
        return position >> Integer.numberOfTrailingZeros(blockLength);
    }

    /** Each thread takes whole blocks. */
    private int grain() {
        return Math.ceilDiv(workers.tuning().cpu().grain(), blockLength) * blockLength;
    }
}
