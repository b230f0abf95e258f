package io.winnow.internal.cpu.scan;

import io.winnow.internal.cpu.formula.CpuFormulas;
import io.winnow.internal.cpu.formula.Formula;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.Step;

/** One thread's way to write consecutive results of a scan. They gather in a block, which a formula converts to the type of the output. */
@Twins({int.class, double.class})
final class LongResults {
    private final Formula<long[]> store;
    private final long[] block;
    private int position;
    private int count;

    LongResults(Step.Scan step, CpuFormulas formulas) {
        store = formulas.storing(step, long[].class);
        block = store.result();
    }

    /** Says where the next result goes. A run that failed may have left some, and those are dropped. */
    void startAt(int first) {
        position = first;
        count = 0;
    }

    void add(long result) {
        block[count++] = result;
        if (count == store.blockLength()) {
            flush();
        }
    }

    void addAll(long[] results, int from, int to) {
        while (from < to) {
            int taken = Math.min(to - from, store.blockLength() - count);
            System.arraycopy(results, from, block, count, taken);
            from += taken;
            count += taken;
            if (count == store.blockLength()) {
                flush();
            }
        }
    }

    void flush() {
        store.forBlocks(position, position + count, (_, _) -> {});
        startAt(position + count);
    }
}
