package io.winnow.arrow;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Makes and fills vectors of any type, and frees them if that fails. */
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
        requireMovable(source.getField(), source.getField());
        return filled(source.getField(), allocator, vector -> {
            vector.allocateNew();
            for (int i = 0; i < rows.length; i++) {
                if (rows[i] < 0) {
                    vector.setNull(i);
                } else {
                    copy(source, rows[i], vector, i);
                }
            }
            vector.setValueCount(rows.length);
        });
    }

    /** Refuses a field that {@link #copy} cannot move, or that Arrow's Java library cannot hold. */
    static void requireMovable(Field column, Field part) {
        boolean movable = switch (part.getType().getTypeID()) {
            case Union, ListView, LargeListView, RunEndEncoded -> false;
            default -> !(part.getType() instanceof ArrowType.Decimal decimal) || decimal.getBitWidth() >= 128;
        };
        if (!movable) {
            throw new UnsupportedOperationException(
                    "the column %s holds %s, which is not supported".formatted(column.getName(), part.getType()));
        }
        part.getChildren().forEach(child -> requireMovable(column, child));
    }

    /** Copies one element to the end of a vector. Arrow's own copy of a nested one knows only some types of children. */
    static void copy(FieldVector source, int from, FieldVector target, int to) {
        if (source instanceof NullVector) {
            return;
        } else if (source.isNull(from)) {
            target.setNull(to);
            return;
        }
        switch (source) {
            case ListVector lists -> {
                int length = lists.getElementEndIndex(from) - lists.getElementStartIndex(from);
                copyElements(
                        source,
                        lists.getElementStartIndex(from),
                        target,
                        ((ListVector) target).startNewValue(to),
                        length);
                ((ListVector) target).endValue(to, length);
            }
            case LargeListVector lists -> {
                long length = lists.getElementEndIndex(from) - lists.getElementStartIndex(from);
                copyElements(
                        source,
                        lists.getElementStartIndex(from),
                        target,
                        ((LargeListVector) target).startNewValue(to),
                        length);
                ((LargeListVector) target).endValue(to, length);
            }
            case FixedSizeListVector lists ->
                copyElements(
                        source,
                        (long) from * lists.getListSize(),
                        target,
                        ((FixedSizeListVector) target).startNewValue(to),
                        lists.getListSize());
            case StructVector struct -> {
                ((StructVector) target).setIndexDefined(to);
                for (int child = 0; child < struct.size(); child++) {
                    copy(
                            struct.getChildrenFromFields().get(child),
                            from,
                            target.getChildrenFromFields().get(child),
                            to);
                }
            }
            case ExtensionTypeVector<?> extension ->
                copy(
                        extension.getUnderlyingVector(),
                        from,
                        ((ExtensionTypeVector<?>) target).getUnderlyingVector(),
                        to);
            default -> target.copyFromSafe(from, to, source);
        }
    }

    private static void copyElements(FieldVector lists, long from, FieldVector target, long to, long count) {
        FieldVector elements = lists.getChildrenFromFields().getFirst();
        Objects.checkFromIndexSize(from, count, elements.getValueCount());
        for (long i = 0; i < count; i++) {
            copy(elements, (int) (from + i), target.getChildrenFromFields().getFirst(), Math.toIntExact(to + i));
        }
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
