package io.winnow.benchmarks;

import com.google.gson.GsonBuilder;
import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One comparison, as the JSON has it.
 *
 * @param peerMillis null if the peer is missing
 */
record Row(
        String id,
        @SerializedName("case") String name,
        int threads,
        String peer,
        boolean bar,
        @SerializedName("winnow_ms") double winnowMillis,
        @SerializedName("peer_ms") @Nullable Double peerMillis) {
    private static final String LAYOUT = "%-11s %-48s %7s %11s %11s %9s %6s %-3s  %s";

    static final String HEADER =
            LAYOUT.formatted("id", "case", "threads", "Winnow ms", "peer ms", "speed-up", "floor", "bar", "peer");

    /** The lesser of each time in this and another round of the same comparison. */
    Row orFaster(Row other) {
        Double theirs = other.peerMillis;
        Double faster = peerMillis == null || (theirs != null && theirs < peerMillis) ? theirs : peerMillis;
        return new Row(id, name, threads, peer, bar, Math.min(winnowMillis, other.winnowMillis), faster);
    }

    /** A line of the table, with the time that a copy of the same bytes takes, if that is known. */
    String format(OptionalDouble floorMillis) {
        return LAYOUT.formatted(
                id,
                name,
                threads,
                String.format(Locale.ROOT, "%.4f", winnowMillis),
                peerMillis == null ? "missing" : String.format(Locale.ROOT, "%.4f", peerMillis),
                peerMillis == null ? "" : String.format(Locale.ROOT, "%.2fx", peerMillis / winnowMillis),
                floorMillis.isEmpty() ? "" : Math.round(100 * floorMillis.getAsDouble() / winnowMillis) + "%",
                bar ? "*" : "",
                peer);
    }

    static String toJson(List<Row> rows) {
        return new GsonBuilder()
                        .serializeNulls()
                        .disableHtmlEscaping()
                        .setPrettyPrinting()
                        .create()
                        .toJson(rows) + "\n";
    }
}
