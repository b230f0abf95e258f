package io.winnow.images;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads the pages of an image whose samples can be filtered as numbers, and refuses one that would be misread. */
public final class ImageFile implements Closeable {
    private final String name;
    private final ImageInputStream stream;
    private final ImageReader reader;
    private final String format;
    private final int pages;

    /** The JPEG reader only warns of missing data, and makes it up. */
    private boolean endsEarly;

    /** Opens a file, which messages call by that name. */
    public ImageFile(String name, Path path) throws IOException {
        this(name, new FileImageInputStream(path.toFile()));
    }

    /** Opens the bytes of a file. */
    public ImageFile(String name, byte[] content) throws IOException {
        this(name, new MemoryCacheImageInputStream(new ByteArrayInputStream(content)) {
            @Override
            public long length() {
                return content.length;
            }
        });
    }

    private ImageFile(String name, ImageInputStream stream) throws IOException {
        this.name = name;
        this.stream = stream;
        Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
        if (!readers.hasNext()) {
            byte[] magic = new byte[4];
            try (stream) {
                boolean isBigTiff = stream.read(magic) == magic.length
                        && new String(magic, StandardCharsets.ISO_8859_1).matches("II\\+\0|MM\0\\+");
                throw new IOException(name
                        + (isBigTiff
                                ? " is a BigTIFF: save it as a plain TIFF"
                                : " is not an image: it must be PNG, TIFF or JPEG"));
            }
        }
        reader = readers.next();
        format = reader.getFormatName().toUpperCase(Locale.ROOT);
        reader.setInput(stream);
        reader.addIIOReadWarningListener(
                (_, warning) -> endsEarly |= warning.matches("(?is).*(truncated|premature end|beyond end).*"));
        try {
            pages = ImageClaims.pages(reader, stream.length());
        } catch (IOException | RuntimeException e) {
            close();
            throw unreadable(e);
        }
    }

    public int pages() {
        return pages;
    }

    /** The format to write it back in, if there is no name to go by. */
    public ImageFormat format() {
        return ImageFormat.named(Path.of("." + format)).orElse(ImageFormat.PNG);
    }

    public BufferedImage read(int page) throws IOException {
        try {
            BufferedImage image = reader.read(page);
            if (endsEarly) {
                throw new EOFException();
            }
            return withoutPalette(format.startsWith("TIF") ? withTruePalette(image, page) : image);
        } catch (IOException | RuntimeException e) {
            throw unreadable(e);
        }
    }

    /** A TIFF's palette has 16 bits. ImageIO scales them down, which darkens one that was written by shifting up. */
    private BufferedImage withTruePalette(BufferedImage image, int page) throws IOException {
        TIFFField map = TIFFDirectory.createFromMetadata(reader.getImageMetadata(page))
                .getTIFFField(BaselineTIFFTagSet.TAG_COLOR_MAP);
        if (map == null || !(image.getColorModel() instanceof IndexColorModel palette)) {
            return image;
        }
        int size = map.getCount() / 3;
        byte[][] channels = new byte[3][size];
        for (int i = 0; i < 3 * size; i++) {
            channels[i / size][i % size] = (byte) (map.getAsInt(i) >> Byte.SIZE);
        }
        return new BufferedImage(
                new IndexColorModel(palette.getPixelSize(), size, channels[0], channels[1], channels[2]),
                image.getRaster(),
                false,
                null);
    }

    private IOException unreadable(Exception e) {
        if (e.getCause() instanceof OutOfMemoryError cause) {
            throw cause;
        }
        String reason = e instanceof EOFException || e.getCause() instanceof EOFException
                ? "it is truncated"
                : Objects.requireNonNullElse(e.getMessage(), "it is damaged");
        return new IOException("cannot read " + name + " as " + format + ": " + reason, e);
    }

    @Override
    public void close() throws IOException {
        reader.dispose();
        stream.close();
    }

    /** A palette's indices have no order, unless they are greys from dark to light, as in an image of under 8 bits. */
    private static BufferedImage withoutPalette(BufferedImage image) {
        if (!(image.getColorModel() instanceof IndexColorModel palette)) {
            return image;
        }
        int[] colours =
                IntStream.range(0, palette.getMapSize()).map(palette::getRGB).toArray();
        boolean grey = IntStream.of(colours).allMatch(argb -> argb == (0xFF000000 | ((argb & 0xFF) * 0x010101)));
        if (grey
                && IntStream.range(0, colours.length)
                        .allMatch(i -> (colours[i] & 0xFF) * (colours.length - 1) == 255 * i)) {
            return image;
        }
        int type = grey
                ? BufferedImage.TYPE_BYTE_GRAY
                : palette.hasAlpha() ? BufferedImage.TYPE_4BYTE_ABGR : BufferedImage.TYPE_3BYTE_BGR;
        BufferedImage expanded = new BufferedImage(image.getWidth(), image.getHeight(), type);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                if (grey) {
                    // setRGB would apply a gamma curve to a grey image.
                    expanded.getRaster().setSample(x, y, 0, image.getRGB(x, y) & 0xFF);
                } else {
                    expanded.setRGB(x, y, image.getRGB(x, y));
                }
            }
        }
        return expanded;
    }
}
