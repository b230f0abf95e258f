package io.winnow.internal.cpu.window;

import io.winnow.ColumnType;
import io.winnow.internal.cpu.move.Moves;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;

/** As {@link LongPixels}, for integers of 8 or 16 bits. Their keys stay as narrow, so a vector holds two or four times as many. */
@Twins(byte.class)
record ShortPixels(ColumnType type) {
    short encode(short bits) {
        return (short) (type.isSigned() ? bits : bits ^ Short.MIN_VALUE);
    }

    void load(MemorySegment image, int from, short[] keys, int at, int count) {
        Elements.read(image, Moves.SHORT, from, keys, at, count);
        flipSigns(keys, at, count);
    }

    /** It may spoil the keys. */
    void store(short[] keys, int at, MemorySegment image, int to, int count) {
        flipSigns(keys, at, count);
        Elements.write(keys, at, image, Moves.SHORT, to, count);
    }

    private void flipSigns(short[] keys, int at, int count) {
        int end = type.isSigned() ? at : at + count;
        for (int i = at; i < end; i++) {
            keys[i] ^= Short.MIN_VALUE;
        }
    }

    boolean isNan(short key) {
        return false;
    }

    /** Integers have no NaN, so {@link #isNan} keeps every caller from here. */
    @SuppressWarnings("DoNotCallSuggester")
    short nan() {
        throw new IllegalStateException(type + " has no NaN");
    }
}
