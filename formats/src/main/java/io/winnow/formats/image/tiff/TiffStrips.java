package io.winnow.formats.image.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.formats.image.Claims;
import io.winnow.formats.image.Codecs;
import io.winnow.formats.image.DamagedException;
import io.winnow.formats.image.Packing;
import io.winnow.formats.image.Page;
import io.winnow.formats.image.Photometric;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.InflaterInputStream;

/** The strips of one page of a TIFF, from which its samples are put together. A tile counts as a narrow strip. */
final class TiffStrips {
    static final int PLANAR = 2;
    private static final int LOWEST_BIT_FIRST = 2;

    private static final int LZW = 5;

    private final MemorySegment file;
    private final Tags tags;
    private final Shape shape;
    private final Compression compression;
    private final Packing packing;
    private final boolean tiled;
    private final Predictor predictor;
    private final int stripChannels;
    private final int stripWidth;
    private final int stripHeight;
    private final int across;
    private final int perPlane;
    private final int count;

    /** The bytes of a strip as they would be with no compression. */
    private record Rows(MemorySegment bytes, long rowBytes) {}

    /** Refuses a layout that the file is too short for. */
    TiffStrips(MemorySegment file, Tags tags, Shape shape, int bits) throws IOException {
        this.file = file;
        this.tags = tags;
        this.shape = shape;
        compression = Compression.of(tags);
        int planes = tags.integer(Tag.PLANAR_CONFIGURATION, 1) == PLANAR ? shape.channels() : 1;
        packing = new Packing(bits, tags.order(), planes);
        stripChannels = shape.channels() / planes;
        tiled = tags.has(Tag.TILE_WIDTH);
        stripWidth = tags.integer(Tag.TILE_WIDTH, shape.columns());
        stripHeight = tiled
                ? tags.integer(Tag.TILE_HEIGHT, 0)
                : Math.min(shape.rows(), tags.integer(Tag.ROWS_PER_STRIP, shape.rows()));
        if (stripWidth < 1 || stripHeight < 1) {
            throw new DamagedException("it claims %ss of %dx%d pixels".formatted(noun(), stripWidth, stripHeight));
        }
        across = Math.ceilDiv(shape.columns(), stripWidth);
        perPlane = across * Math.ceilDiv(shape.rows(), stripHeight);
        count = perPlane * planes;
        boolean predicts = compression == Compression.DEFLATE
                || compression == Compression.ZSTANDARD
                || tags.integer(Tag.COMPRESSION, 1) == LZW;
        predictor = new Predictor(
                predicts ? tags.integer(Tag.PREDICTOR, Predictor.NONE) : Predictor.NONE,
                bits,
                stripChannels,
                tags.order());
        requireDecodable();
        requireHeld();
    }

    private void requireDecodable() throws IOException {
        int bits = packing.bits();
        predictor.requireKnown();
        if (compression == Compression.FAX && bits * stripChannels != 1) {
            throw new DamagedException("it is compressed as a fax, but has more than one bit for each pixel");
        } else if (compression == Compression.JPEG && bits != Byte.SIZE) {
            throw new IOException("Java cannot decode its " + bits + "-bit JPEG: save it with Deflate or LZW");
        }
    }

    private void requireHeld() throws IOException {
        double packed = compression.bestPacking(rowBytes());
        // Strips may share their bytes, so the whole page is weighed as well as each strip.
        if (packing.rowBytes(shape.length()) > packed * file.byteSize()) {
            throw Claims.tooLarge(shape);
        } else if (tags.count(offsetsTag()) < count) {
            throw new DamagedException("it lists %d of its %d %ss".formatted(tags.count(offsetsTag()), count, noun()));
        }
        for (int strip = 0; strip < count; strip++) {
            int rows = tiled ? stripHeight : rows(strip);
            if ((double) rowBytes() * rows > packed * stored(strip).byteSize()) {
                throw new DamagedException("it claims a %s of %dx%d pixels, which is more than the file can hold"
                        .formatted(noun(), stripWidth, rows));
            }
        }
    }

    /** Where the samples start if they are stored as they are and in one piece, or else -1. */
    long contiguousOffset() throws IOException {
        long start = tags.required(offsetsTag(), 0);
        long end = start;
        for (int strip = 0; strip < count; strip++) {
            if (compression != Compression.NONE || tiled || tags.required(offsetsTag(), strip) != end) {
                return -1;
            }
            end += rows(strip) * rowBytes();
        }
        return start;
    }

    /** The size of the page with no compression. */
    long pageBytes() {
        return rowBytes() * shape.rows() * packing.step();
    }

