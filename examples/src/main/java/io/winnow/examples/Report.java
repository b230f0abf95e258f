package io.winnow.examples;

import io.winnow.Backend;
import io.winnow.Pipeline;
import io.winnow.Profile;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * How an example went.
 *
 * @param work what was done, in words
 * @param firstMillis the first run, which on a GPU uploads the inputs
 * @param warmMillis the best of a few later runs, with the data in place
 * @param loopMillis the best of as many runs of a plain Java loop, if the example times one
 */
public record Report(
        String work,
        Backend backend,
        double firstMillis,
        double warmMillis,
        OptionalDouble loopMillis,
        String explanation) {
    private static final int WARM_RUNS = 3;

    /** Runs a pipeline a few times. */
    static Report run(String work, Pipeline pipeline) {
        return run(work, pipeline, pipeline::run);
    }

    /** Does a job a few times, which may take several runs of a pipeline. */
    static Report run(String work, Pipeline pipeline, Runnable job) {
        double first = millis(job);
        Profile profile = pipeline.profile();
        return new Report(
                work, pipeline.backend(), first, best(job), OptionalDouble.empty(), pipeline.explain() + profile);
    }

    /** This report with the time of a loop that does the same job. */
    Report beside(Runnable loop) {
        loop.run();
        return new Report(work, backend, firstMillis, warmMillis, OptionalDouble.of(best(loop)), explanation);
    }

    static void check(boolean right, String what, int index) {
        if (!right) {
            throw new IllegalStateException("wrong result at " + what + " " + index);
        }
    }

    private static double best(Runnable job) {
        return IntStream.range(0, WARM_RUNS).mapToDouble(_ -> millis(job)).min().orElseThrow();
    }

    private static double millis(Runnable job) {
        long start = System.nanoTime();
        job.run();
        return (System.nanoTime() - start) / 1e6;
    }

    @Override
    public String toString() {
        String loop = loopMillis.isEmpty()
                ? ""
                : String.format(Locale.ROOT, "; a plain loop on one thread %.1f ms", loopMillis.getAsDouble());
        return String.format(
                Locale.ROOT,
                "%s on %s: first run %.1f ms, then %.1f ms%s; checked",
                work,
                backend,
                firstMillis,
                warmMillis,
                loop);
    }
}
