package io.winnow.internal.cpu.window;

import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/** The ranges and places of some consecutive elements of a {@link Step.RangeSelect}. An instance serves one worker. */
final class RangeBlock {
    record Columns(MemorySegment firsts, MemorySegment lasts, MemorySegment places) {
        static Columns of(Step.RangeSelect step, Function<Buffer, MemorySegment> memory) {
            return new Columns(memory.apply(step.from()), memory.apply(step.last()), memory.apply(step.places()));
        }
    }

    final int[] firsts;
    final int[] lasts;
    final int[] places;
    private final Columns columns;

    RangeBlock(Columns columns, int length) {
        this.columns = columns;
        firsts = new int[length];
        lasts = new int[length];
        places = new int[length];
    }

    void read(int start, int count) {
        Elements.read(columns.firsts, Moves.INT, start, firsts, 0, count);
        Elements.read(columns.lasts, Moves.INT, start, lasts, 0, count);
        Elements.read(columns.places, Moves.INT, start, places, 0, count);
    }
}
