package io.winnow.formats.image.tiff;

import io.winnow.formats.file.Compressed;
import io.winnow.formats.image.Claims;
import io.winnow.formats.image.Codecs;
import io.winnow.formats.image.DamagedException;
import io.winnow.formats.image.ImageFormat;
import io.winnow.formats.image.Photometric;
import io.winnow.formats.image.jpeg.JpegReader;
import io.winnow.formats.image.jpeg.JpegSegments;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import javax.imageio.ImageReadParam;

/**
 * The ways in which a TIFF's strips and tiles are compressed. ImageIO has the codecs, but offers them only for whole
 * files, whose samples it rescales and converts. So each strip is handed to it as a file of plain grey bytes.
 */
enum Compression {
    NONE,
    FAX,
    LZW_OR_PACKBITS,
    DEFLATE,
    ZSTANDARD,
    JPEG,
    OLD_JPEG;

    private static final Map<Integer, String> UNREADABLE =
            Map.of(34712, "JPEG 2000", 34887, "LERC", 34925, "LZMA", 50001, "WebP", 50002, "JPEG XL");

    /** A block of 128 KiB may take four bytes. */
    private static final int BEST_OF_ZSTANDARD = 1 << 15;

    /** The width of the grey image that stands for a run of bytes. */
    private static final int LINE_BYTES = 1024;

    static Compression of(Tags tags) throws IOException {
        int code = tags.integer(Tag.COMPRESSION, 1);
        return switch (code) {
            case 1 -> NONE;
            case 2, 3, 4 -> FAX;
            case 5, 32773 -> LZW_OR_PACKBITS;
            case 6 -> OLD_JPEG;
            case 7 -> JPEG;
            case 8, 32946 -> DEFLATE;
            case 50000 -> ZSTANDARD;
            default ->
                throw new IOException(
                        "Java cannot decode its compression, %s: save it with Deflate or LZW, or with none"
                                .formatted(UNREADABLE.getOrDefault(code, "number " + code)));
        };
    }

    /** The most bytes that one byte can stand for, in rows of this length. A fax takes one bit for a blank row. */
    double bestPacking(long rowBytes) {
        return switch (this) {
            case NONE -> 1;
            case ZSTANDARD -> BEST_OF_ZSTANDARD;
            case FAX -> Math.max(Claims.BEST_PACKING, (double) Byte.SIZE * rowBytes);
            case LZW_OR_PACKBITS, DEFLATE, JPEG, OLD_JPEG -> Claims.BEST_PACKING;
        };
    }

    /** The first bytes of a stream. The rest is read too, for its checksum. */
    static byte[] inflate(InputStream in, int size) throws IOException {
        try (in) {
            byte[] bytes = in.readNBytes(size);
            in.transferTo(OutputStream.nullOutputStream());
            if (bytes.length < size) {
                throw endsEarly();
            }
            return bytes;
        }
    }

    static byte[] zstandard(byte[] data, int size) throws DamagedException {
        try {
            return inflate(Compressed.ZSTANDARD.reading(new ByteArrayInputStream(data)), size);
        } catch (IOException _) {
            throw new DamagedException("the Zstandard data of a strip or tile is not valid");
        }
    }

    /** The first bytes of LZW or PackBits data. A large claim is followed step by step, as far as the data bears it out. */
    static byte[] expand(Tags tags, byte[] data, int size) throws IOException {
        for (long part = Claims.TRUSTED_BYTES / 2; 2 * part < size; part *= 2) {
            expandOnce(tags, data, (int) part);
        }
        return expandOnce(tags, data, size);
    }

    /** ImageIO stops without a word where the data ends, which shows as a last byte that stays whatever it was. */
    private static byte[] expandOnce(Tags tags, byte[] data, int size) throws IOException {
        BufferedImage image =
                new BufferedImage(LINE_BYTES, Math.ceilDiv(size, LINE_BYTES), BufferedImage.TYPE_BYTE_GRAY);
        byte[] bytes = bytes(image.getRaster());
        for (byte mark : new byte[] {0x5A, 0x25}) {
            bytes[size - 1] = mark;
            decode(tags, data, image);
            if (bytes[size - 1] != mark) {
                return bytes;
            }
        }
        throw endsEarly();
    }

    static byte[] fax(Tags tags, byte[] data, int width, int rows) throws IOException {
        BufferedImage image = new BufferedImage(width, rows, BufferedImage.TYPE_BYTE_BINARY);
        decode(tags, data, image);
        return bytes(image.getRaster());
    }

    private static void decode(Tags tags, byte[] data, BufferedImage image) throws IOException {
        Tags plain = tags.only(Tag.COMPRESSION, Tag.T4_OPTIONS, Tag.T6_OPTIONS)
                .withLongs(Tag.WIDTH, image.getWidth())
                .withLongs(Tag.HEIGHT, image.getHeight())
                .withShorts(Tag.BITS_PER_SAMPLE, image.getSampleModel().getSampleSize(0))
                .withShorts(Tag.PHOTOMETRIC, Photometric.GREY.code)
                .withLongs(Tag.STRIP_BYTE_COUNTS, data.length)
                .withLongs(Tag.STRIP_OFFSETS, 0);
        plain = plain.withLongs(
                Tag.STRIP_OFFSETS, DirectoryWriter.HEADER_BYTES + new DirectoryWriter(Variant.PLAIN).size(plain));
        byte[] file = DirectoryWriter.file(plain, data.length).put(data).array();
        try {
            Codecs.decode(ImageFormat.TIFF, file, reader -> {
                ImageReadParam options = reader.getDefaultReadParam();
                options.setDestination(image);
                return reader.read(0, options);
            });
        } catch (RuntimeException _) {
            throw new DamagedException("the compressed data of a strip or tile is not valid");
        }
    }

    /** The tables that a page's strips share are a JPEG of their own, which is joined to the strip's. */
    static Raster jpeg(Tags tags, byte[] data, boolean isYCbCr) throws IOException {
        byte[] tables = tags.bytes(Tag.JPEG_TABLES).orElse(new byte[0]);
        byte[] file = data;
        if (tables.length > 2 * JpegSegments.MARKER_BYTES) {
            int end = tables.length - JpegSegments.MARKER_BYTES;
            int rest = data.length - JpegSegments.MARKER_BYTES;
            file = Arrays.copyOf(tables, end + rest);
            System.arraycopy(data, JpegSegments.MARKER_BYTES, file, end, rest);
        }
        return JpegReader.decodeStrip(MemorySegment.ofArray(file), isYCbCr);
    }

    private static byte[] bytes(Raster raster) {
        return ((DataBufferByte) raster.getDataBuffer()).getData();
    }

    private static DamagedException endsEarly() {
        return new DamagedException("a strip or tile holds fewer samples than it claims");
    }
}
