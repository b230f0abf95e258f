package io.winnow.benchmarks;

import java.util.List;
import java.util.function.Supplier;

/**
 * What Winnow is compared with.
 *
 * @param bar whether a bar is about it; if several of a case's peers say so, it is about the fastest
 */
record Peer(String name, boolean bar, Source source) {

    /** Where a peer's time comes from. */
    sealed interface Source {}

    /** Timed by JMH, if the class that it needs is there. */
    record InJvm(Pace pace, String needs, Supplier<Contender> contender) implements Source {}

    /** A job for {@code cub.cu} or {@code peers.py}. Each {@link Data} among its words becomes the name of a file. */
    record Job(Program program, boolean sorts, List<Object> words) implements Source {}

    /** Winnow's own time in another case, multiplied. */
    record Scaled(Case other, int factor) implements Source {}

    /** So many times as long as a copy of Winnow's inputs and outputs takes. */
    record Copies(int factor, boolean onGpu) implements Source {}

    record Limit(double millis) implements Source {}

    /** Winnow's time to compile in a second JVM, which finds the kernels that the first has kept. */
    record Relaunch() implements Source {}

    enum Program {
        CUB,
        PYTHON
    }

    static Peer inJvm(String name, Supplier<Contender> contender) {
        return new Peer(name, false, new InJvm(Pace.CPU, Object.class.getName(), contender));
    }

    static Peer cub(String name, Object... words) {
        return new Peer(name, false, new Job(Program.CUB, true, List.of(words)));
    }

    static Peer python(String name, Object... words) {
        return new Peer(name, false, new Job(Program.PYTHON, true, List.of(words)));
    }

    Peer withBar() {
        return new Peer(name, true, source);
    }

    Peer withoutBar() {
        return new Peer(name, false, source);
    }
}
