package io.winnow.benchmarks;

import java.util.Locale;

/**
 * One comparison.
 *
 * @param peerMillis NaN if the peer is missing
 */
record Row(String id, String workload, double winnowMillis, String peer, double peerMillis) {
    static final String HEADER =
            "%-3s %-62s %10s %10s %9s  %s".formatted("id", "workload", "Winnow ms", "peer ms", "speed-up", "peer");

    void print() {
        String comparison = Double.isNaN(peerMillis)
                ? "%10s %9s".formatted("missing", "")
                : String.format(Locale.ROOT, "%10.3f %8.2fx", peerMillis, peerMillis / winnowMillis);
        System.out.printf(Locale.ROOT, "%-3s %-62s %10.3f %s  %s%n", id, workload, winnowMillis, comparison, peer);
    }
}
