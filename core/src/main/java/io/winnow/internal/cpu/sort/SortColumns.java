package io.winnow.internal.cpu.sort;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a sort reads and writes. An argsort carries an int with each key, which is its position unless there are values.
 *
 * @param out receives what is carried, or the keys if nothing is
 * @param keysOut receives the sorted keys, if they are wanted
 */
record SortColumns(
        MemorySegment keys,
        @Nullable MemorySegment values,
        MemorySegment out,
        @Nullable MemorySegment keysOut) {
    static SortColumns of(Step.SortPairs step, Function<Buffer, MemorySegment> memory) {
        Step.Gather ofKeys = step.keys();
        Step.Gather ofValues = step.values();
        MemorySegment out = memory.apply(step.sort().out());
        return new SortColumns(
                memory.apply(step.sort().keys()),
                ofValues == null ? null : memory.apply(ofValues.source()),
                out,
                !step.sort().indexed() ? out : ofKeys == null ? null : memory.apply(ofKeys.out()));
    }

    /** Loads what is carried with so many keys from a position on. */
    void loadCarried(int from, int[] carried, int at, int count) {
        if (values != null) {
            Elements.read(values, JAVA_INT_UNALIGNED, from, carried, at, count);
        } else {
            for (int i = 0; i < count; i++) {
                carried[at + i] = from + i;
            }
        }
    }
}
