package io.winnow.benchmarks;

import java.util.Map;

/** A median time, and the checksum of what was made in it. */
record Measurement(double millis, long checksum, Map<Fact, Double> facts) {

    /** What is known of a pipeline besides its speed. */
    enum Fact {
        COMPILE_MILLIS,
        /** From the launch of the JVM until the pipeline was compiled. */
        READY_MILLIS,
        /** The size of its inputs and outputs together. */
        COLUMN_BYTES,
        SCRATCH_BYTES
    }
}
