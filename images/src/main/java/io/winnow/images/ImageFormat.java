package io.winnow.images;

import io.winnow.ColumnType;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** The formats that images are written in. */
public enum ImageFormat {
    PNG("png"),
    TIFF("tiff?"),
    JPEG("jpe?g");

    private static final float JPEG_QUALITY = 0.95f;

    private final String ending;

    ImageFormat(String ending) {
        this.ending = ending;
    }

    public static Optional<ImageFormat> named(Path path) {
        return Stream.of(values())
                .filter(format -> path.toString().matches("(?is).*\\." + format.ending))
                .findFirst();
    }

    public static ImageFormat of(Path path) {
        return named(path)
                .orElseThrow(
                        () -> new IllegalArgumentException("the name " + path + " must end in .png, .tif or .jpg"));
    }

    /** Refuses an image that would lose bits or channels, which the writers would otherwise drop silently. */
    public void requireHolds(BufferedImage image) throws IOException {
        ColumnType type = Pixels.typeOf(image);
        int bits = image.getSampleModel().getSampleSize(0);
        int space = image.getColorModel().getColorSpace().getType();
        boolean greyOrRgb = space == ColorSpace.TYPE_GRAY || space == ColorSpace.TYPE_RGB;
        boolean holds = switch (this) {
            case PNG -> greyOrRgb && !type.isSigned();
            case JPEG ->
                greyOrRgb && bits == Byte.SIZE && !image.getColorModel().hasAlpha();
            case TIFF -> true;
        };
        if (!holds
                || !ImageIO.getImageWriters(ImageTypeSpecifier.createFromRenderedImage(image), name())
                        .hasNext()) {
            throw new IOException("%s cannot hold this image's %d channel(s) of %d-bit %s%s"
                    .formatted(
                            this,
                            image.getRaster().getNumBands(),
                            bits,
                            type.isFloating() ? "floats" : type.isSigned() ? "signed integers" : "integers",
                            this == TIFF ? "" : ": write a .tif"));
        }
    }

    public interface Pages {
        BufferedImage get(int page) throws IOException;
    }

    public void write(BufferedImage image, OutputStream out) throws IOException {
        write(1, _ -> image, out);
    }

    /** Only TIFF takes more than one page. */
    public void write(int count, Pages pages, OutputStream out) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(name()).next();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageWriteParam options = writer.getDefaultWriteParam();
            if (this == JPEG) {
                options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
                options.setCompressionQuality(JPEG_QUALITY);
            }
            writer.setOutput(stream);
            if (count == 1) {
                writer.write(null, new IIOImage(pages.get(0), null, null), options);
            } else {
                writer.prepareWriteSequence(null);
                for (int page = 0; page < count; page++) {
                    writer.writeToSequence(new IIOImage(pages.get(page), null, null), options);
                }
                writer.endWriteSequence();
            }
        } finally {
            writer.dispose();
        }
    }
}
