package io.winnow.arrow;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Table;
import io.winnow.Winnow;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/**
 * A {@code VectorSchemaRoot} as a {@link Table}, and the way back. The root must stay open and unchanged while this and
 * its columns are in use. One thread at a time may use it.
 *
 * {@snippet :
 * ArrowTable flights = ArrowTable.of(root, reader);
 * Table medians = Tables.quantiles(flights.table(), "delay", new double[] {0.5}, List.of("airport"));
 * try (VectorSchemaRoot answer = flights.toRoot(medians, allocator)) {
 *     System.out.println(answer.contentToTSVString());
 * }
 * }
 */
public final class ArrowTable {
    private final VectorSchemaRoot root;
    private final DictionaryProvider dictionaries;
    private final Map<String, Column> keys = new HashMap<>();

    private ArrowTable(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        this.root = root;
        this.dictionaries = dictionaries;
    }

    /** For a root in which no vector is dictionary-encoded. */
    public static ArrowTable of(VectorSchemaRoot root) {
        return of(root, new DictionaryProvider.MapDictionaryProvider());
    }

    /** For a root and its dictionaries, which an {@code ArrowReader} provides. */
    public static ArrowTable of(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        return new ArrowTable(root, dictionaries);
    }

    /**
     * Copies a batch's rows to the end of a root of the same schema, so that the batches of a file become one table.
     *
     * @throws UnsupportedOperationException for unions, list views, run-end encoding, and decimals of 32 or 64 bits
     */
    public static void append(VectorSchemaRoot batch, VectorSchemaRoot all) {
        int before = all.getRowCount();
        int after = Math.addExact(before, batch.getRowCount());
        for (int column = 0; column < batch.getFieldVectors().size(); column++) {
            FieldVector source = batch.getVector(column);
            Vectors.requireMovable(source.getField(), source.getField());
            Objects.checkFromToIndex(0, batch.getRowCount(), source.getValueCount());
            for (int row = 0; row < batch.getRowCount(); row++) {
                Vectors.copy(source, row, all.getVector(column), before + row);
            }
        }
        all.setRowCount(after);
    }

    /**
     * A vector's numbers, for quantiles and arithmetic. Decimals give the nearest doubles, where their keys are only ranks.
     *
     * @throws IllegalArgumentException unless it holds integers, floats or decimals
     */
    public Column numbers(String name) {
        FieldVector vector = vector(name);
        ValueVector values = values(vector);
        ArrowType type = values.getField().getType();
        if (type instanceof ArrowType.Int || type instanceof ArrowType.FloatingPoint) {
            return key(name);
        } else if (!(type instanceof ArrowType.Decimal)) {
            throw new IllegalArgumentException("%s is %s, but must hold numbers".formatted(name, type));
        }
        double[] nearest = IntStream.range(0, values.getValueCount())
                .mapToDouble(row -> values.getObject(row) instanceof BigDecimal value ? value.doubleValue() : 0)
                .toArray();
        Column column = ArrowColumns.withNullsOf(values, Column.of(nearest));
        return vector.getField().getDictionary() == null ? column : decode(vector, column);
    }

    /**
     * A column that sorts as a vector's values do. For numbers, booleans, dates and times it is {@link ArrowColumns#toColumn
     * those values}. For text, bytes and decimals it is their {@linkplain io.winnow.Texts ranks}. A dictionary-encoded vector gives
     * what its values would.
     *
     * @throws IllegalArgumentException if there is not just one vector of that name, or its type has no order
     */
    public Column key(String name) {
        FieldVector vector = vector(name);
        ValueVector values = values(vector);
        if (!isOrdered(values)) {
            throw new IllegalArgumentException("the column %s is %s, which has no order"
                    .formatted(name, values.getField().getType()));
        }
        return keys.computeIfAbsent(name, _ -> {
            Column column = Ranks.takes(values) ? Ranks.of(values) : ArrowColumns.toColumn(values);
            return vector.getField().getDictionary() == null ? column : decode(vector, column);
        });
    }

