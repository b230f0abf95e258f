package io.winnow.internal.cpu.parallel;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.winnow.internal.keys.KeyOrder;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.keys.Network;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;

/**
 * The loops that vectors speed up, in plain Java. A network sorts {@link #LANES} arrays at once, one in each lane:
 * element {@code wire} of array {@code lane} lies at {@code wire * LANES + lane}.
 */
@Twins(int.class)
public sealed class LongLanes permits VectorLongLanes {
    /** A multiple of every vector length, and few enough that a network's wires stay in the first cache. */
    public static final int LANES = 64;

    public static LongLanes fastest() {
        return Simd.isUsed() ? VectorLongLanes.create() : new LongLanes();
    }

    /** Whether {@code Arrays.sort} works in vectors, as it does where one holds eight keys. */
    public boolean jdkSortUsesVectors() {
        return false;
    }

    /** Reads and encodes elements. */
    public void load(MemorySegment memory, int from, long[] keys, int at, int count, int order) {
        Elements.read(memory, JAVA_LONG_UNALIGNED, from, keys, at, count);
        for (int i = at; order != KeyOrder.PLAIN && i < at + count; i++) {
            keys[i] = LongKeys.encode(keys[i], order);
        }
    }

    /** Decodes and writes keys, and may spoil them. */
    public void store(long[] keys, int at, MemorySegment memory, int to, int count, int order) {
        for (int i = at; order != KeyOrder.PLAIN && i < at + count; i++) {
            keys[i] = LongKeys.decode(keys[i], order);
        }
        Elements.write(keys, at, memory, JAVA_LONG_UNALIGNED, to, count);
    }

    /** The least of some keys, or of none the greatest key that there is. */
    public long least(long[] keys, int from, int to) {
        long least = Long.MAX_VALUE;
        for (int i = from; i < to; i++) {
            least = Math.min(least, keys[i]);
        }
        return least;
    }

    /** The greatest of some keys, or of none the least key that there is. */
    public long greatest(long[] keys, int from, int to) {
        long greatest = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            greatest = Math.max(greatest, keys[i]);
        }
        return greatest;
    }

    /** Sorts segments where they lie side by side, to {@code sorted}, unless it returns false. Both arrays have room to spare. */
    public boolean sortSideBySide(long[] segments, int count, int length, long[] sorted) {
        return false;
    }

    public void sort(Network network, long[] wires) {
        for (int c = 0; c < network.size(); c++) {
            int low = network.low(c) * LANES;
            int high = network.high(c) * LANES;
            for (int lane = 0; lane < LANES; lane++) {
                long a = wires[low + lane];
                long b = wires[high + lane];
                wires[low + lane] = Math.min(a, b);
                wires[high + lane] = Math.max(a, b);
            }
        }
    }

    /** Sorts by key and then by origin, which is as wide as a key so that both fill the same lanes. */
    public void sort(Network network, long[] wires, long[] origins) {
        for (int c = 0; c < network.size(); c++) {
            int low = network.low(c) * LANES;
            int high = network.high(c) * LANES;
            for (int lane = 0; lane < LANES; lane++) {
                long a = wires[low + lane];
                long b = wires[high + lane];
                long fromA = origins[low + lane];
                long fromB = origins[high + lane];
                boolean swap = a > b || (a == b && fromA > fromB);
                wires[low + lane] = Math.min(a, b);
                wires[high + lane] = Math.max(a, b);
                origins[low + lane] = swap ? fromB : fromA;
                origins[high + lane] = swap ? fromA : fromB;
            }
        }
    }
}
