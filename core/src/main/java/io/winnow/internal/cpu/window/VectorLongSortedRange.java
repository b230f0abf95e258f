package io.winnow.internal.cpu.window;

import io.winnow.Direction;
import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Function;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Does a {@link Step.RangeSelect} of short ranges, by keeping the keys of the current one in order. One pass over them takes a key out and puts another in. It
 * has no branch, since each new element is the entering key, clamped between the two old ones that could stand there. An instance serves one worker.
 *
 * <pre>
 * old        1    4    6    9        4 leaves, and 7 enters
 * bounds   ..1  1..6 6..9 9..
 * new        1    6    7    9
 * </pre>
 *
 * <p>Cost: for each element, six operations on each vector of its range.
 */
@Twins(int.class)
final class VectorLongSortedRange {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;
    private static final LongLanes LANES = LongLanes.fastest();

    /** Past this many keys, sorting a tile costs less. */
    static final int LONGEST = 24 * SPECIES.length();

    /** Each block first fills its range key by key, so it is far longer than that. */
    private static final int BLOCK = 1 << 13;

    /** It fills the places past the range, and stands for no key when one only enters or only leaves. */
    private static final long NONE = Long.MAX_VALUE;

    private final int order;
    private final RangeBlock ranges;
    private final long[] keys;
    private final long[] neighbours;

    /** The range from index 1 on, after a key that is below all others. A pass reads one of the two and writes the other. */
    private final long[][] sides = new long[2][LONGEST + 2 * SPECIES.length() + 2];

    private VectorLongSortedRange(Step.RangeSelect step, RangeBlock ranges) {
        this.ranges = ranges;
        order = KeyOrder.of(step.values().type(), Direction.ASCENDING);
        keys = new long[ranges.firsts.length + LONGEST];
        neighbours = new long[2 * ranges.firsts.length];
        for (long[] side : sides) {
            Arrays.fill(side, NONE);
            side[0] = Long.MIN_VALUE;
        }
    }

    static CompiledStep compile(Step.RangeSelect step, Function<Buffer, MemorySegment> memory, Workers workers) {
        MemorySegment values = memory.apply(step.values());
        MemorySegment out = memory.apply(step.out());
        RangeBlock.Columns columns = RangeBlock.Columns.of(step, memory);
        int length = Math.clamp(step.values().capacity().length(), 1, BLOCK);
        PerWorker<VectorLongSortedRange> selectors =
                new PerWorker<>(() -> new VectorLongSortedRange(step, new RangeBlock(columns, length)));
        return new CompiledStep(
                "a range that is kept in order, in vectors",
                sizes -> workers.split(sizes.length(step.values()), length, (worker, start, end) -> {
                    workers.monitor().check();
                    selectors.get(worker).select(values, start, end - start, out);
                    workers.monitor().advance(end - start);
                }));
    }

    private void select(MemorySegment values, int start, int count, MemorySegment out) {
        ranges.read(start, count);
        int origin = ranges.firsts[0];
        LANES.load(values, origin, keys, 0, ranges.lasts[count - 1] + 1 - origin, order);
        long[] sorted = sides[0];
        long[] spare = sides[1];
        int first = 0;
        int end = 0;
        int longest = LONGEST;
        for (int i = 0; i < count; i++) {
            int wantedFirst = ranges.firsts[i] - origin;
            int wantedEnd = ranges.lasts[i] + 1 - origin;
            if (wantedFirst >= end) {
                clear(sorted, spare, longest);
                longest = 0;
                first = wantedFirst;
                end = wantedFirst;
            }
            while (first < wantedFirst || end < wantedEnd) {
                long leaving = first < wantedFirst ? keys[first++] : NONE;
                long entering = end < wantedEnd ? keys[end++] : NONE;
                longest = Math.max(longest, end - first);
                replace(sorted, longest, leaving, entering, spare);
                long[] old = sorted;
                sorted = spare;
                spare = old;
            }
            neighbours[2 * i] = sorted[ranges.places[i] + 1];
            neighbours[2 * i + 1] = sorted[Math.min(ranges.places[i] + 2, end - first)];
        }
        LANES.store(neighbours, 0, out, 2 * start, 2 * count, order);
    }

    private static void clear(long[] sorted, long[] spare, int count) {
        LongVector none = LongVector.broadcast(SPECIES, NONE);
        for (int i = 1; i <= count; i += SPECIES.length()) {
            none.intoArray(sorted, i);
            none.intoArray(spare, i);
        }
    }

    private static void replace(long[] sorted, int count, long leaving, long entering, long[] result) {
        LongVector left = LongVector.broadcast(SPECIES, leaving);
        LongVector entered = LongVector.broadcast(SPECIES, entering);
        for (int i = 1; i <= count; i += SPECIES.length()) {
            LongVector own = LongVector.fromArray(SPECIES, sorted, i);
            LongVector least = LongVector.fromArray(SPECIES, sorted, i - 1).blend(own, left.lt(own));
            LongVector most = LongVector.fromArray(SPECIES, sorted, i + 1).blend(own, own.lt(left));
            entered.min(most).max(least).intoArray(result, i);
        }
    }
}