    /** The {@link #key} of every vector that has an order. Lists, structs and the like are left out: see {@link #gather}. */
    public Table table() {
        Table table = null;
        for (FieldVector vector : root.getFieldVectors()) {
            String name = vector.getName();
            if (isOrdered(values(vector))) {
                table = table == null ? Table.of(name, key(name)) : table.with(name, key(name));
            }
        }
        if (table == null) {
            throw new IllegalArgumentException("no column has an order in " + root.getSchema());
        }
        return table;
    }

    /**
     * Copies a table to a new root, which the caller closes. A column with the name and the type of a {@link #key} gets that
     * vector's field back, so ranks become text again, and counts of days become dates. Others get their own types.
     */
    public VectorSchemaRoot toRoot(Table table, BufferAllocator allocator) {
        return Vectors.root(
                table.names(), name -> toVector(name, table.column(name), allocator), table.length(), Map.of());
    }

    /** Copies some rows of every vector, whatever its type, to a new root with the same dictionaries. The caller closes it. */
    public VectorSchemaRoot gather(int[] rows, BufferAllocator allocator) {
        IntStream.of(rows).forEach(row -> Objects.checkIndex(row, root.getRowCount()));
        return Vectors.root(
                root.getFieldVectors(),
                vector -> Vectors.gather(vector, rows, allocator),
                rows.length,
                root.getSchema().getCustomMetadata());
    }

    private FieldVector toVector(String name, Column column, BufferAllocator allocator) {
        if (root.getVector(name) == null
                || !isOrdered(values(vector(name)))
                || key(name).type() != column.type()) {
            return ArrowColumns.toVector(name, column, allocator);
        }
        FieldVector source = vector(name);
        if (source.getField().getDictionary() == null && !Ranks.takes(source)) {
            return ArrowColumns.toVector(source.getField(), column, allocator);
        }
        Column key = key(name);
        Map<Number, Integer> rowsByCode = new HashMap<>();
        IntStream.range(0, key.length())
                .filter(row -> !key.isNull(row))
                .forEach(row -> rowsByCode.putIfAbsent(code(key, row), row));
        int[] rows = IntStream.range(0, column.length())
                .map(i -> {
                    Integer row = column.isNull(i) ? Integer.valueOf(-1) : rowsByCode.get(code(column, i));
                    if (row == null) {
                        throw new IllegalArgumentException("%s[%d] is %s, which stands for no value of that vector"
                                .formatted(name, i, code(column, i)));
                    }
                    return row;
                })
                .toArray();
        return Vectors.gather(source, rows, allocator);
    }

    private static Number code(Column column, int index) {
        return column.type().isFloating() ? (Number) column.getDouble(index) : (Number) column.getLong(index);
    }

    private static Column decode(FieldVector encoded, Column values) {
        Column given = ArrowColumns.toColumn(encoded);
        int[] indices = new int[given.length()];
        for (int row = 0; row < indices.length; row++) {
            long index = given.getLong(row);
            if (!given.isNull(row) && (index < 0 || index >= values.length())) {
                throw new IllegalArgumentException("%s[%d] is %d, but its dictionary has %d values"
                        .formatted(encoded.getName(), row, index, values.length()));
            }
            indices[row] = (int) index;
        }
        // An empty dictionary goes only with nulls.
        return ArrowColumns.withNullsOf(
                encoded, values.length() == 0 ? Column.of(indices) : Winnow.gather(values, indices, Backend.CPU));
    }

    private static boolean isOrdered(ValueVector values) {
        return Ranks.takes(values) || ArrowColumns.typeOf(values).isPresent();
    }

    /** The vector itself, or its dictionary. */
    private ValueVector values(FieldVector vector) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        if (encoding == null) {
            return vector;
        }
        Dictionary dictionary = dictionaries.lookup(encoding.getId());
        if (dictionary == null) {
            throw new IllegalArgumentException("the dictionary of " + vector.getName() + " was not given");
        }
        return dictionary.getVector();
    }

    private FieldVector vector(String name) {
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
