package io.winnow.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Border;
import io.winnow.Footprint;
import io.winnow.Window;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.spark.sql.SaveMode;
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

        assertThat(WinnowSpark.medianFilterFolder(SPARK, from.toString(), to.toString(), 3, 5, SaveMode.Overwrite))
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
    void anyWindowReachesTheExecutors() throws IOException {
        int[] samples = Pictures.samples(noise(6, 1, BufferedImage.TYPE_BYTE_GRAY, folder.resolve("in/a.png")));
        // Each of these masks takes one neighbour, and only their cells tell them apart.
        for (int side : new int[] {-1, 1}) {
            Window neighbour = Window.median(Footprint.of(new boolean[] {side < 0, false, side > 0}, 1, 3))
                    .withBorder(Border.WRAP);
            WinnowSpark.medianFilterFolder(SPARK, folder + "/in", folder + "/out", neighbour, SaveMode.Overwrite);
            assertThat(Pictures.samples(ImageIO.read(folder.resolve("out/a.png").toFile())))
                    .isEqualTo(IntStream.range(0, 6)
                            .map(x -> samples[Math.floorMod(x + side, 6)])
                            .toArray());
        }
    }

    @Test
    void aNameThatIsTakenIsRefusedBeforeAnythingIsWrittenOrElseKept() throws IOException {
        noise(8, 8, BufferedImage.TYPE_BYTE_GRAY, folder.resolve("in/a.png"));
        noise(8, 8, BufferedImage.TYPE_BYTE_GRAY, folder.resolve("in/deep/b.png"));
        Path taken = Files.createDirectories(folder.resolve("out/deep")).resolve("b.png");
        Files.writeString(taken, "earlier work");

        assertThatThrownBy(() -> WinnowSpark.medianFilterFolder(SPARK, folder + "/in", folder + "/out", 3, 3))
                .isInstanceOf(FileAlreadyExistsException.class)
                .hasMessageContainingAll("out/deep/b.png exists", "SaveMode.Overwrite");
        assertThat(folder.resolve("out/a.png")).doesNotExist();

        assertThat(WinnowSpark.medianFilterFolder(SPARK, folder + "/in", folder + "/out", 3, 3, SaveMode.Ignore))
                .isEqualTo(1);
        assertThat(folder.resolve("out/a.png")).exists();
        assertThat(taken).hasContent("earlier work");
    }

    @Test
    void noImageIsLeftOutInSilence() throws IOException {
        List<String> names = List.of("_DSC0001.png", ".hidden.png", "_raw/a.png");
        for (String name : names) {
            noise(8, 8, BufferedImage.TYPE_BYTE_GRAY, folder.resolve("in").resolve(name));
        }
        Files.writeString(folder.resolve("in/._DSC0002.png"), "the attributes that a Mac keeps");
        assertThat(WinnowSpark.medianFilterFolder(SPARK, folder + "/in", folder + "/out", 3, 3))
                .isEqualTo(3);
        assertThat(names).allMatch(name -> Files.exists(folder.resolve("out").resolve(name)));

        Files.createFile(folder.resolve("in/empty.png"));
        assertThatThrownBy(() -> WinnowSpark.medianFilterFolder(SPARK, folder + "/in", folder + "/again", 3, 3))
                .hasMessageContaining("in/empty.png has 0 bytes");
    }

    @Test
    void aDamagedImageIsNamedAndTheInputsAreNeverOverwritten() throws IOException {
        String from = Files.createDirectories(folder.resolve("in")).toString();
        Files.writeString(folder.resolve("in/bad.png"), "no image");
        assertThatThrownBy(() -> WinnowSpark.medianFilterFolder(SPARK, from, folder + "/out", 3, 3))
                .hasMessageContaining("in/bad.png is not an image");
        Files.createSymbolicLink(folder.resolve("link"), Path.of(from));
        // Under the parent folder, in/in/bad.png would be written to in/bad.png.
        Files.writeString(Files.createDirectory(folder.resolve("in/in")).resolve("bad.png"), "no image");
        for (String to : List.of(from, from + "/", from + "/out", folder + "/link", folder.toString())) {
            assertThatThrownBy(() -> WinnowSpark.medianFilterFolder(SPARK, from, to, 3, 3, SaveMode.Overwrite))
                    .hasMessageContaining("must be outside");
        }
    }
}
