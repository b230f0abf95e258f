package io.winnow.formats.image;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.formats.image.tiff.Field;
import io.winnow.formats.image.tiff.Tag;
import io.winnow.formats.image.tiff.Tags;
import java.lang.foreign.MemorySegment;

/**
 * How a viewer turns the stored pixels, by the tag of TIFF and EXIF: it transposes them, and then mirrors the result.
 *
 * @param mirrorsAcross whether left and right change places
 * @param mirrorsDown whether top and bottom do
 */
record Orientation(boolean transposes, boolean mirrorsAcross, boolean mirrorsDown) {
    static Orientation of(Tags tags) {
        int code = tags.integer(Tag.ORIENTATION, 1);
        return new Orientation(
                code >= 5 && code <= 8,
                code == 2 || code == 3 || code == 6 || code == 7,
                code == 3 || code == 4 || code == 7 || code == 8);
    }

    /** The page with its pixels in the order in which they are shown, and tags to match. */
    static Page upright(Page page) {
        Orientation orientation = of(page.tags());
        if (orientation.isUpright()) {
            return page;
        }
        Tags tags = page.tags().without(Tag.ORIENTATION);
        Field across = tags.fields().get(Tag.X_RESOLUTION);
        Field down = tags.fields().get(Tag.Y_RESOLUTION);
        if (orientation.transposes && across != null && down != null) {
            tags = tags.with(Tag.X_RESOLUTION, down).with(Tag.Y_RESOLUTION, across);
        }
        return page.converted(orientation.turn(page.shape()), page.bits(), orientation::turn)
                .with(tags);
    }

    boolean isUpright() {
        return !transposes && !mirrorsAcross && !mirrorsDown;
    }

    Orientation inverse() {
        return transposes ? new Orientation(true, mirrorsDown, mirrorsAcross) : this;
    }

    Shape turn(Shape shape) {
        return transposes ? new Shape(shape.columns(), shape.rows(), shape.channels()) : shape;
    }

    void turn(Column from, Column to) {
        turn(from.memory(), to.memory(), to.shape(), to.type());
    }

    /** The shape is that of the target. */
    void turn(MemorySegment source, MemorySegment target, Shape shape, ColumnType type) {
        if (isUpright()) {
            target.copyFrom(source);
            return;
        }
        int rows = shape.rows();
        int columns = shape.columns();
        long pixelBytes = (long) shape.channels() * type.byteSize();
        for (int y = 0; y < rows; y++) {
            long row = mirrorsDown ? rows - 1 - y : y;
            for (int x = 0; x < columns; x++) {
                long column = mirrorsAcross ? columns - 1 - x : x;
                long pixel = transposes ? column * rows + row : row * columns + column;
                MemorySegment.copy(
                        source, pixel * pixelBytes, target, ((long) y * columns + x) * pixelBytes, pixelBytes);
            }
        }
    }
}
