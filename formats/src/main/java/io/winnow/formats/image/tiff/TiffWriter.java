package io.winnow.formats.image.tiff;

import io.winnow.Column;
import io.winnow.Shape;
import io.winnow.formats.image.Image;
import io.winnow.formats.image.Packing;
import io.winnow.formats.image.Page;
import io.winnow.formats.image.Photometric;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Writes an uncompressed TIFF, with every directory first and then the samples of all pages in one piece. ImageJ needs
 * them so, since it reads a stack from its first directory alone.
 */
public final class TiffWriter {
    private static final long LARGEST_PLAIN_FILE = 1L << 32;

    /** Readers that hold one strip at a time want small ones, and each costs eight bytes of directory. */
    private static final int STRIP_BYTES = 1 << 16;

    private final Image image;
    private final List<Page> pages;
    private final DirectoryWriter directories;

    /** Where each directory starts, and lastly where the samples do. */
    private final long[] offsets;

    public TiffWriter(Image image) {
        this.image = image;
        pages = image.pages().stream().map(TiffWriter::inCommonDepth).toList();
        long samples = pages.stream().mapToLong(TiffWriter::bytes).sum();
        boolean fits = layOut(Variant.PLAIN, pages.size())[pages.size()] + samples < LARGEST_PLAIN_FILE;
        boolean isWide = pages.stream().map(Page::tags).anyMatch(Tags::needsBigTiff);
        // ImageJ cannot read a BigTIFF, and finds the slices of a large stack from the first directory alone.
        boolean listsOnePage = !fits
                && !isWide
                && isPlainImageJStack()
                && layOut(Variant.PLAIN, 1)[1] + bytes(pages.getFirst()) < LARGEST_PLAIN_FILE;
        Variant variant = listsOnePage || (fits && !isWide) ? Variant.PLAIN : Variant.BIG;
        directories = new DirectoryWriter(variant);
        offsets = layOut(variant, listsOnePage ? 1 : pages.size());
    }

    /** Programs disagree on whether to rescale 12-bit samples and their like, but all read 16 bits as they are. */
    private static Page inCommonDepth(Page page) {
        // Alpha, inks and the like depend on the depth for their meaning, so they keep it.
        boolean counts = (page.photometric() == Photometric.GREY || page.photometric() == Photometric.RGB)
                && !page.hasAlpha()
                && !page.tags().has(Tag.TRANSFER_FUNCTION);
        if (page.bits() <= Byte.SIZE || page.bits() >= Short.SIZE || !counts) {
            return page;
        }
        Tags tags = page.tags().has(Tag.MAX_SAMPLE_VALUE)
                ? page.tags()
                : page.tags().withShorts(Tag.MAX_SAMPLE_VALUE, page.perChannel(page.maximum()));
        return new Page(page.shape(), page.type(), Short.SIZE, page.photometric(), tags, page.source());
    }

    private boolean isPlainImageJStack() {
        Page first = pages.getFirst();
        return TiffReader.isImageJ(first.tags())
                && first.tags().text(Tag.DESCRIPTION).lines().anyMatch(("images=" + pages.size())::equals)
                && pages.stream().allMatch(page -> page.shape().equals(first.shape()) && page.bits() == first.bits());
    }

    private long[] layOut(Variant variant, int count) {
        DirectoryWriter writer = new DirectoryWriter(variant);
        long[] starts = new long[count + 1];
        starts[0] = variant.headerBytes();
        for (int i = 0; i < count; i++) {
            starts[i + 1] = starts[i] + writer.size(directory(writer, i, 0, new long[subImages(i)]));
        }
        return starts;
    }

    public void write(OutputStream out) throws IOException {
        for (int i = 0; i < pages.size(); i++) {
            try (Column samples = pages.get(i).source().read()) {
                // A file whose first page cannot be read leaves nothing in a pipe.
                if (i == 0) {
                    writeDirectories(out);
                }
                writeSamples(pages.get(i), samples, out);
            }
        }
    }

