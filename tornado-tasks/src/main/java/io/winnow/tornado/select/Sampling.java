package io.winnow.tornado.select;

/** The arithmetic of {@link LongQuickselect}'s samples, which needs 64 bits whatever the width of the keys. */
public final class Sampling {
    /** The square of how many standard deviations a pivot lies from its expected place. About one sample in 120 then misses. */
    private static final int SQUARED_MARGIN = 7;

    private Sampling() {}

    /** Cuts {@code count} candidates into {@code size} equal strata, and returns a random index within one of them. */
    public static int draw(int stratum, int size, int count, int seed, int otherSeed) {
        long random = (((long) seed * stratum + otherSeed) * (stratum + 1)) % count;
        return (int) (((long) stratum * count + random) / size);
    }

    /** Where a pivot stands in the sorted sample: before ({@code side} -1) or after (1) where a place is expected, or outside it. */
    public static int pivot(int place, int size, int count, int side) {
        int expected = (int) ((long) place * size / count);
        int squared = SQUARED_MARGIN * expected * (size - expected) / size;
        int margin = 0;
        for (int step = 64; step > 0; step >>= 1) {
            margin += (margin + step) * (margin + step) <= squared ? step : 0;
        }
        return expected + side * (margin + 4);
    }
}
