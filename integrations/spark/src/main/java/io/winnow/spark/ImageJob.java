package io.winnow.spark;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.images.ImageFile;
import io.winnow.images.ImageFormat;
import io.winnow.images.Pixels;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Follows each row with the median filter of its image file, in the same format.
 *
 * @param nameField the text by which an error names the image
 */
record ImageJob(int field, int nameField, int rows, int columns) implements Job {
    /** On a device, images of nearly one size share a pipeline. */
    private static final int SIDE_STEP = 512;

    private record Filter(ColumnType type, Shape capacity, int rows, int columns) {
        Compiled.Wiring wire() {
            Flow flow = new Flow();
            Node image = flow.input("image", type, capacity);
            return new Compiled.Wiring(
                    flow, List.of(image), List.of(flow.output(image.rankFilter(Window.median(rows, columns)))));
        }
    }

    @Override
    public Iterator<InternalRow> run(Iterator<UnsafeRow> input, Task task) {
        return Iterators.map(input, (UnsafeRow row) -> {
            InternalRow result = new GenericInternalRow(1);
            if (!row.isNullAt(field)) {
                result.update(0, filterFile(String.valueOf(row.getUTF8String(nameField)), row.getBinary(field), task));
            }
            return new JoinedRow(row, result);
        });
    }

    private byte[] filterFile(String name, byte[] content, Task task) {
        try (ImageFile file = new ImageFile(name, content)) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ImageFormat format = file.pages() > 1 ? ImageFormat.TIFF : file.format();
            format.write(file.pages(), page -> filter(file.read(page), name, format, task), out);
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private BufferedImage filter(BufferedImage image, String name, ImageFormat format, Task task) throws IOException {
        try {
            format.requireHolds(image);
        } catch (IOException e) {
            throw new IOException("cannot write " + name + " back: " + e.getMessage(), e);
        }
        long start = System.nanoTime();
        try (Column pixels = Pixels.read(image)) {
            task.timeSince(Metric.FILL_TIME, start);
            Shape shape = pixels.shape();
            Filter filter = new Filter(
                    pixels.type(),
                    new Shape(roundUp(shape.rows()), roundUp(shape.columns()), shape.channels()),
                    rows,
                    columns);
            Compiled compiled = task.pipeline(filter, filter::wire);
            compiled.input(0).copyFrom(pixels);
            task.run(compiled);
            Pixels.write(compiled.output(0), image);
        }
        return image;
    }

    /** To at most twice the side. */
    private static int roundUp(int side) {
        int step = Math.min(SIDE_STEP, Integer.highestOneBit(side));
        return Math.ceilDiv(side, step) * step;
    }
}
