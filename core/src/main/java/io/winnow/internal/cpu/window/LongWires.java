package io.winnow.internal.cpu.window;

import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.keys.WindowNetwork;

/** Runs the comparators of a {@link WindowNetwork} in plain Java. A wire is a stretch of an array, with a value for each of several windows. */
@Twins({byte.class, short.class, int.class})
sealed class LongWires permits VectorLongWires {
    /** How many windows that is: enough vectors to repay looking up a comparator, and few enough for the first cache. */
    static final int LANES = 512 / Long.BYTES;

    static LongWires fastest() {
        return Simd.isUsed() ? VectorLongWires.create() : new LongWires();
    }

    /** Runs comparators, given as four wires each, on wires at those places. */
    final void compare(int[] comparators, int[] places, long[] memory) {
        for (int c = 0; c < comparators.length; c += 4) {
            int a = places[comparators[c]];
            int b = places[comparators[c + 1]];
            int least = comparators[c + 2];
            int greatest = comparators[c + 3];
            if (greatest == WindowNetwork.UNUSED) {
                min(memory, a, b, places[least]);
            } else if (least == WindowNetwork.UNUSED) {
                max(memory, a, b, places[greatest]);
            } else {
                minAndMax(memory, a, b, places[least], places[greatest]);
            }
        }
    }

    void min(long[] memory, int a, int b, int least) {
        for (int lane = 0; lane < LANES; lane++) {
            memory[least + lane] = (long) Math.min(memory[a + lane], memory[b + lane]);
        }
    }

    void max(long[] memory, int a, int b, int greatest) {
        for (int lane = 0; lane < LANES; lane++) {
            memory[greatest + lane] = (long) Math.max(memory[a + lane], memory[b + lane]);
        }
    }

    void minAndMax(long[] memory, int a, int b, int least, int greatest) {
        min(memory, a, b, least);
        max(memory, a, b, greatest);
    }
}
