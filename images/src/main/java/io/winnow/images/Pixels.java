package io.winnow.images;

import static io.winnow.ColumnType.FLOAT32;
import static io.winnow.ColumnType.FLOAT64;
import static io.winnow.ColumnType.INT16;
import static io.winnow.ColumnType.UINT16;
import static io.winnow.ColumnType.UINT8;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Shape;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.util.stream.IntStream;

/** Copies an image's samples to a column and back, as they are stored: no colour is converted. */
public final class Pixels {
    private Pixels() {}

    static ColumnType typeOf(BufferedImage image) {
        return switch (image.getSampleModel().getDataType()) {
            case DataBuffer.TYPE_FLOAT -> FLOAT32;
            case DataBuffer.TYPE_DOUBLE -> FLOAT64;
            case DataBuffer.TYPE_SHORT -> INT16;
            default ->
                IntStream.of(image.getSampleModel().getSampleSize()).allMatch(bits -> bits <= Byte.SIZE)
                        ? UINT8
                        : UINT16;
        };
    }

    /** A new column, which the caller closes. */
    public static Column read(BufferedImage image) {
        Raster raster = image.getRaster();
        Column column =
                Column.allocate(typeOf(image), new Shape(raster.getHeight(), raster.getWidth(), raster.getNumBands()));
        int length = column.shape().rowLength();
        float[] floats = new float[length];
        double[] doubles = new double[length];
        int[] integers = new int[length];
        for (int y = 0; y < raster.getHeight(); y++) {
            Column row = column.slice(y * length, (y + 1) * length);
            switch (column.type()) {
                case FLOAT32 -> row.copyFrom(raster.getPixels(0, y, raster.getWidth(), 1, floats));
                case FLOAT64 -> row.copyFrom(raster.getPixels(0, y, raster.getWidth(), 1, doubles));
                default -> {
                    raster.getPixels(0, y, raster.getWidth(), 1, integers);
                    IntStream.range(0, length).forEach(i -> row.setLong(i, integers[i]));
                }
            }
        }
        return column;
    }

    public static void write(Column column, BufferedImage image) throws IOException {
        WritableRaster raster = image.getRaster();
        int length = column.shape().rowLength();
        int bits = IntStream.of(image.getSampleModel().getSampleSize()).max().orElseThrow();
        for (int y = 0; y < raster.getHeight(); y++) {
            Column row = column.slice(y * length, (y + 1) * length);
            switch (column.type()) {
                case FLOAT32 -> raster.setPixels(0, y, raster.getWidth(), 1, row.toFloatArray());
                case FLOAT64 -> raster.setPixels(0, y, raster.getWidth(), 1, row.toDoubleArray());
                default -> {
                    int[] integers = IntStream.range(0, length)
                            .map(i -> (int) row.getLong(i))
                            .toArray();
                    if (IntStream.of(integers).anyMatch(sample -> sample >= 1 << bits)) {
                        throw new IOException(
                                "the fill value is more than this image's " + bits + "-bit samples can hold");
                    }
                    raster.setPixels(0, y, raster.getWidth(), 1, integers);
                }
            }
        }
    }
}
