package io.winnow.examples;

import io.winnow.Backend;
import io.winnow.Pipeline;
import io.winnow.Profile;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * How an example went.
 *
 * @param work what was done, in words
 * @param firstMillis the first run, which on a GPU uploads the inputs
 * @param warmMillis the best of a few later runs, with the data in place
 */
public record Report(String work, Backend backend, double firstMillis, double warmMillis, String explanation) {
    private static final int WARM_RUNS = 3;

    /** Runs a pipeline a few times. */
    static Report run(String work, Pipeline pipeline) {
        double first = millis(pipeline);
        Profile profile = pipeline.profile();
        double warm = IntStream.range(0, WARM_RUNS)
                .mapToDouble(_ -> millis(pipeline))
                .min()
                .orElseThrow();
        return new Report(work, pipeline.backend(), first, warm, pipeline.explain() + profile);
    }

    static void check(boolean right, String what, int index) {
        if (!right) {
            throw new IllegalStateException("wrong result at " + what + " " + index);
        }
    }

    private static double millis(Pipeline pipeline) {
        long start = System.nanoTime();
        pipeline.run();
        return (System.nanoTime() - start) / 1e6;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s on %s: first run %.1f ms, then %.1f ms; checked",
                work,
                backend,
                firstMillis,
                warmMillis);
    }
}
