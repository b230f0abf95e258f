package io.winnow.formats.image;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.Window;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Filters across the pages of a file. A volume is computed when its first plane is asked for, and let go after its last. */
final class StackFilter {
    private final List<Page> pages;
    private final PageAxes axes;
    private final PageFilter filter;
    private final Orientation orientation;

    /** That of a page as it is shown. */
    private final Shape shown;

    /** By their first pages. The planes lie one below the other. */
    private final Map<Integer, Column> volumes = new HashMap<>();

    StackFilter(List<Page> pages, Window window, PageFilter.InPlace inPlace, String name) throws IOException {
        this.pages = pages;
        Page first = pages.getFirst();
        for (Page page : pages) {
            if (!kindOf(page, name).equals(kindOf(first, name))) {
                throw new IOException(
                        "the pages of %s differ in size, type or meaning, so they make no volume: give a window of two axes, which takes each page alone"
                                .formatted(name));
            }
        }
        axes = pages.size() == 1 ? new PageAxes(1, 1) : PageAxes.of(pages, name);
        if (axes.depth() == 1) {
            throw new IOException("the window has 3 axes, but %s has only one slice: give it two".formatted(name));
        } else if ((long) axes.depth() * first.shape().length() > Shape.MAX_LENGTH) {
            throw new IOException("%s has a volume of %d pages of %s, and the limit is %d samples"
                    .formatted(name, axes.depth(), first.shape(), Shape.MAX_LENGTH));
        }
        orientation = Orientation.of(first.tags());
        shown = orientation.turn(first.shape());
        filter = new PageFilter(
                first, window, (samples, ofSamples) -> filterChannels(samples, ofSamples, inPlace), name);
    }

    private static List<Object> kindOf(Page page, String name) throws IOException {
        return List.of(
                page.shape(),
                page.type(),
                page.bits(),
                page.photometric(),
                Orientation.of(page.tags()),
                NoData.of(page, name));
    }

    /** The filtered samples of a page. Pages are asked for once each, in order. */
    Column read(int index) throws IOException {
        int first = axes.first(index);
        Column volume = volumes.get(first);
        if (volume == null) {
            volume = filterVolume(first);
            volumes.put(first, volume);
        }
        Page page = pages.get(index);
        Column samples = Column.allocate(page.type(), page.shape());
        orientation.inverse().turn(plane(volume, axes.plane(index)), samples.memory(), page.shape(), page.type());
        if (axes.plane(index) == axes.depth() - 1) {
            volumes.remove(first, volume);
            volume.close();
        }
        return samples;
    }

    private Column filterVolume(int first) throws IOException {
        ColumnType type = pages.getFirst().type();
        return Page.filled(
                Column.allocate(type, new Shape(axes.depth() * shown.rows(), shown.columns(), shown.channels())),
                volume -> {
                    for (int plane = 0; plane < axes.depth(); plane++) {
                        try (Column samples = pages.get(first + plane * axes.stride())
                                .source()
                                .read()) {
                            orientation.turn(samples.memory(), plane(volume, plane), shown, type);
                        }
                    }
                    filter.applyUpright(volume);
                });
    }

    private MemorySegment plane(Column volume, int plane) {
        long bytes = (long) shown.length() * volume.type().byteSize();
        return volume.memory().asSlice(plane * bytes, bytes);
    }

    /** A shape has three axes, which the planes, rows and columns use up, so the channels go one at a time. */
    private void filterChannels(Column samples, Window window, PageFilter.InPlace inPlace) throws IOException {
        Shape volume = new Shape(axes.depth(), shown.rows(), shown.columns());
        if (shown.channels() == 1) {
            Shape stacked = samples.shape();
            samples.reshape(volume);
            inPlace.apply(samples, window);
            samples.reshape(stacked);
            return;
        }
        long width = samples.type().byteSize();
        MemorySegment all = samples.memory();
        for (int channel = 0; channel < shown.channels(); channel++) {
            try (Column alone = Column.allocate(samples.type(), volume)) {
                MemorySegment ofChannel = all.asSlice(channel * width);
                copyEvery(shown.channels(), ofChannel, 1, alone.memory(), volume.length(), width);
                inPlace.apply(alone, window);
                copyEvery(1, alone.memory(), shown.channels(), ofChannel, volume.length(), width);
            }
        }
    }

    private static void copyEvery(
            int fromStride, MemorySegment from, int toStride, MemorySegment to, int count, long width) {
        for (long i = 0; i < count; i++) {
            MemorySegment.copy(from, i * fromStride * width, to, i * toStride * width, width);
        }
    }
}
