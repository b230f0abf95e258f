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
import java.util.function.Function;

/** Does a {@link Step.Spread} block by block. An instance serves one worker. */
@Twins({byte.class, short.class, int.class})
final class LongSpread {
    /** With shorter segments than this on average, a loop for each would cost more than numbering the elements does. */
    private static final int SHORT_SEGMENT = 16;

    /** What an element in no segment gets. */
    private static final long OUTSIDE = 0;

    private final long[] values;
    private final long[] block;
    private final int[] numbers;

    private LongSpread(int length) {
        values = new long[length];
        block = new long[length];
        numbers = new int[length];
    }

    static CompiledStep compile(Step.Spread step, Function<Buffer, MemorySegment> memory, Workers workers) {
        MemorySegment values = memory.apply(step.values());
        MemorySegment out = memory.apply(step.out());
        Function<Sizes, SegmentBounds> segments = SegmentBounds.finder(step.partition(), step.column(), memory);
        PerWorker<LongSpread> spreads =
                new PerWorker<>(() -> new LongSpread(workers.tuning().cpu().formulaLength()));
        return new CompiledStep("each segment's value", sizes -> {
            SegmentBounds bounds = segments.apply(sizes);
            workers.forBlocks(bounds.length(), (worker, from, to) -> {
                LongSpread spread = spreads.get(worker);
                spread.fill(bounds, values, from, to);
                Elements.write(spread.block, 0, out, Moves.LONG, from, to - from);
            });
        });
    }

    private void fill(SegmentBounds bounds, MemorySegment source, int from, int to) {
        if (from < bounds.start(0) || to > bounds.start(bounds.count())) {
            Arrays.fill(block, OUTSIDE);
        }
        int end = bounds.firstFrom(to);
        // Empty segments can make a block hold any number of them.
        for (int first = Math.max(bounds.lastWithin(from), 0); first < end; ) {
            int count = Math.min(end - first, values.length);
            Elements.read(source, Moves.LONG, first, values, 0, count);
            if (count <= (to - from) / SHORT_SEGMENT) {
                fillRuns(bounds, first, count, from, to);
            } else {
                fillByNumbers(bounds, first, count, from, to);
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

    /** Each segment's number is written at its start, and a running maximum carries it to the rest. */
    private void fillByNumbers(SegmentBounds bounds, int first, int count, int from, int to) {
        int start = Math.max(bounds.start(first), from) - from;
        int end = Math.min(bounds.start(first + count), to) - from;
        Arrays.fill(numbers, start, end, 0);
        for (int k = 1; k < count; k++) {
            numbers[bounds.start(first + k) - from] = k;
        }
        for (int i = start, number = 0; i < end; i++) {
            number = Math.max(number, numbers[i]);
            block[i] = values[number];
        }
    }
}
