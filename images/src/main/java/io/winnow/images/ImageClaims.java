package io.winnow.images;

import java.io.IOException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;

/** Checks what an image's headers claim against the size of its file, before any memory is taken for it. */
final class ImageClaims {
    static final long MOST_PIXELS = 1L << 28;

    /** Deflate packs at most 1,032 bytes in one, and LZW, JPEG and the rest stay under this too. */
    private static final int BEST_PACKING = 2000;

    private ImageClaims() {}

    /** Checks each page, and returns how many there are. */
    static int pages(ImageReader reader, long fileSize) throws IOException {
        String format = reader.getFormatName().toLowerCase(Locale.ROOT);
        Set<Long> starts = new HashSet<>();
        int page = 0;
        // A JPEG's further images are a camera's previews.
        for (; page == 0 || (!format.equals("jpeg") && has(reader, page)); page++) {
            long width = reader.getWidth(page);
            long height = reader.getHeight(page);
            if (width * height > MOST_PIXELS) {
                throw new IOException(
                        "it claims %dx%d pixels, and the limit is %d".formatted(width, height, MOST_PIXELS));
            }
            ImageTypeSpecifier type = reader.getRawImageType(page);
            long bytes = width
                    * height
                    * (type == null
                            ? Byte.SIZE
                            : IntStream.of(type.getSampleModel().getSampleSize())
                                    .sum())
                    / Byte.SIZE;
            long most = format.startsWith("tif")
                    ? mostInTiff(TIFFDirectory.createFromMetadata(reader.getImageMetadata(page)), fileSize, starts)
                    : fileSize * BEST_PACKING;
            if (bytes > most) {
                throw new IOException(
                        "it claims %dx%d pixels, which is more than the file can hold".formatted(width, height));
            }
        }
        return page;
    }

    private static boolean has(ImageReader reader, int page) throws IOException {
        try {
            return reader.getWidth(page) >= 0;
        } catch (IndexOutOfBoundsException _) {
            return false;
        }
    }

    /** The most bytes of samples that a page can have. Pages that start at one place mean that their list is a loop. */
    private static long mostInTiff(TIFFDirectory tags, long fileSize, Set<Long> starts) throws IOException {
        requireReadableSamples(tags);
        TIFFField offsets = tags.getTIFFField(
                tags.containsTIFFField(BaselineTIFFTagSet.TAG_TILE_OFFSETS)
                        ? BaselineTIFFTagSet.TAG_TILE_OFFSETS
                        : BaselineTIFFTagSet.TAG_STRIP_OFFSETS);
        if (offsets == null || !starts.add(offsets.getAsLong(0))) {
            throw new IOException("its list of pages is damaged");
        }
        return switch (first(tags, BaselineTIFFTagSet.TAG_COMPRESSION, BaselineTIFFTagSet.COMPRESSION_NONE)) {
            // Subsampled colours take less than their samples do.
            case BaselineTIFFTagSet.COMPRESSION_NONE ->
                fileSize * (tags.containsTIFFField(BaselineTIFFTagSet.TAG_Y_CB_CR_SUBSAMPLING) ? 3 : 1);
            // A fax takes one bit for a blank row of any width.
            case BaselineTIFFTagSet.COMPRESSION_CCITT_T_4, BaselineTIFFTagSet.COMPRESSION_CCITT_T_6 ->
                fileSize * first(tags, BaselineTIFFTagSet.TAG_IMAGE_WIDTH, 1);
            default -> fileSize * BEST_PACKING;
        };
    }

    /** ImageIO has no sample type for the others, and hands over their bits as something else. */
    private static void requireReadableSamples(TIFFDirectory tags) throws IOException {
        int bits = first(tags, BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE, 1);
        boolean readable = switch (first(tags, BaselineTIFFTagSet.TAG_SAMPLE_FORMAT, 0)) {
            case BaselineTIFFTagSet.SAMPLE_FORMAT_SIGNED_INTEGER -> bits == Short.SIZE;
            case BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT -> bits == Float.SIZE || bits == Double.SIZE;
            default -> bits <= Short.SIZE;
        };
        if (!readable) {
            throw new IOException(
                    "its " + bits + "-bit samples are not uint1 to uint16, int16, float32 or float64; save it as .npy");
        }
    }

    private static int first(TIFFDirectory tags, int tag, int otherwise) {
        TIFFField field = tags.getTIFFField(tag);
        return field == null ? otherwise : field.getAsInt(0);
    }
}
