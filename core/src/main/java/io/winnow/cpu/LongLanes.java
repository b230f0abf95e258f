package io.winnow.cpu;

import io.winnow.spi.LongKeys;
import io.winnow.spi.Network;
import io.winnow.spi.Twins;

/**
 * The loops that vectors speed up, in plain Java. A network sorts {@link #LANES} arrays at once, one in each lane:
 * element {@code wire} of array {@code lane} lies at {@code wire * LANES + lane}.
 */
@Twins(int.class)
sealed class LongLanes permits VectorLongLanes {
    /** A multiple of every vector length, and few enough that a network's wires stay in the first cache. */
    static final int LANES = 64;

    static LongLanes fastest() {
        return Simd.AVAILABLE ? VectorLongLanes.create() : new LongLanes();
    }

    void encode(long[] keys, int from, int to, int order) {
        for (int i = from; i < to; i++) {
            keys[i] = LongKeys.encode(keys[i], order);
        }
    }

    void decode(long[] keys, int from, int to, int order) {
        for (int i = from; i < to; i++) {
            keys[i] = LongKeys.decode(keys[i], order);
        }
    }

    void sort(Network network, long[] wires) {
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
    void sort(Network network, long[] wires, long[] origins) {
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
