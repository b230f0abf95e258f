package io.winnow.internal.cpu.formula;

import java.util.List;

/**
 * A formula as one thread evaluates it: operator by operator, over blocks of elements that stay in the L1 cache. Each operator
 * is then a loop over arrays that the JIT turns into vector code, and memory is read once. DuckDB and numexpr work in this way.
 *
 * @param result holds the elements of the current block, from index 0
 * @param once the loops whose operands are single values, and which therefore give the same for every block
 * @param loops the others, in order
 */
public record Formula<A>(A result, int blockLength, List<Loop> once, List<Loop> loops) {
    /** The hardware fetches about this many elements ahead in each column. A longer block waits for the rest while nothing is calculated. */
    private static final int PREFETCHED = 256;

    /** With more loops than this, starting each costs short blocks more than they save. */
    private static final int FEW_LOOPS = 12;

    /** Work on the {@code count} elements of a block that starts at position {@code from} of the column. */
    public interface Loop {
        void run(int from, int count);
    }

    /** This formula in the blocks that suit columns which no cache holds. */
    Formula<A> forMainMemory() {
        return loops.size() <= FEW_LOOPS ? inBlocksOf(Math.min(blockLength, PREFETCHED)) : this;
    }

    /** This formula in shorter blocks. */
    public Formula<A> inBlocksOf(int length) {
        return new Formula<>(result, length, once, loops);
    }

    /** Evaluates a range of positions, and hands over each block as soon as it is in {@link #result}. */
    public void forBlocks(int from, int to, Loop consumer) {
        if (from < to) {
            run(once, 0, Math.min(blockLength, to - from));
        }
        for (int start = from; start < to; ) {
            int count = Math.min(blockLength, to - start);
            run(loops, start, count);
            consumer.run(start, count);
            start += count;
        }
    }

    private static void run(List<Loop> loops, int from, int count) {
        for (int i = 0; i < loops.size(); i++) {
            loops.get(i).run(from, count);
        }
    }
}
