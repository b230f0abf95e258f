package io.winnow.formats.image;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Window;
import io.winnow.formats.image.jpeg.JpegReader;
import io.winnow.formats.image.jpeg.JpegWriter;
import io.winnow.formats.image.png.PngReader;
import io.winnow.formats.image.png.PngWriter;
import io.winnow.formats.image.tiff.TiffReader;
import io.winnow.formats.image.tiff.TiffWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.zip.ZipException;
import javax.imageio.IIOException;

/**
 * An image file, from which the command and Spark make a filtered one. A window of one pixel gives back every sample
 * and page, and all that gives them their meaning; a file or an output format that does not allow this is refused.
 */
public final class ImageFile {
    private final String name;
    private final MemorySegment content;
    private final ImageFormat format;

    /** A filtered image that is yet to be computed, which happens page by page as it is written, and only once. */
    public interface Filtered {
        /**
         * Reads, filters and writes each page.
         *
         * @throws IOException if the stream fails
         * @throws UncheckedIOException if a page cannot be read or filtered
         */
        void writeTo(OutputStream out) throws IOException;
    }

    /** Takes the bytes of a file, which messages call by that name. */
    public ImageFile(String name, MemorySegment content) throws IOException {
        this.name = name;
        this.content = content;
        format = ImageFormat.ofContent(content, name);
    }

    public ImageFormat format() {
        return format;
    }

    /**
     * Refuses at once whatever the headers show to be damaged, or the target cannot hold.
     *
     * @param windows gives the window for a page's type of sample. One of three axes crosses the pages
     * @param progress is told the share of the pages that is done, after each
     */
    public Filtered filter(
            ImageFormat target, Function<ColumnType, Window> windows, RankFilter filter, DoubleConsumer progress)
            throws IOException {
        Image image = read(target);
        int count = image.pages().size();
        if (count > 1 && target != ImageFormat.TIFF && !(target == ImageFormat.PNG && format == target)) {
            throw new IOException("%s cannot hold the %d pages of %s: write a .tif".formatted(target, count, name));
        }
        // Encoding a JPEG again loses a little, which is needless for as long as no sample has changed.
        AtomicBoolean copiesJpeg = new AtomicBoolean(format == ImageFormat.JPEG && target == format);
        PageFilter.InPlace inPlace = (samples, window) -> filter.apply(samples, window, result -> {
            copiesJpeg.set(copiesJpeg.get() && Arrays.equals(samples.toByteArray(), result.toByteArray()));
            samples.copyFrom(result);
        });
        List<Page> decoded = image.pages().stream()
                .map(page -> page.from(() -> decode(page)))
                .toList();
        Window first = windows.apply(decoded.getFirst().type());
        if (first.footprint().axes() == 1) {
            throw new IOException("the footprint, %s, has 1 axis, but %s is an image: give it rows and columns"
                    .formatted(first.footprint(), name));
        }
        StackFilter stack = first.footprint().axes() == 2 ? null : new StackFilter(decoded, first, inPlace, name);
        List<Page> pages = new ArrayList<>();
        for (Page page : decoded) {
            int index = pages.size();
            Page filtered = stack == null
                    ? page.changed(new PageFilter(page, windows.apply(page.type()), inPlace, name)::apply)
                    : page.from(() -> stack.read(index));
            Page fitted = fit(filtered.changed(_ -> progress.accept((index + 1.0) / count)), target);
            pages.add(fitted.from(() -> unchecked(fitted.source())));
        }
        Image result = image.with(pages);
        return switch (target) {
            case TIFF -> new TiffWriter(result)::write;
            case PNG -> new PngWriter(result, format == target)::write;
            case JPEG -> {
                JpegWriter writer = new JpegWriter(result, format == target);
                yield out -> {
                    byte[] encoded = writer.encode();
                    out.write(copiesJpeg.get() ? content.toArray(JAVA_BYTE) : encoded);
                };
            }
        };
    }

    private Page fit(Page page, ImageFormat target) throws IOException {
        Page fitted = target == ImageFormat.TIFF ? page : PlainColours.fit(page, target, name);
        // Many viewers look for no orientation in a PNG.
        return target == ImageFormat.PNG && format != target ? Orientation.upright(fitted) : fitted;
    }

    private Image read(ImageFormat target) throws IOException {
        try {
            return switch (format) {
                case TIFF -> TiffReader.read(content, target);
                case PNG -> PngReader.read(content, target);
                case JPEG -> JpegReader.read(content, target);
            };
        } catch (IOException | RuntimeException e) {
            throw unreadable(e);
        }
    }

    private Column decode(Page page) throws IOException {
        try {
            return page.source().read();
        } catch (IOException | RuntimeException e) {
            throw unreadable(e);
        }
    }

    /** A fault of the input must not pass for one of the stream that is being written. */
    private static Column unchecked(Page.Source source) {
        try {
            return source.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private IOException unreadable(Exception e) {
        // ImageIO wraps whatever it catches.
        Throwable cause = e.getCause() == null ? e : e.getCause();
        String reason = switch (cause) {
            case OutOfMemoryError error -> throw error;
            case EOFException _, IndexOutOfBoundsException _, BufferUnderflowException _ ->
                "it is truncated or damaged: it refers to more bytes than it has";
            case ZipException _ -> "it is damaged: its compressed data is not valid";
            case IIOException _ -> "it is damaged, or of a kind that Java cannot decode: " + cause.getMessage();
            case IOException _ -> cause.getMessage();
            default -> "it is damaged";
        };
        return new IOException("cannot read " + name + " as " + format + ": " + reason, e);
    }
}
