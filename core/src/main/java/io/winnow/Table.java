package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.step.Checks;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/**
 * Named columns of one length: a structure of arrays. The set of columns never changes, but their values may.
 *
 * {@snippet :
 * Table table = Table.of("score", Column.of(scores)).with("id", Column.of(ids));
 * Winnow.sortByKey(table, "score", Direction.DESCENDING);
 * }
 */
public final class Table {
    private final SequencedMap<String, Column> columns;

    private Table(SequencedMap<String, Column> columns) {
        this.columns = columns;
        length();
    }

    /** A table of one column, which it shares. */
    public static Table of(String name, Column column) {
        return new Table(new LinkedHashMap<>()).with(name, column);
    }

    static Table of(List<String> names, List<Column> columns) {
        SequencedMap<String, Column> named = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            add(named, names.get(i), columns.get(i));
        }
        return new Table(named);
    }

    private static void add(Map<String, Column> columns, String name, Column column) {
        if (columns.put(requireNonNull(name, "name"), requireNonNull(column, "column")) != null) {
            throw new IllegalArgumentException("the table already has a column named " + name);
        }
    }

    /** Copies an array of structs to columns on the heap. Each member of the layout is padding or a named primitive,
     * in either byte order.
     */
    public static Table fromStructs(MemorySegment structs, StructLayout layout) {
        return new Table(new Structs(layout).read(structs));
    }

    /** Copies records to columns on the heap. Each component is a primitive, its box, a {@code String} or an enum, and the last three may be null. Enums sort in their own order. */
    public static <R extends Record> Table fromRecords(List<R> records, Class<R> type) {
        return new Table(new Records<>(type).read(records));
    }

    /** A table that shares these columns and has one more. */
    public Table with(String name, Column column) {
        SequencedMap<String, Column> more = new LinkedHashMap<>(columns);
        add(more, name, column);
        return new Table(more);
    }

    /** The names of the columns, in order. */
    public List<String> names() {
        return List.copyOf(columns.keySet());
    }

    /** The column of that name. */
    public Column column(String name) {
        Column column = columns.get(name);
        if (column == null) {
            throw new IllegalArgumentException("the table has no column named " + name + ", only " + names());
        }
        return column;
    }

    /** The number of rows. */
    public int length() {
        Map.Entry<String, Column> first = columns.firstEntry();
        if (first == null) {
            return 0;
        }
        int length = first.getValue().length();
        columns.forEach((name, column) -> Checks.sameLength(first.getKey(), length, name, column.length()));
        return length;
    }

    /** Copies the columns that the layout names to an array of {@link #length()} structs. Padding is left alone. */
    public void toStructs(MemorySegment structs, StructLayout layout) {
        new Structs(layout).write(this, structs);
    }

    /** Makes a record of each row, from the columns named like its components. */
    public <R extends Record> List<R> toRecords(Class<R> type) {
        return new Records<>(type).write(this);
    }

    /** The first and last rows, in aligned columns. */
    @Override
    public String toString() {
        return Preview.of(this);
    }
}
