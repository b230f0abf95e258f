package io.winnow.tornado.kernels;

import io.winnow.spi.Network;
import io.winnow.spi.Twins;

/**
 * A network in one thread's registers, for up to {@link Network#REGISTERS} keys. The build replaces each call of {@link
 * #sort} or {@link #argsort} with straight-line code that does what it does here, in a copy of the calling class whose
 * name starts with {@code Unrolled}. The length must be a scalar argument of the kernel, which TornadoVM compiles in.
 */
@Twins(int.class)
final class LongRegisters {

    interface Load {
        long keyOn(int wire);
    }

    interface StoreKey {
        void store(int wire, long key);
    }

    interface StoreOrigin {
        void store(int wire, int from);
    }

    private LongRegisters() {}

    /** Loads every wire, then stores each key with its sorted position. */
    static void sort(int length, Load load, StoreKey store) {
        long[] keys = new long[length];
        argsort(length, wire -> keys[wire] = load.keyOn(wire), (wire, from) -> store.store(wire, keys[from]));
    }

    /** Loads every wire, then stores for each sorted position the wire that its key came from, stably. */
    static void argsort(int length, Load load, StoreOrigin store) {
        long[] keys = new long[length];
        int[] from = new int[length];
        for (int wire = 0; wire < length; wire++) {
            keys[wire] = load.keyOn(wire);
            from[wire] = wire;
        }
        Network network = Network.batcher(length);
        for (int c = 0; c < network.size(); c++) {
            int a = from[network.low(c)];
            int b = from[network.high(c)];
            from[network.low(c)] = first(keys[a], a, keys[b], b);
            from[network.high(c)] = a ^ b ^ from[network.low(c)];
        }
        for (int wire = 0; wire < length; wire++) {
            store.store(wire, from[wire]);
        }
    }

    /** The origin of the key that sorts first. Breaking ties by origin makes any network stable. */
    static int first(long a, int fromA, long b, int fromB) {
        return Math.min(a > b ? Integer.MAX_VALUE : fromA, b > a ? Integer.MAX_VALUE : fromB);
    }
}
