package io.winnow.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Cuts a partition into lists of rows that are small enough to hold on the heap. */
final class Batches {
    /** A batch ends with the row that takes it to this size. */
    static final int BYTES = 1 << 24;

    private Batches() {}

    /** The results of each batch in turn. They are read before the next batch is. */
    static Iterator<InternalRow> map(
            Iterator<UnsafeRow> input, int mostRows, Function<List<UnsafeRow>, Iterator<InternalRow>> work) {
        return Iterators.flatten(Iterators.until(() -> input.hasNext() ? work.apply(next(input, mostRows)) : null));
    }

    private static List<UnsafeRow> next(Iterator<UnsafeRow> input, int mostRows) {
        List<UnsafeRow> batch = new ArrayList<>();
        for (long bytes = 0; bytes < BYTES && batch.size() < mostRows && input.hasNext(); ) {
            batch.add(input.next().copy());
            bytes += batch.getLast().getSizeInBytes();
        }
        return batch;
    }
}
