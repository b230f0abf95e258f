package io.winnow.internal.cpu.move;

import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gives each element the value of its segment, block by block. An instance serves one worker. */
@Twins({byte.class, short.class, int.class})
public final class LongSpread {
    /** With shorter segments than this on average, a loop for each would cost more than a running sum of the elements does. */
    private static final int SHORT_SEGMENT = 16;

    private static final long ZERO = 0;

    /** Writes the values of so many segments, from one on, to the start of an array. */
    public interface Values {
        void read(SegmentBounds bounds, int first, int count, long[] values);
    }

    private final long[] values;
    private final long[] block;

    private LongSpread(int length) {
        values = new long[length];
        block = new long[length];
    }

    static CompiledStep compile(Step.Spread step, Function<Buffer, MemorySegment> memory, Workers workers) {
        MemorySegment source = memory.apply(step.values());
        return new CompiledStep(
                "each segment's value",
                of(
                        SegmentBounds.finder(step.partition(), step.column(), memory),
                        (_, first, count, values) -> Elements.read(source, Moves.LONG, first, values, 0, count),
                        ZERO,
                        memory.apply(step.out()),
                        workers));
    }

    /** Returns what fills a column in each run. An element that is in no segment gets {@code outside}. */
    public static Consumer<Sizes> of(
            Function<Sizes, SegmentBounds> segments, Values source, long outside, MemorySegment out, Workers workers) {
        PerWorker<LongSpread> spreads =
                new PerWorker<>(() -> new LongSpread(workers.tuning().cpu().formulaLength()));
        return sizes -> {
            SegmentBounds bounds = segments.apply(sizes);
            workers.forBlocks(bounds.length(), (worker, from, to) -> {
                LongSpread spread = spreads.get(worker);
                if (from < bounds.start(0) || to > bounds.start(bounds.count())) {
                    Arrays.fill(spread.block, outside);
                }
                spread.fill(bounds, source, from, to);
                Elements.write(spread.block, 0, out, Moves.LONG, from, to - from);
            });
        };
    }

    private void fill(SegmentBounds bounds, Values source, int from, int to) {
        int end = bounds.firstFrom(to);
        // Empty segments can make a block hold any number of them.
        for (int first = Math.max(bounds.lastWithin(from), 0); first < end; ) {
            int count = Math.min(end - first, values.length);
            source.read(bounds, first, count, values);
            if (count <= (to - from) / SHORT_SEGMENT) {
                fillRuns(bounds, first, count, from, to);
            } else if (count == to - from && bounds.commonLength(first, first + count) == 1) {
                // Runs of keys that seldom tie are mostly single elements.
                System.arraycopy(values, 0, block, 0, count);
            } else {
                fillBySteps(bounds, first, count, from, to);
            }
            first += count;
        }
    }

    private void fillRuns(SegmentBounds bounds, int first, int count, int from, int to) {
        for (int k = 0; k < count; k++) {
            Arrays.fill(
                    block,
                    Math.max(bounds.start(first + k), from) - from,
                    Math.min(bounds.start(first + k + 1), to) - from,
                    values[k]);
        }
    }

    /** The step from one value to the next is written where a segment starts, and a running sum gives the values back. Both may wrap. */
    private void fillBySteps(SegmentBounds bounds, int first, int count, int from, int to) {
        int start = Math.max(bounds.start(first), from) - from;
        int end = Math.min(bounds.start(first + count), to) - from;
        Arrays.fill(block, start, end, ZERO);
        for (int k = 1; k < count; k++) {
            int place = bounds.start(first + k) - from;
            if (place < end) {
                block[place] = (long) (block[place] + values[k] - values[k - 1]);
            }
        }
        long value = values[0];
        for (int i = start; i < end; i++) {
            value = (long) (value + block[i]);
            block[i] = value;
        }
    }
}
