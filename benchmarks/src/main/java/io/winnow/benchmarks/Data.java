package io.winnow.benchmarks;

import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/** The keys of every workload, uniform in [-1, 1), and the check of its outputs. */
final class Data {
    private Data() {}

    static double[] doubles(int length) {
        return new SplittableRandom(1).doubles(length, -1, 1).toArray();
    }

    static float[] floats(int length) {
        SplittableRandom random = new SplittableRandom(1);
        float[] keys = new float[length];
        for (int i = 0; i < length; i++) {
            keys[i] = random.nextFloat(-1, 1);
        }
        return keys;
    }

    static void requireSame(MemorySegment winnow, MemorySegment peer) {
        long at = winnow.mismatch(peer);
        if (at >= 0) {
            throw new IllegalStateException("Winnow's output differs from the peer's at byte " + at);
        }
    }
}
