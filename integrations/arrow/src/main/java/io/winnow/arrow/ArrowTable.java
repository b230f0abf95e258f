package io.winnow.arrow;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Levels;
import io.winnow.Table;
import io.winnow.Winnow;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A {@code VectorSchemaRoot} as a {@link Table}, and the way back. Each call reads the root as it is then, and each column
 * is a copy that the caller may change or keep. One thread at a time may use it.
 *
 * {@snippet :
 * ArrowTable flights = ArrowTable.of(root, dictionaries);
 * Table medians = Tables.quantiles(flights.table(), "delay", new double[] {0.5}, List.of("airport"));
 * try (VectorSchemaRoot answer = flights.toRoot(medians, allocator)) {
 *     System.out.println(answer.contentToTSVString());
 * }
 * }
 */
public final class ArrowTable {
    private final VectorSchemaRoot root;
    private final DictionaryProvider dictionaries;

    /** The latest ranks of each vector, kept so that {@link #toRoot} can turn them back into values. */
    private final Map<String, Ranks> ranks = new HashMap<>();

    private ArrowTable(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        this.root = root;
        this.dictionaries = dictionaries;
    }

    /** For a root in which no vector is dictionary-encoded. */
    public static ArrowTable of(VectorSchemaRoot root) {
        return of(root, new DictionaryProvider.MapDictionaryProvider());
    }

    /**
     * For a root and its dictionaries, which {@link JoinedBatches} or an {@code ArrowReader} provides.
     *
     * @throws IllegalArgumentException if the provider reads a stream that has changed a dictionary, and the root is not
     *     its present batch
     */
    public static ArrowTable of(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        StreamDictionaries.requireStillThere(root, dictionaries);
        return new ArrowTable(root, dictionaries);
    }

    /**
     * Copies a batch's rows to the end of a root of the same types and dictionaries. {@link JoinedBatches} does so for all
     * the batches of a reader, and joins their dictionaries too.
     *
     * @throws UnsupportedOperationException for unions, list views, run-end encoding, and decimals of 32 or 64 bits
     */
    public static void append(VectorSchemaRoot batch, VectorSchemaRoot all) {
        if (!Vectors.haveOneType(asStruct(batch), asStruct(all))) {
            throw new IllegalArgumentException(
                    "a batch of %s cannot be appended to a root of %s".formatted(batch.getSchema(), all.getSchema()));
        }
        int before = all.getRowCount();
        int after = Math.addExact(before, batch.getRowCount());
        for (int column = 0; column < batch.getFieldVectors().size(); column++) {
            FieldVector source = batch.getVector(column);
            FieldVector target = all.getVector(column);
            Vectors.requireMovable(source.getField(), source.getField());
            Objects.checkFromToIndex(0, batch.getRowCount(), source.getValueCount());
            if (before == 0) {
                Vectors.expect(target, after);
            }
            for (int row = 0; row < batch.getRowCount(); row++) {
                Vectors.copy(source, row, target, before + row);
            }
        }
        all.setRowCount(after);
    }

    /**
     * A vector's numbers. Decimals give the nearest doubles, except that those of scale 0 give {@code INT64} if they fit
     * it and a double might round one.
     *
     * @throws IllegalArgumentException unless it holds integers, floats or decimals
     */
    public Column numbers(String name) {
        FieldVector vector = vector(name);
        FieldVector values = values(vector);
        if (!ArrowNumbers.areIn(values)) {
            throw new IllegalArgumentException("%s is %s, but must hold numbers"
                    .formatted(name, values.getField().getType()));
        }
        return decode(vector, ArrowNumbers.of(values));
    }

    /**
     * A column that sorts as a vector's values do. For numbers, booleans, dates and times it is {@link ArrowColumns#toColumn
     * those values}. For text, bytes and decimals it is their {@linkplain Levels ranks}, of which the decimals' give their
     * numbers to quantiles and sums. A dictionary-encoded vector gives what its values would, unless the dictionary is
     * marked as ordered: then it gives ranks in the dictionary's order.
     *
     * @throws IllegalArgumentException if there is not just one vector of that name, or its type has no order
     */
    public Column key(String name) {
        FieldVector vector = vector(name);
        FieldVector values = values(vector);
        if (!hasOrder(vector)) {
            throw new IllegalArgumentException("the column %s is %s, which has no order"
                    .formatted(name, values.getField().getType()));
        } else if (!Ranks.areNeededFor(vector, values)) {
            return decode(vector, ArrowColumns.toColumn(values));
        }
        return ranks.compute(
                        name,
                        (_, known) -> known != null && known.areOf(vector, values) ? known : new Ranks(vector, values))
                .toColumn();
    }

