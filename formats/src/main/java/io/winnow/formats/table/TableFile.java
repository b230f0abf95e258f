package io.winnow.formats.table;

import io.winnow.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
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
     * @param natural those of the keys and groups whose text is to sort in {@link NaturalOrder}
     * @param rawText what a {@link CellWriter} for the answer is to be told
     */
    public record Request(
            List<String> keys, List<String> groups, List<String> values, List<String> natural, boolean rawText) {
        public List<String> all() {
            return Stream.of(groups, keys, values)
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
        }
    }

    /**
     * What quantiles are taken of.
     *
     * @param isTime whether the values count days or other units of dates, times or durations. A result must then be of their type.
     */
    record Measure(Column values, boolean isTime) {}

    /** A new column, which was computed from the file's column {@code of}, and is written in the manner of that. */
    record Result(String name, String of, Column values) {}

    /** One row for each group: the request's groups as they are at some rows, and then the results. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Summary(int[] rows, List<Result> results) {
        public int length() {
            return results.getFirst().values.length();
        }
    }

    /** A column that sorts and ties as the named one does. */
    Column key(String name) throws IOException;

    Measure measure(String name) throws IOException;

    /** Those of all its columns. */
    List<String> names();

    /** The name as the file spells it. */
    String spelling(String name);

    void writeRows(int[] rows, OutputStream out, DoubleConsumer progress) throws IOException;

    /** As {@link #writeRows}, for only some of the rows, and so without anything that speaks of all, such as their total. */
    default void writeSelection(int[] rows, OutputStream out, DoubleConsumer progress) throws IOException {
        writeRows(rows, out, progress);
    }

    /** Writes all the rows as they stand, with more columns at their end. */
    void writeExtended(List<Result> added, OutputStream out, DoubleConsumer progress) throws IOException;

    void writeSummary(Summary summary, OutputStream out) throws IOException;

    @Override
    void close();
}
