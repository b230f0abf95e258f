package io.winnow.benchmarks;

import java.util.stream.IntStream;

/** Shares a loop among the threads of the common pool. */
final class Parts {
    interface Range {
        void run(int from, int to);
    }

    private Parts() {}

    /** With more than one thread there are many parts for each, so that uneven ones even out. */
    static void run(long length, int threads, Range range) {
        int parts = threads == 1 ? 1 : 64 * threads;
        IntStream.range(0, parts)
                .parallel()
                .forEach(p -> range.run((int) (length * p / parts), (int) (length * (p + 1) / parts)));
    }
}
