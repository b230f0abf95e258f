package io.winnow.arrow;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Edits the metadata in which pandas describes a frame's index. The labels of a {@link PandasRange} must become a column to move with their rows. */
final class PandasIndex {
    private static final String KEY = "pandas";

    private PandasIndex() {}

    /** Holds the parser, so that a table that is not from pandas does not load it. */
    private static final class Json {
        // Python writes NaN without quotes.
        static final JsonMapper MAPPER = JsonMapper.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
                .build();
    }

    /** The description of the frame, if its index is a range. */
    static Optional<ObjectNode> frameWithRange(Map<String, String> metadata) {
        String text = metadata.get(KEY);
        try {
            return text != null
                            && Json.MAPPER.readTree(text) instanceof ObjectNode frame
                            && frame.path("index_columns")
                                    .path(0)
                                    .path("kind")
                                    .asText()
                                    .equals("range")
                            && frame.path("columns").isArray()
                    ? Optional.of(frame)
                    : Optional.empty();
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "the schema's pandas metadata is not JSON, so its index cannot follow the rows; write the table again",
                    e);
        }
    }

    /** Takes a range index out of the metadata, if it has one. */
    static void dropRange(Map<String, String> metadata) {
        frameWithRange(metadata).ifPresent(frame -> {
            frame.putArray("index_columns");
            save(frame, metadata);
        });
    }

    /** Has the metadata name a new column in place of its range, and returns that name. The caller must add the column to the root. */
    static String replaceRange(Map<String, String> metadata, @Nullable JsonNode rangeName, VectorSchemaRoot root) {
        String column = Stream.concat(
                        Stream.ofNullable(rangeName).map(JsonNode::asText),
                        IntStream.iterate(0, level -> level + 1).mapToObj("__index_level_%d__"::formatted))
                .filter(name -> root.getFieldVectors().stream().noneMatch(vector -> name.equals(vector.getName())))
                .findFirst()
                .orElseThrow();
        frameWithRange(metadata).ifPresent(frame -> {
            frame.putArray("index_columns").add(column);
            frame.withArrayProperty("columns")
                    .addObject()
                    .put("field_name", column)
                    .put("pandas_type", "int64")
                    .put("numpy_type", "int64")
                    .putNull("metadata")
                    .set("name", rangeName);
            save(frame, metadata);
        });
        return column;
    }

    private static void save(ObjectNode frame, Map<String, String> metadata) {
        try {
            metadata.put(KEY, Json.MAPPER.writeValueAsString(frame));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }
}
