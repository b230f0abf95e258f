package io.winnow.internal.cpu.scan;

import io.winnow.ColumnType;
import io.winnow.Reduction;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Function;

/** Reduces a range of a column where it lies, for the formulas that are no more than a load. It gives the bits of the result. */
interface ColumnReducer {
    /** The range must not be empty. */
    long reduce(int from, int to);

    /** Segments that are shorter than this on average would not repay the start and the end of its loop. */
    default int shortestSegment() {
        return 128;
    }

    /** There is none for other formulas, without the Vector API, or for a Java array, of which the JIT makes slower code. */
    static Optional<ColumnReducer> of(Step.Scan step, Fusion fusion, Function<Buffer, MemorySegment> memory) {
        boolean isPaired = fusion.definition(step.values()) instanceof Term.WithPosition;
        Buffer values =
                fusion.definition(step.values()) instanceof Term.WithPosition pair ? pair.keys() : step.values();
        Term definition = fusion.definition(values);
        Buffer source = definition == null ? values : definition.reads().getFirst();
        if (!Simd.isUsed()
                || fusion.definition(source) != null
                || Step.stride(source) == 0
                || !(definition == null || definition instanceof Term.Cast || definition instanceof Term.Recode)
                || !memory.apply(source).isNative()) {
            return Optional.empty();
        }
        MemorySegment column = memory.apply(source);
        boolean isExtreme = step.reduction() == Reduction.MIN || step.reduction() == Reduction.MAX;
        if (step.reduction() == Reduction.SUM && definition instanceof Term.Cast && source.type() == ColumnType.INT32) {
            return Optional.of((from, to) -> VectorColumnSums.ofInts(column, from, to));
        } else if (!isExtreme
                || definition instanceof Term.Cast
                || (definition instanceof Term.Recode recode && recode.coding() != Term.Recode.Coding.ENCODE)) {
            return Optional.empty();
        }
        int order = definition instanceof Term.Recode recode ? recode.order() : KeyOrder.PLAIN;
        boolean least = step.reduction() == Reduction.MIN;
        if (isPaired) {
            return least ? Optional.of(new FirstLeast(column, order)) : Optional.empty();
        }
        return Optional.of(
                source.width() == Long.BYTES
                        ? (from, to) -> VectorLongExtremes.key(column, order, least, from, to)
                        : (from, to) -> VectorIntExtremes.key(column, order, least, from, to));
    }
}
