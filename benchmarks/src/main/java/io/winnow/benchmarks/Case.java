package io.winnow.benchmarks;

import java.util.List;
import java.util.function.Supplier;

/**
 * Winnow on one workload, and what it is compared with.
 *
 * @param bytes the size of its inputs and outputs together, or 0 if a copy is no floor for it
 */
record Case(String id, String name, int threads, long bytes, Pace pace, Supplier<Contender> winnow, List<Peer> peers) {

    Case(String id, String name, int threads, long bytes, Pace pace, Supplier<Contender> winnow, Peer... peers) {
        this(id, name, threads, bytes, pace, winnow, List.of(peers));
    }

    /** The same workload in another row. */
    Case as(String otherId, String otherName, Peer... otherPeers) {
        return new Case(otherId, otherName, threads, bytes, pace, winnow, otherPeers);
    }

    /** Tells it from every other case. */
    String key() {
        return id + "/" + name + "/" + threads;
    }
}
