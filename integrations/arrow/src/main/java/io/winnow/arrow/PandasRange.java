package io.winnow.arrow;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The row labels of a pandas frame whose index is a range. pandas saves only the start, stop and step, in the schema's metadata. */
record PandasRange(@Nullable JsonNode name, long start, long step, int length) {
    /** The range of a table with so many rows, if it has one. pandas too ignores a range of another length than the table's. */
    static Optional<PandasRange> in(Map<String, String> metadata, int rows) {
        return PandasIndex.frameWithRange(metadata).flatMap(frame -> {
            JsonNode range = frame.path("index_columns").path(0);
            long start = range.path("start").asLong();
            long step = range.path("step").asLong();
            return step != 0 && Math.max(0, Math.ceilDiv(range.path("stop").asLong() - start, step)) == rows
                    ? Optional.of(
                            new PandasRange(range.hasNonNull("name") ? range.get("name") : null, start, step, rows))
                    : Optional.empty();
        });
    }

    /** Whether it is more than the default index, which counts the rows from 0: its own, or also those of the parts before it. */
    boolean labelsRows(int rowsBefore) {
        return name != null || (length > 0 && (step != 1 || (start != 0 && start != rowsBefore)));
    }

    long labelOf(int row) {
        return start + step * row;
    }
}
