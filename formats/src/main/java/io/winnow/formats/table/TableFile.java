package io.winnow.formats.table;

import io.winnow.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** A file of rows: it gives the keys of a {@link Request}, and writes the answer in its own manner. */
public interface TableFile extends AutoCloseable {
    /**
     * The columns that a command needs, as the user named them.
     *
     * @param keys those that rows are sorted by
     * @param groups those that rows are grouped by, and that a summary shows
     * @param values those whose numbers are needed
     * @param rawText what a {@link CellWriter} for the answer is to be told
     */
    public record Request(List<String> keys, List<String> groups, List<String> values, boolean rawText) {
        public Request(List<String> keys, List<String> groups, List<String> values) {
            this(keys, groups, values, false);
        }

        public List<String> all() {
            return Stream.of(groups, keys, values)
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
        }
    }

    /** One row for each group: the request's groups as they are at some rows, and then named results. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Summary(int[] rows, SequencedMap<String, Column> results) {
        public int length() {
            return results.firstEntry().getValue().length();
        }
    }

    /** A column that sorts and ties as the named one does. */
    Column key(String name) throws IOException;

    Column numbers(String name) throws IOException;

    /** Those of all its columns. */
    List<String> names();

    /** The name as the file spells it. */
    String spelling(String name);

    void writeRows(int[] rows, OutputStream out, DoubleConsumer progress) throws IOException;

    /** As {@link #writeRows}, for only some of the rows, and so without anything that speaks of all, such as their total. */
    default void writeSelection(int[] rows, OutputStream out, DoubleConsumer progress) throws IOException {
        writeRows(rows, out, progress);
    }

    /** Writes all the rows as they stand, with one more column at their end. */
    void writeExtended(String name, Column added, OutputStream out, DoubleConsumer progress) throws IOException;

    void writeSummary(Summary summary, OutputStream out) throws IOException;

    @Override
    void close();
}