    private void writeDirectories(OutputStream out) throws IOException {
        out.write(directories.header(pages.getFirst().tags().order()));
        int count = offsets.length - 1;
        long samples = offsets[count];
        for (int i = 0; i < count; i++) {
            int following = i + 1 + subImages(i);
            boolean isLast = following >= count
                    || image.subImages().contains(following)
                            != image.subImages().contains(i);
            Tags directory = directory(directories, i, samples, Arrays.copyOfRange(offsets, i + 1, following));
            out.write(directories.bytes(directory, offsets[i], isLast ? 0 : offsets[following]));
            samples += bytes(pages.get(i));
        }
    }

    /** How many of the following pages are sub-images of this one. */
    private int subImages(int index) {
        return image.subImages().contains(index)
                ? 0
                : (int) IntStream.iterate(index + 1, image.subImages()::contains, i -> i + 1)
                        .count();
    }

    private Tags directory(DirectoryWriter writer, int index, long start, long[] subImageOffsets) {
        Page page = pages.get(index);
        int height = page.shape().rows();
        long rowBytes = rowBytes(page);
        int stripRows = Math.clamp(STRIP_BYTES / rowBytes, 1, height);
        List<Long> sizes = new ArrayList<>();
        LongStream.Builder starts = LongStream.builder();
        long next = start;
        for (int plane = 0; plane < packing(page).step(); plane++) {
            for (int y = 0; y < height; y += stripRows) {
                starts.add(next);
                sizes.add(Math.min(stripRows, height - y) * rowBytes);
                next += sizes.getLast();
            }
        }
        Tags tags = page.tags()
                .withLongs(Tag.WIDTH, page.shape().columns())
                .withLongs(Tag.HEIGHT, height)
                .withShorts(Tag.BITS_PER_SAMPLE, page.perChannel(page.bits()))
                .withShorts(Tag.COMPRESSION, 1)
                .withShorts(Tag.PHOTOMETRIC, page.photometric().code)
                .withShorts(Tag.SAMPLES_PER_PIXEL, page.channels())
                .withLongs(Tag.ROWS_PER_STRIP, stripRows)
                .withLongs(
                        Tag.STRIP_BYTE_COUNTS,
                        sizes.stream().mapToLong(Long::longValue).toArray());
        tags = writer.withOffsets(tags, Tag.STRIP_OFFSETS, starts.build().toArray());
        int format = page.type().isFloating() ? TiffPage.FLOATING : TiffPage.SIGNED;
        tags = page.isUnsigned()
                ? tags.without(Tag.SAMPLE_FORMAT)
                : tags.withShorts(Tag.SAMPLE_FORMAT, page.perChannel(format));
        return subImageOffsets.length == 0 ? tags : writer.withOffsets(tags, Tag.SUB_IFDS, subImageOffsets);
    }

    private static void writeSamples(Page page, Column samples, OutputStream out) throws IOException {
        Shape shape = page.shape();
        Packing packing = packing(page);
        byte[] row = new byte[Math.toIntExact(rowBytes(page))];
        for (int plane = 0; plane < packing.step(); plane++) {
            for (int y = 0; y < shape.rows(); y++) {
                packing.pack(
                        samples,
                        y * shape.rowLength() + plane,
                        shape.rowLength() / packing.step(),
                        MemorySegment.ofArray(row));
                out.write(row);
            }
        }
    }

    /** Planes stay planes, since programs give their arrays other axes than they give interleaved channels. */
    private static Packing packing(Page page) {
        boolean planar = page.tags().integer(Tag.PLANAR_CONFIGURATION, 1) == TiffStrips.PLANAR;
        return new Packing(page.bits(), page.tags().order(), planar ? page.channels() : 1);
    }

    private static long rowBytes(Page page) {
        Packing packing = packing(page);
        return packing.rowBytes(page.shape().rowLength() / packing.step());
    }

    private static long bytes(Page page) {
        return rowBytes(page) * page.shape().rows() * packing(page).step();
    }
}