    /**
     * Every strip is decoded before the column is allocated, so that only samples that the file holds take memory.
     *
     * @param shift the distance from this page's samples to those to read, for a stack that has one directory
     */
    Column read(ColumnType type, long shift) throws IOException {
        List<Rows> strips = new ArrayList<>();
        for (int strip = 0; strip < count; strip++) {
            strips.add(decode(strip, shift));
        }
        return Page.filled(Column.allocate(type, shape), samples -> {
            for (int strip = 0; strip < count; strip++) {
                Rows rows = strips.get(strip);
                for (int y = 0; y < rows(strip); y++) {
                    int pixel = (top(strip) + y) * shape.columns() + left(strip);
                    packing.unpack(
                            rows.bytes.asSlice(y * rows.rowBytes),
                            samples,
                            pixel * shape.channels() + strip / perPlane,
                            columns(strip) * stripChannels);
                }
            }
        });
    }

    private Rows decode(int strip, long shift) throws IOException {
        long size = rowBytes() * rows(strip);
        MemorySegment stored = compression == Compression.NONE
                ? file.asSlice(tags.required(offsetsTag(), strip) + shift, size)
                : stored(strip);
        boolean reversed = tags.integer(Tag.FILL_ORDER, 1) == LOWEST_BIT_FIRST;
        if (compression == Compression.NONE && !reversed) {
            return new Rows(stored, rowBytes());
        } else if (Math.max(size, stored.byteSize()) > Shape.MAX_LENGTH / 2) {
            throw new IOException("it is damaged or too large: a compressed " + noun() + " claims over 1 GiB");
        }
        byte[] data = stored.toArray(JAVA_BYTE);
        if (compression == Compression.JPEG) {
            return decodeJpeg(strip, data);
        }
        for (int i = 0; reversed && i < data.length; i++) {
            data[i] = (byte) (Integer.reverse(data[i]) >>> (Integer.SIZE - Byte.SIZE));
        }
        byte[] bytes = switch (compression) {
            case DEFLATE -> Compression.inflate(new InflaterInputStream(new ByteArrayInputStream(data)), (int) size);
            case ZSTANDARD -> Compression.zstandard(data, (int) size);
            case LZW_OR_PACKBITS -> Compression.expand(tags, data, (int) size);
            case FAX -> Compression.fax(tags, data, stripWidth, rows(strip));
            default -> data;
        };
        predictor.undo(bytes, (int) size, (int) rowBytes());
        return new Rows(MemorySegment.ofArray(bytes), rowBytes());
    }

    private Rows decodeJpeg(int strip, byte[] data) throws IOException {
        boolean isYCbCr = tags.integer(Tag.PHOTOMETRIC, -1) == Photometric.YCBCR.code && stripChannels == 3;
        Raster raster = Compression.jpeg(tags, data, isYCbCr);
        if (raster.getWidth() < columns(strip)
                || raster.getHeight() < rows(strip)
                || raster.getNumBands() != stripChannels) {
            throw new DamagedException("the JPEG of a " + noun() + " has another size than the page claims");
        }
        int rowBytes = raster.getWidth() * stripChannels;
        MemorySegment bytes = MemorySegment.ofArray(new byte[rowBytes * raster.getHeight()]);
        Codecs.copy(raster, bytes);
        return new Rows(bytes, rowBytes);
    }

    private MemorySegment stored(int strip) throws IOException {
        long offset = tags.required(offsetsTag(), strip);
        int sizes = tags.has(Tag.TILE_BYTE_COUNTS) ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS;
        long size = tags.has(sizes) ? tags.required(sizes, strip) : 0;
        if (offset == 0) {
            throw new IOException(
                    "it is sparse or damaged: %s %d is left out; save it with every %1$s".formatted(noun(), strip));
        }
        // Some writers give no size, or too great a one for the last strip. The decoders notice data that ends early.
        MemorySegment rest = file.asSlice(offset);
        return size == 0 ? rest : rest.asSlice(0, Math.min(size, rest.byteSize()));
    }

    private int offsetsTag() {
        return tags.has(Tag.TILE_OFFSETS) ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS;
    }

    private long rowBytes() {
        return packing.rowBytes((long) stripWidth * stripChannels);
    }

    private int left(int strip) {
        return strip % across * stripWidth;
    }

    private int top(int strip) {
        return strip % perPlane / across * stripHeight;
    }

    /** How many of a strip's columns lie within the page. */
    private int columns(int strip) {
        return Math.min(stripWidth, shape.columns() - left(strip));
    }

    private int rows(int strip) {
        return Math.min(stripHeight, shape.rows() - top(strip));
    }

    private String noun() {
        return tiled ? "tile" : "strip";
    }
}
