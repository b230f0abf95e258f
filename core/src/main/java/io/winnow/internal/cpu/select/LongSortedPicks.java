package io.winnow.internal.cpu.select;

import io.winnow.internal.cpu.move.LongMoves;
import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Function;

/** Takes the elements at a place in each segment of a sort's result. It finds the positions for a block of segments first, so that their reads overlap. */
@Twins(int.class)
final class LongSortedPicks {
    private static final int BLOCK = 1024;

    private final Step.Select step;
    private final MemorySegment sorted;
    private final MemorySegment places;
    private final MemorySegment out;
    private final Workers workers;

    LongSortedPicks(Step.Select step, Function<Buffer, MemorySegment> memory, Workers workers) {
        this.step = step;
        this.workers = workers;
        sorted = memory.apply(step.sorted());
        places = memory.apply(step.places());
        out = memory.apply(step.out());
    }

    void run(SegmentBounds bounds) {
        int stride = Step.stride(step.places());
        int count = step.count();
        workers.split(bounds.count(), (_, from, to) -> {
            int[] wanted = new int[Math.min(to - from, BLOCK)];
            int[] positions = new int[wanted.length * count];
            long[] taken = new long[positions.length];
            for (int first = from; first < to; first += Math.min(BLOCK, to - first)) {
                int segments = Math.min(BLOCK, to - first);
                Elements.read(places, Moves.INT, first * stride, wanted, 0, stride == 0 ? 1 : segments);
                for (int s = 0; s < segments; s++) {
                    int length = bounds.lengthOf(first + s);
                    int place = Math.max(Math.min(wanted[s * stride], length - 1), 0);
                    for (int k = 0; k < count; k++) {
                        positions[s * count + k] =
                                length == 0 ? 0 : bounds.start(first + s) + Math.min(place + k, length - 1);
                    }
                }
                LongMoves.take(sorted, positions, taken, bounds.length() == 0 ? 0 : segments * count);
                for (int s = 0; s < segments; s++) {
                    if (bounds.lengthOf(first + s) == 0) {
                        Arrays.fill(taken, s * count, (s + 1) * count, 0);
                    }
                }
                Elements.write(taken, 0, out, Moves.LONG, first * count, segments * count);
            }
        });
    }
}
