package io.winnow.internal.cpu.window;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Twins;
import java.lang.foreign.MemorySegment;

/** Turns pixels of 32 or 64 bits into keys and back. {@link ShortPixels} has the same methods for narrower ones, so that a twin can call either. */
@Twins(int.class)
record LongPixels(ColumnType type, int order, LongLanes lanes) {
    LongPixels(ColumnType type) {
        this(type, KeyOrder.of(type, Direction.ASCENDING), LongLanes.fastest());
    }

    long encode(long bits) {
        return LongKeys.encode(bits, order);
    }

    void load(MemorySegment image, int from, long[] keys, int at, int count) {
        lanes.load(image, from, keys, at, count, order);
    }

    /** It may spoil the keys. */
    void store(long[] keys, int at, MemorySegment image, int to, int count) {
        lanes.store(keys, at, image, to, count, order);
    }

    boolean isNan(long key) {
        return type.isFloating() && key >= LongKeys.FIRST_NAN;
    }

    long nan() {
        return encode(LongKeys.NAN);
    }
}
