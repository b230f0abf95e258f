package io.winnow.formats.parquet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** How a table's columns were stored, so that they can be stored so again. Arrow has no type for some, such as a UUID, JSON or a geometry. */
public final class Origin {
    /** For a table that did not come from Parquet. Snappy is what pyarrow, DuckDB and Spark write by default. */
    public static final Origin NONE = new Origin(List.of(), List.of(), CompressionCodecName.SNAPPY, true);

    private final List<Type> types;
    private final List<Field> hints;
    final CompressionCodecName codec;

    /** Whether a copy is to hold its Arrow schema too. That of a file that had none would only state our own choices. */
    final boolean takesHints;

    Origin(List<Type> types, List<Field> hints, CompressionCodecName codec, boolean takesHints) {
        this.takesHints = takesHints;
        this.types = types;
        this.hints = hints;
        this.codec = codec;
    }

    /**
     * For a summary of the table.
     *
     * @param names the columns that it keeps
     * @param alike for each new column that is to be stored as a plain old one was, the name of that
     */
    public Origin ofSummary(List<String> names, Map<String, String> alike) {
        Stream<Type> added = alike.entrySet().stream()
                .flatMap(column -> typeOf(column.getValue()).stream()
                        .map(old -> Types.optional(old.asPrimitiveType().getPrimitiveTypeName())
                                .as(old.getLogicalTypeAnnotation())
                                .named(column.getKey())));
        return new Origin(
                Stream.concat(types.stream().filter(type -> names.contains(type.getName())), added)
                        .toList(),
                hints.stream().filter(hint -> names.contains(hint.getName())).toList(),
                codec,
                takesHints);
    }

    Optional<Type> typeOf(String name) {
        return types.stream().filter(type -> type.getName().equals(name)).findFirst();
    }

    Optional<Field> hintOf(String name) {
        return hints.stream().filter(hint -> name.equals(hint.getName())).findFirst();
    }

    int columnCount() {
        return types.size();
    }
}
