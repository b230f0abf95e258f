package io.winnow.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImagesTest extends SparkTestBase {
    @TempDir
    private Path folder;

    private static BufferedImage noise(int width, int height, int type, Path file) throws IOException {
        BufferedImage image = Pictures.noise(width, height, type, width);
        Files.createDirectories(file.getParent());
        assertThat(ImageIO.write(image, file.toString().endsWith("TIF") ? "tiff" : "png", file.toFile()))
                .isTrue();
        return image;
    }

    @Test
    void aFolderIsFilteredToAnother() throws IOException {
        Path from = folder.resolve("in [1] 50%");
        Map<String, BufferedImage> images = Map.of(
                "a b%20.png", noise(40, 31, BufferedImage.TYPE_3BYTE_BGR, from.resolve("a b%20.png")),
                "deep/c.TIF", noise(17, 9, BufferedImage.TYPE_USHORT_GRAY, from.resolve("deep/c.TIF")));
        Files.writeString(from.resolve("notes.txt"), "no image");
        Path to = Files.createDirectories(folder.resolve("out"));
        Files.writeString(to.resolve(".a b%20.png.crc"), "the checksum that Hadoop kept of it");
        Files.writeString(to.resolve("a b%20.png"), "an earlier attempt");

        assertThat(WinnowSpark.medianFilterFolder(SPARK, from.toString(), to.toString(), 3, 5))
                .isEqualTo(2);

        try (Stream<Path> files = Files.walk(to)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> to.relativize(file).toString()))
                    .hasSameElementsAs(images.keySet());
        }
        for (Map.Entry<String, BufferedImage> image : images.entrySet()) {
            assertThat(Pictures.samples(ImageIO.read(to.resolve(image.getKey()).toFile())))
                    .isEqualTo(Pictures.median(image.getValue(), 3, 5));
        }
    }

    @Test
    void aDamagedImageIsNamedAndTheInputsAreNeverOverwritten() throws IOException {
        String from = Files.createDirectories(folder.resolve("in")).toString();
        Files.writeString(folder.resolve("in/bad.png"), "no image");
        assertThatThrownBy(() -> WinnowSpark.medianFilterFolder(SPARK, from, folder + "/out", 3, 3))
                .hasMessageContaining("in/bad.png is not an image");
        for (String to : List.of(from, from + "/", from + "/out")) {
            assertThatThrownBy(() -> WinnowSpark.medianFilterFolder(SPARK, from, to, 3, 3))
                    .hasMessageContaining("must be outside");
        }
    }
}