    /** The {@link #key} of every vector that has an order. Lists, structs and the like are left out: see {@link #gather}. */
    public Table table() {
        Table table = null;
        for (FieldVector vector : root.getFieldVectors()) {
            String name = vector.getName();
            if (hasOrder(vector)) {
                table = table == null ? Table.of(name, key(name)) : table.with(name, key(name));
            }
        }
        if (table == null) {
            throw new IllegalArgumentException("no column has an order in " + root.getSchema());
        }
        return table;
    }

    /**
     * Copies a table to a new root, which the caller closes. The ranks of a {@link #key} become text or decimals again. Any
     * other column with the name and the type of a key gets that vector's field back, so counts of days become dates.
     * The rest get their own types.
     *
     * @throws IllegalArgumentException for ranks of another {@code ArrowTable}, or of a vector that has changed since
     */
    public VectorSchemaRoot toRoot(Table table, BufferAllocator allocator) {
        ResultVectors results = new ResultVectors(this, ranks, allocator);
        List<FieldVector> vectors = Vectors.all(table.names(), name -> results.toVector(name, table.column(name)));
        return new VectorSchemaRoot(vectors.stream().map(FieldVector::getField).toList(), vectors, table.length());
    }

    /**
     * Copies some rows of every vector, whatever its type, to a new root with the same dictionaries. The caller closes it.
     * Metadata that claims an order or statistics is dropped. A pandas range index that labels the rows, and so is more than
     * their count from 0, becomes a last vector.
     */
    public VectorSchemaRoot gather(int[] rows, BufferAllocator allocator) {
        IntStream.of(rows).forEach(row -> Objects.checkIndex(row, root.getRowCount()));
        Map<String, String> metadata =
                RowMetadata.withoutClaims(root.getSchema().getCustomMetadata());
        Optional<PandasRange> index =
                PandasRange.in(metadata, root.getRowCount()).filter(range -> range.labelsRows(0));
        List<Field> fields = new ArrayList<>();
        List<FieldVector> vectors = Vectors.all(
                IntStream.range(0, root.getFieldVectors().size()).boxed().toList(), column -> {
                    fields.add(RowMetadata.withoutClaims(field(column)));
                    return Vectors.gather(root.getVector(column), fields.getLast(), rows, allocator);
                });
        index.ifPresentOrElse(
                range -> {
                    Column labels = Column.of(
                            IntStream.of(rows).mapToLong(range::labelOf).toArray());
                    vectors.add(ArrowColumns.toVector(
                            PandasIndex.replaceRange(metadata, range.name(), root), labels, allocator));
                    fields.add(vectors.getLast().getField());
                },
                () -> PandasIndex.dropRange(metadata));
        return new VectorSchemaRoot(new Schema(fields, metadata), vectors, rows.length);
    }

    /** A vector renames the elements of its lists, and a schema lacks the children that a writer added to its vectors. */
    private Field field(int column) {
        Field declared = root.getSchema().getFields().get(column);
        Field actual = root.getVector(column).getField();
        return Vectors.haveOneType(declared, actual) ? declared : actual;
    }

    private static Field asStruct(VectorSchemaRoot root) {
        return new Field(
                "",
                FieldType.nullable(ArrowType.Struct.INSTANCE),
                root.getFieldVectors().stream().map(FieldVector::getField).toList());
    }

    /** A vector's column, given that of its {@link #values}. */
    private static Column decode(FieldVector vector, Column values) {
        if (vector.getField().getDictionary() == null) {
            return values;
        }
        int[] indices = IntStream.range(0, vector.getValueCount())
                .map(row -> vector.isNull(row) ? 0 : Vectors.indexAt(vector, row, values.length()))
                .toArray();
        // An empty dictionary goes only with nulls, which still need some value to gather.
        Column some = values.length() > 0
                ? values
                : Column.of(
                        values.type(),
                        MemorySegment.ofArray(new byte[values.type().byteSize()]));
        return ArrowColumns.withNullsOf(vector, Winnow.gather(some, indices, Backend.CPU));
    }

    private boolean hasOrder(FieldVector vector) {
        FieldVector values = values(vector);
        return Ranks.areNeededFor(vector, values) || ArrowColumns.typeOf(values).isPresent();
    }

    /** The vector itself, or its dictionary. */
    FieldVector values(FieldVector vector) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        if (encoding == null) {
            return vector;
        }
        StreamDictionaries.requireStillThere(root, dictionaries);
        Dictionary dictionary = dictionaries.lookup(encoding.getId());
        if (dictionary == null) {
            throw new IllegalArgumentException("the dictionary of " + vector.getName() + " was not given");
        }
        return dictionary.getVector();
    }

    boolean has(String name) {
        return root.getVector(name) != null;
    }

    FieldVector vector(String name) {
        List<FieldVector> named = root.getFieldVectors().stream()
                .filter(vector -> name.equals(vector.getName()))
                .toList();
        if (named.size() != 1) {
            throw new IllegalArgumentException(
                    "%d columns are named %s in %s".formatted(named.size(), name, root.getSchema()));
        }
        return named.getFirst();
    }
}
