package io.winnow.spark.job;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.formats.image.ImageFile;
import io.winnow.spark.run.Compiled;
import io.winnow.spark.run.Metric;
import io.winnow.spark.run.Task;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import scala.collection.Iterator;

/**
 * Follows each row with the rank filter of its image file, in the same format.
 *
 * @param nameField the text by which an error names the image
 */
public record ImageJob(int field, int nameField, Window window) implements Job {
    /** On a device, images of nearly one size share a pipeline. */
    private static final int SIDE_STEP = 512;

    /** What tells one pipeline from another. */
    private record Filter(ColumnType type, Shape capacity, Window window) {}

    @Override
    public Iterator<InternalRow> run(Iterator<UnsafeRow> input, Task task) {
        return input.map(row -> {
            InternalRow result = new GenericInternalRow(1);
            if (!row.isNullAt(field)) {
                result.update(0, filterFile(String.valueOf(row.getUTF8String(nameField)), row.getBinary(field), task));
            }
            return new JoinedRow(row, result);
        });
    }

    private byte[] filterFile(String name, byte[] content, Task task) {
        try {
            ImageFile file = new ImageFile(name, MemorySegment.ofArray(content));
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            file.filter(
                            file.format(),
                            _ -> window,
                            (samples, ofSamples, use) -> use.accept(filter(samples, ofSamples, task)),
                            _ -> {})
                    .writeTo(out);
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** The result is the pipeline's own column, which its next run overwrites. */
    private static Column filter(Column samples, Window window, Task task) {
        Shape shape = samples.shape();
        Shape capacity = window.footprint().axes() == 2
                ? new Shape(roundUp(shape.rows()), roundUp(shape.columns()), shape.channels())
                : shape;
        Compiled compiled = task.pipeline(new Filter(samples.type(), capacity, window), () -> {
            Flow flow = new Flow();
            Node image = flow.input("image", samples.type(), capacity);
            return new Compiled.Wiring(flow, List.of(image), List.of(flow.output(image.rankFilter(window))));
        });
        long start = System.nanoTime();
        compiled.input(0).copyFrom(samples);
        task.timeSince(Metric.FILL_TIME, start);
        task.run(compiled);
        return compiled.output(0);
    }

    /** To at most twice the side. */
    private static int roundUp(int side) {
        int step = Math.min(SIDE_STEP, Integer.highestOneBit(side));
        return Math.ceilDiv(side, step) * step;
    }
}
