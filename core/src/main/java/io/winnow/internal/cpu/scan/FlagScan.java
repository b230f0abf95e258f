package io.winnow.internal.cpu.scan;

import io.winnow.ColumnType;
import io.winnow.Reduction;
import io.winnow.internal.cpu.move.FlagBits;
import io.winnow.internal.cpu.move.FlagColumn;
import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Counts the true flags of each segment, or tells whether there are any, in all or so far. Most such flags say which elements are not null. As bits they
 * need no loop over a segment's elements, whose end the processor could not foresee.
 */
record FlagScan(Step.Scan step, FlagColumn flags, Function<Buffer, MemorySegment> memory, Workers workers) {
    /** The flags that a step folds, if this can do it. */
    static Optional<Buffer> flagsOf(Step.Scan step, Fusion fusion) {
        boolean counts = step.reduction() == Reduction.SUM && step.form() == Step.Scan.Form.TOTAL;
        boolean findsAny = step.reduction() == Reduction.MAX && step.out().type() == ColumnType.BOOLEAN;
        return (counts || findsAny)
                        && step.empty() == 0
                        && fusion.definition(step.values()) instanceof Term.Cast(Buffer source, Buffer _)
                        && source.type() == ColumnType.BOOLEAN
                ? Optional.of(source)
                : Optional.empty();
    }

    CompiledStep compile() {
        Function<Sizes, SegmentBounds> segments = SegmentBounds.finder(step.partition(), step.values(), memory);
        Consumer<SegmentBounds> fold = step.form() == Step.Scan.Form.TOTAL ? totals() : anySoFar();
        return new CompiledStep(step.reduction() + ", from the flags as bits", sizes -> {
            flags.evaluate(sizes.length(step.values()), false);
            fold.accept(segments.apply(sizes));
        });
    }

    private Consumer<SegmentBounds> totals() {
        MemorySegment out = memory.apply(step.out());
        int length = workers.tuning().cpu().formulaLength();
        PerWorker<int[]> countBlocks = new PerWorker<>(() -> new int[length]);
        PerWorker<byte[]> flagBlocks = new PerWorker<>(() -> new byte[length]);
        return bounds -> workers.forBlocks(bounds.count(), (worker, first, end) -> {
            int[] counts = countBlocks.get(worker);
            count(bounds, first, end - first, counts);
            if (step.out().type() == ColumnType.BOOLEAN) {
                byte[] any = flagBlocks.get(worker);
                for (int k = 0; k < end - first; k++) {
                    any[k] = (byte) Math.min(counts[k], 1);
                }
                Elements.write(any, 0, out, Moves.BYTE, first, end - first);
            } else {
                Elements.write(counts, 0, out, Moves.INT, first, end - first);
            }
        });
    }

    private void count(SegmentBounds bounds, int first, int segments, int[] counts) {
        for (int k = 0, before = flags.trueBefore(bounds.start(first)); k < segments; k++) {
            int upToNext = flags.trueBefore(bounds.start(first + k + 1));
            int upToEnd = bounds.used() == null
                    ? upToNext
                    : flags.trueBefore(bounds.start(first + k) + bounds.lengthOf(first + k));
            counts[k] = upToEnd - before;
            before = upToNext;
        }
    }

    private Consumer<SegmentBounds> anySoFar() {
        MemorySegment out = memory.apply(step.out());
        int words = flags.wordsAt(0).length;
        PerWorker<int[]> wordBlocks = new PerWorker<>(() -> new int[words]);
        PerWorker<byte[]> flagBlocks = new PerWorker<>(() -> new byte[words * Integer.SIZE]);
        return bounds -> flags.forBlocks(bounds.length(), (worker, from, to) -> {
            int[] bits = wordBlocks.get(worker);
            markHeads(bounds, from, to, bits);
            int start = bounds.start(Math.max(bounds.lastWithin(from), 0));
            propagate(flags.wordsAt(from), flags.trueBefore(from) > flags.trueBefore(start), bits);
            FlagBits.unpack(bits, flagBlocks.get(worker));
            Elements.write(flagBlocks.get(worker), 0, out, Moves.BYTE, from, to - from);
        });
    }

    /** An element in no segment is a head too. */
    private static void markHeads(SegmentBounds bounds, int from, int to, int[] heads) {
        Arrays.fill(heads, 0);
        for (int segment = bounds.firstFrom(from), end = bounds.firstFrom(to); segment < end; segment++) {
            set(heads, bounds.start(segment) - from);
        }
        for (int position = from; position < Math.min(to, bounds.start(0)); position++) {
            set(heads, position - from);
        }
        for (int position = Math.max(from, bounds.start(bounds.count())); position < to; position++) {
            set(heads, position - from);
        }
    }

    private static void set(int[] words, int bit) {
        words[bit >> 5] |= 1 << bit;
    }

    /**
     * Replaces the heads with the results. A true flag reaches every later element up to the next head, just as a carry runs through the bits of an addition.
     *
     * <pre>
     * heads          1 0 0 0 1 0 0
     * values         0 1 0 0 0 0 1
     * inclusive      0 1 1 1 0 0 1
     * exclusive      0 0 1 1 0 0 0
     * </pre>
     */
    private void propagate(int[] values, boolean anyBefore, int[] heads) {
        long carried = anyBefore ? 1 : 0;
        for (int w = 0; w < heads.length; w++) {
            long starts = Integer.toUnsignedLong(values[w]);
            long startsOrPasses = Integer.toUnsignedLong(values[w] | ~heads[w]);
            long sum = starts + startsOrPasses + carried;
            int exclusive = (int) (sum ^ starts ^ startsOrPasses) & ~heads[w];
            heads[w] = step.form() == Step.Scan.Form.EXCLUSIVE ? exclusive : exclusive | values[w];
            carried = sum >>> Integer.SIZE;
        }
    }
}
