package io.winnow.formats.image;

import io.winnow.formats.file.InputFile;
import io.winnow.formats.image.jpeg.JpegSegments;
import io.winnow.formats.image.png.PngChunks;
import io.winnow.formats.image.tiff.Block;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The formats that images are read and written in. */
public enum ImageFormat {
    PNG("png"),
    TIFF("tiff?|btf|tf8"),
    JPEG("jpe?g");

    private final String ending;

    ImageFormat(String ending) {
        this.ending = ending;
    }

    public static Optional<ImageFormat> named(Path path) {
        return Stream.of(values())
                .filter(format -> InputFile.endsIn(path, format.ending))
                .findFirst();
    }

    public static ImageFormat of(Path path) {
        return named(path)
                .orElseThrow(
                        () -> new IllegalArgumentException("the name " + path + " must end in .png, .tif or .jpg"));
    }

    /** The format that a file's first bytes announce. */
    static ImageFormat ofContent(MemorySegment content, String name) throws IOException {
        Predicate<String> starts = signature -> Block.startsWith(content, signature);
        if (starts.test(PngChunks.SIGNATURE)) {
            return PNG;
        } else if (starts.test(JpegSegments.SIGNATURE)) {
            return JPEG;
        } else if (Stream.of("II*\0", "MM\0*", "II+\0", "MM\0+").anyMatch(starts)) {
            return TIFF;
        }
        throw new IOException(name + " is not an image that Winnow reads: it must be PNG, TIFF or JPEG");
    }

    /** Writes a picture that Java has drawn. */
    public void write(BufferedImage image, OutputStream out) throws IOException {
        out.write(Codecs.encode(this, image));
    }
}
