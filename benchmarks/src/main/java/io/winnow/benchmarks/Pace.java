package io.winnow.benchmarks;

import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** How JMH runs a contender. Each iteration makes at least one run. */
enum Pace {
    /** In a JVM of its own, so that the JIT has seen nothing else, except in a quick run. */
    CPU(true, 4, 5, 500),
    /** For a contender whose one run is enough to warm it up. */
    SLOW(true, 1, 3, 500),
    GPU(false, 3, 3, 150),
    /** For a sweep, in which the JVM is warm from the case before. */
    BRIEF(false, 2, 3, 50),
    /** For the sweep of every operation, which has thousands of cases and looks only for cliffs. */
    GLANCE(false, 1, 1, 60),

    /** For runs so short that one pause of the machine or the JIT would spoil a whole measurement. */
    IN_TURNS(false, 1, 1, 40),
    /** One run, always in a new JVM. What counts is the time that compiling took. */
    COLD(true, 0, 1, 1);

    private final boolean forks;
    private final int warmUps;
    private final int iterations;
    private final int millis;

    Pace(boolean forks, int warmUps, int iterations, int millis) {
        this.forks = forks;
        this.warmUps = warmUps;
        this.iterations = iterations;
        this.millis = millis;
    }

    int rounds() {
        return switch (this) {
            case IN_TURNS -> 4;
            // The JIT may still have been at work on a case that seemed slow.
            case GLANCE -> 3;
            case CPU, SLOW, GPU, BRIEF, COLD -> 1;
        };
    }

    /** A new JVM gets the {@code flags}. */
    ChainedOptionsBuilder options(boolean quick, String... flags) {
        boolean shortened = quick && forks && this != COLD;
        TimeValue time = TimeValue.milliseconds(shortened ? millis / 2 : millis);
        return new OptionsBuilder()
                .forks(forks && !shortened ? 1 : 0)
                .warmupIterations(shortened ? Math.min(warmUps, 3) : warmUps)
                .measurementIterations(shortened ? iterations - 2 : iterations)
                .warmupTime(time)
                .measurementTime(time)
                .jvmArgsAppend(flags);
    }
}
