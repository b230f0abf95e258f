package io.winnow.internal.cpu.window;

import io.winnow.Shape;
import io.winnow.internal.keys.Borders;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The rows of one run's image as a network sees them: encoded, and continued past the edges. */
@Twins({byte.class, short.class, int.class})
final class LongPaddedImage {
    private final LongPixels pixels;
    private final MemorySegment image;
    private final Raster.Axis planes;
    private final Raster.Axis rows;
    private final Raster.Axis columns;
    private final int border;
    private final long fill;

    LongPaddedImage(Step.WindowFilter step, Raster raster, Shape shape, MemorySegment image) {
        this.image = image;
        pixels = new LongPixels(step.image().type());
        planes = raster.axis(Raster.PLANES, shape);
        rows = raster.axis(Raster.ROWS, shape);
        columns = raster.axis(Raster.COLUMNS, shape);
        border = Borders.code(step.window().border());
        fill = pixels.encode((long) step.window().fill());
    }

    int channels() {
        return columns.stride();
    }

    /** Loads the keys under a stretch of windows. Planes and rows are counted from the corner of the image's first window. */
    void load(int z, int y, int left, int width, long[] keys, int at) {
        int length = width + (columns.extent() - 1) * channels();
        int plane = Borders.source(z - planes.before(), planes.size(), border);
        int row = Borders.source(y - rows.before(), rows.size(), border);
        if (Math.min(plane, row) == Borders.OUTSIDE) {
            Arrays.fill(keys, at, at + length, fill);
            return;
        }
        int first = left - columns.before() * channels();
        int inside = Math.max(0, -first);
        int outside = inside + Math.min(length - inside, columns.size() * channels() - first - inside);
        int rowStart = plane * planes.stride() + row * rows.stride();
        pixels.load(image, rowStart + first + inside, keys, at + inside, outside - inside);
        for (int i = 0; i < inside; i++) {
            keys[at + i] = beyondEdge(rowStart, first + i);
        }
        for (int i = outside; i < length; i++) {
            keys[at + i] = beyondEdge(rowStart, first + i);
        }
    }

    private long beyondEdge(int rowStart, int element) {
        int column = Borders.source(Math.floorDiv(element, channels()), columns.size(), border);
        int index = rowStart + column * channels() + Math.floorMod(element, channels());
        return column == Borders.OUTSIDE ? fill : pixels.encode((long) Elements.get(image, pixels.type(), index));
    }
}
