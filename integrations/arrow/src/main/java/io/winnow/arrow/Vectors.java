package io.winnow.arrow;

import io.winnow.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseLargeVariableWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Makes and fills vectors of any type, and frees them if that fails. */
final class Vectors {
    private static final int PIECE = 1 << 30;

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
        return gather(source, source.getField(), rows, allocator);
    }

    /** The same, in a vector whose field differs from the source's only in its names or metadata. */
    static FieldVector gather(FieldVector source, Field field, int[] rows, BufferAllocator allocator) {
        requireMovable(field, field);
        return filled(field, allocator, vector -> {
            allocateEmpty(vector);
            expect(vector, rows.length);
            for (int i = 0; i < rows.length; i++) {
                if (i % Prefetch.ROWS == 0) {
                    Prefetch.rows(source, rows, i, i + Math.min(Prefetch.ROWS, rows.length - i));
                }
                if (rows[i] < 0) {
                    vector.setNull(i);
                } else {
                    copy(source, rows[i], vector, i);
                }
            }
            vector.setValueCount(rows.length);
            parts(vector).forEach(Vectors::clearNullViews);
        });
    }

    /** Arrow's own first allocation is for thousands of elements, however wide the schema claims that each one is. */
    static void allocateEmpty(FieldVector vector) {
        fixedWidthParts(vector).forEach(part -> part.setInitialCapacity(0));
        vector.allocateNew();
        expect(vector, 1);
    }

    /** Has an empty vector grow from the size of its first rows. It allocates nothing. */
    static void expect(FieldVector vector, int rows) {
        int capacity = vector instanceof BaseFixedWidthVector ? Math.max(1, rows) : 1;
        fixedWidthParts(vector).forEach(part -> part.setInitialCapacity(capacity));
    }

    private static Stream<FieldVector> fixedWidthParts(FieldVector vector) {
        return parts(vector).filter(BaseFixedWidthVector.class::isInstance);
    }

    /** Arrow leaves whatever the memory held in the view of a null, and would write that to a file. */
    private static void clearNullViews(FieldVector vector) {
        if (vector instanceof BaseVariableWidthViewVector) {
            long width = BaseVariableWidthViewVector.ELEMENT_SIZE;
            IntStream.range(0, vector.getValueCount())
                    .filter(vector::isNull)
                    .forEach(row -> vector.getDataBuffer().setZero(row * width, width));
        }
    }

    /** A vector, and those inside it at any depth. */
    static Stream<FieldVector> parts(FieldVector vector) {
        return Stream.concat(
                Stream.of(vector), vector.getChildrenFromFields().stream().flatMap(Vectors::parts));
    }

    /** The {@link #parts} that hold indices into a dictionary. */
    static Stream<FieldVector> encodedParts(FieldVector vector) {
        return parts(vector).filter(part -> part.getField().getDictionary() != null);
    }

    /** The index at a row that is not null, into a dictionary of some size. */
    static int indexAt(FieldVector encoded, int row, int size) {
        long index = ((BaseIntVector) encoded).getValueAsLong(row);
        if (index < 0 || index >= size) {
            throw new IllegalArgumentException(
                    "%s[%d] is %d, but its dictionary has %d values".formatted(encoded.getName(), row, index, size));
        }
        return (int) index;
    }

    /** The rows to {@link #gather} for a column of keys, from a function that gives -1 for a key that no row has. */
    static int[] rowsOf(String name, Column keys, IntUnaryOperator rowOfKeyAt) {
        return IntStream.range(0, keys.length())
                .map(i -> {
                    int row = keys.isNull(i) ? -1 : rowOfKeyAt.applyAsInt(i);
                    if (row < 0 && !keys.isNull(i)) {
                        throw new IllegalArgumentException(
                                "%s[%d] stands for no value of that vector".formatted(name, i));
                    }
                    return row;
                })
                .toArray();
    }

    /** The first bytes of a buffer, in pieces that are each small enough for a {@code ByteBuffer}. */
    static List<ByteBuffer> pieces(ArrowBuf buffer, long size) {
        return LongStream.iterate(0, from -> from < size, from -> from + PIECE)
                .mapToObj(from -> buffer.nioBuffer(from, (int) Math.min(PIECE, size - from)))
                .toList();
    }

    /** Whether two fields have the same type at every depth, whatever their names. */
    static boolean haveOneType(Field first, Field second) {
        List<Field> children = first.getChildren();
        return first.getType().equals(second.getType())
                && children.size() == second.getChildren().size()
                && IntStream.range(0, children.size())
                        .allMatch(i -> haveOneType(
                                children.get(i), second.getChildren().get(i)));
    }

    /** Refuses a field that {@link #copy} cannot move, or that Arrow's Java library cannot hold. */
    static void requireMovable(Field column, Field part) {
        boolean movable = switch (part.getType()) {
            case ArrowType.Union _, ArrowType.ListView _, ArrowType.LargeListView _, ArrowType.RunEndEncoded _ -> false;
            case ArrowType.Decimal decimal -> decimal.getBitWidth() >= 128;
            case ArrowType.FixedSizeBinary binary -> binary.getByteWidth() > 0;
            default -> true;
        };
        if (!movable) {
            throw new UnsupportedOperationException(
                    "the column %s holds %s, which is not supported; cast it to another type, or leave it out"
                            .formatted(column.getName(), part.getType()));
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
        } else if (source instanceof BaseFixedWidthVector
                || source instanceof BaseVariableWidthVector
                || source instanceof BaseLargeVariableWidthVector) {
            // The switch takes longer to reach its default than these take to copy.
            target.copyFromSafe(from, to, source);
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
            case BaseVariableWidthViewVector _ -> {
                // Arrow's copy makes no room for the view of an empty string.
                target.setValueCount(to + 1);
                target.copyFromSafe(from, to, source);
            }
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

    /** Makes a vector for each of some columns, and frees them all if one fails. */
    static <T> List<FieldVector> all(List<T> columns, Function<T, FieldVector> maker) {
        List<FieldVector> vectors = new ArrayList<>();
        try {
            columns.forEach(column -> vectors.add(maker.apply(column)));
        } catch (RuntimeException e) {
            vectors.forEach(FieldVector::close);
            throw e;
        }
        return vectors;
    }
}
