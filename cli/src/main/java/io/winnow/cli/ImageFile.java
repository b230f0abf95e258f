package io.winnow.cli;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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

/** Reads an image whose samples can be filtered as numbers, and refuses one that would be misread. */
final class ImageFile {
    private ImageFile() {}

    static BufferedImage read(Path path) throws IOException {
        try (ImageInputStream stream = new FileImageInputStream(path.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
            if (!readers.hasNext()) {
                throw new IOException(path + " is not an image: it must be PNG, TIFF or JPEG, or a .npy array");
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(stream);
                return withoutPalette(decode(reader));
            } catch (IOException | RuntimeException e) {
                boolean endsEarly = e instanceof EOFException || e.getCause() instanceof EOFException;
                String reason =
                        endsEarly ? "it is truncated" : Objects.requireNonNullElse(e.getMessage(), "it is damaged");
                throw new IOException(
                        "cannot read " + path + " as " + reader.getFormatName().toUpperCase(Locale.ROOT) + ": "
                                + reason,
                        e);
            } finally {
                reader.dispose();
            }
        }
    }

    private static BufferedImage decode(ImageReader reader) throws IOException {
        boolean jpeg = reader.getFormatName().equalsIgnoreCase("jpeg");
        // A JPEG's further images are a camera's previews.
        int pages = jpeg ? 1 : reader.getNumImages(true);
        if (pages != 1) {
            throw new IOException("it has " + pages + " pages, and must have one");
        }
        if (reader.getFormatName().toLowerCase(Locale.ROOT).startsWith("tif")) {
            requireReadableSamples(TIFFDirectory.createFromMetadata(reader.getImageMetadata(0)));
        }
        // The JPEG reader only warns of missing data, and makes it up.
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
        BufferedImage image = reader.read(0);
        if (warnings.stream().anyMatch(warning -> warning.matches("(?is).*(truncated|premature end).*"))) {
            throw new EOFException();
        }
        return image;
    }

    /** ImageIO has no sample type for the others, and hands over their bits as something else. */
    private static void requireReadableSamples(TIFFDirectory tags) throws IOException {
        TIFFField formatTag = tags.getTIFFField(BaselineTIFFTagSet.TAG_SAMPLE_FORMAT);
        TIFFField bitsTag = tags.getTIFFField(BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE);
        int bits = bitsTag == null ? 1 : bitsTag.getAsInt(0);
        boolean readable = switch (formatTag == null ? 0 : formatTag.getAsInt(0)) {
            case BaselineTIFFTagSet.SAMPLE_FORMAT_SIGNED_INTEGER -> bits == Short.SIZE;
            case BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT -> bits == Float.SIZE || bits == Double.SIZE;
            default -> bits <= Short.SIZE;
        };
        if (!readable) {
            throw new IOException("its " + bits
                    + "-bit samples are not unsigned up to 16 bits, int16, float32 or float64; save it as .npy");
        }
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
