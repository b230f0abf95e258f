package io.winnow.arrow;

import io.winnow.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** The pandas range indices of the parts of a table. One range cannot describe them all, so if they label the rows they become a last vector. As in
 * {@code pandas.concat}, a part without one counts its rows from 0, and the index keeps its name only if the parts agree on it. */
final class JoinedLabels implements AutoCloseable {
    private final BufferAllocator allocator;
    private final List<PandasRange> ranges = new ArrayList<>();

    private int rows;
    private boolean labelsRows;
    private @Nullable VectorSchemaRoot labelled;

    JoinedLabels(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    void add(Schema schema, int length) {
        close();
        PandasRange range = rangeOf(schema, length).orElse(new PandasRange(null, 0, 1, length));
        labelsRows |= length > 0 && range.labelsRows(rows);
        ranges.add(range);
        rows += length;
    }

    /** pandas itself finds no labels in metadata that is not JSON. */
    private static Optional<PandasRange> rangeOf(Schema schema, int length) {
        try {
            return PandasRange.in(schema.getCustomMetadata(), length);
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** The root of all the parts, with their labels if they have any. It shares the root's vectors. */
    VectorSchemaRoot addedTo(VectorSchemaRoot root) {
        if (labelsRows && labelled == null) {
            Map<String, String> metadata = new LinkedHashMap<>(root.getSchema().getCustomMetadata());
            List<PandasRange> filled =
                    ranges.stream().filter(range -> range.length() > 0).toList();
            boolean agree = filled.stream().map(PandasRange::name).distinct().count() == 1;
            String name =
                    PandasIndex.replaceRange(metadata, agree ? filled.getFirst().name() : null, root);
            long[] labels = ranges.stream()
                    .flatMapToLong(range -> IntStream.range(0, range.length()).mapToLong(range::labelOf))
                    .toArray();
            List<FieldVector> vectors = new ArrayList<>(root.getFieldVectors());
            List<Field> fields = new ArrayList<>(root.getSchema().getFields());
            vectors.add(ArrowColumns.toVector(name, Column.of(labels), allocator));
            fields.add(vectors.getLast().getField());
            labelled = new VectorSchemaRoot(new Schema(fields, metadata), vectors, rows);
        }
        return Objects.requireNonNullElse(labelled, root);
    }

    boolean isEmpty() {
        return ranges.isEmpty();
    }

    @Override
    public void close() {
        if (labelled != null) {
            labelled.getFieldVectors().getLast().close();
            labelled = null;
        }
    }
}
