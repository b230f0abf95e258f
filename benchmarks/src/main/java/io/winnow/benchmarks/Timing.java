package io.winnow.benchmarks;

import java.util.Arrays;

/** Wall-clock medians. */
final class Timing {
    private Timing() {}

    /** The median time of {@code runs} runs, after as many to warm up. {@code reset} comes before each, untimed. */
    static double medianMillis(int runs, Runnable reset, Runnable work) {
        double[] millis = new double[runs];
        for (int run = -runs; run < runs; run++) {
            reset.run();
            long start = System.nanoTime();
            work.run();
            millis[Math.max(run, 0)] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[runs / 2];
    }
}
