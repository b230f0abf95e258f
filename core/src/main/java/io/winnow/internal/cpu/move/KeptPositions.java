package io.winnow.internal.cpu.move;

import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** Writes the positions of the true {@link FlagBits} of a block. An instance serves one worker. */
public final class KeptPositions {

    private final int[] places;

    private final int[] positions;

    public KeptPositions(int blockLength) {
        places = IntStream.range(0, blockLength + Integer.SIZE).toArray();
        positions = new int[places.length];
    }

    /** It has the parameters of {@link Moves#keep}, for a source in which each element is its own position. */
    public void keep(int from, int count, int[] words, int kept, MemorySegment out, int to) {
        if (FlagBits.vectorsPayOff(kept, count)) {
            VectorIntCompress.compress(places, count, words, positions);
            for (int i = 0; i < kept; i++) {
                positions[i] += from;
            }
        } else {
            FlagBits.positions(words, from, positions);
        }
        Elements.write(positions, 0, out, Moves.INT, to, kept);
    }
}
