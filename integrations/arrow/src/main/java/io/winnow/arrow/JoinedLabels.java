package io.winnow.arrow;

import io.winnow.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** The pandas range indices of the parts of a table. One range cannot describe them all, so if they label the rows they become a last vector. */
final class JoinedLabels implements AutoCloseable {
    private final BufferAllocator allocator;
    private final List<PandasRange> ranges = new ArrayList<>();
    private int parts;
    private int rows;
    private boolean labelsRows;
    private @Nullable VectorSchemaRoot labelled;

    JoinedLabels(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    /** @throws UnsupportedOperationException if the rows have labels, but not in every part or not under one name */
    void add(Schema schema, int length) {
        close();
        PandasRange.in(schema.getCustomMetadata(), length).ifPresent(range -> {
            labelsRows |= range.labelsRows(rows);
            ranges.add(range);
        });
        parts++;
        rows += length;
        if (labelsRows
                && (ranges.size() < parts
                        || ranges.stream().map(PandasRange::name).distinct().count() > 1)) {
            throw new UnsupportedOperationException(
                    "its pandas index is not that of the parts before it, so the rows would lose their labels: write every part with one index, or with index=False");
        }
    }

    /** The root of all the parts, with their labels if they have any. It shares the root's vectors. */
    VectorSchemaRoot addedTo(VectorSchemaRoot root) {
        if (labelsRows && labelled == null) {
            Map<String, String> metadata = new LinkedHashMap<>(root.getSchema().getCustomMetadata());
            String name = PandasIndex.replaceRange(metadata, ranges.getFirst(), root);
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
        return parts == 0;
    }

    @Override
    public void close() {
        if (labelled != null) {
            labelled.getFieldVectors().getLast().close();
            labelled = null;
        }
    }
}
