package io.winnow.arrow;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Makes vectors, and frees them if that fails. */
final class Vectors {
    private Vectors() {}

    static FieldVector filled(Field field, BufferAllocator allocator, Consumer<FieldVector> fill) {
        FieldVector vector = field.createVector(allocator);
        try {
            fill.accept(vector);
            return vector;
        } catch (RuntimeException e) {
            vector.close();
            throw e;
        }
    }

    /** The elements of a vector of any type at some rows, where -1 gives null. */
    static FieldVector gather(FieldVector source, int[] rows, BufferAllocator allocator) {
        return filled(source.getField(), allocator, vector -> {
            vector.allocateNew();
            for (int i = 0; i < rows.length && !(vector instanceof NullVector); i++) {
                if (rows[i] < 0) {
                    vector.setNull(i);
                } else {
                    vector.copyFromSafe(rows[i], i, source);
                }
            }
            vector.setValueCount(rows.length);
        });
    }

    static <T> VectorSchemaRoot root(
            List<T> columns, Function<T, FieldVector> maker, int rows, Map<String, String> metadata) {
        List<FieldVector> vectors = new ArrayList<>();
        try {
            columns.forEach(column -> vectors.add(maker.apply(column)));
        } catch (RuntimeException e) {
            vectors.forEach(FieldVector::close);
            throw e;
        }
        return new VectorSchemaRoot(
                new Schema(vectors.stream().map(FieldVector::getField).toList(), metadata), vectors, rows);
    }
}
