package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.Device;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class DemoCommandTest extends CommandTestBase {

    @Test
    void theJobsRunAndWriteTheirPictures() throws IOException {
        Result result = succeeds("demo --backend cpu --picture picture.png");
        assertThat(result.out().lines())
                .hasSize(11)
                .allMatch(line -> line.contains("on cpu") && line.contains("checked"));
        assertThat(result.out().lines().filter(line -> line.contains("a plain loop on one thread")))
                .hasSize(3);
        assertThat(ImageIO.read(folder.resolve("picture.png").toFile()).getWidth())
                .isEqualTo(2 * 640);
        for (String name : List.of("transparency", "neighbours", "particles", "volume", "spikes")) {
            assertThat(result.out()).containsPattern(name + " .*; see .*" + name + ".png");
            BufferedImage picture = ImageIO.read(folder.resolve(name + ".png").toFile());
            assertThat(IntStream.range(0, picture.getWidth())
                            .map(x -> picture.getRGB(x, picture.getHeight() / 2))
                            .distinct())
                    .hasSizeGreaterThan(2);
        }
    }

    @Test
    void devicesListsEveryDriverAndAMissingOneIsAnError() throws IOException {
        assertThat(succeeds("devices").out())
                .containsPattern("cpu +usable")
                .contains("cuda", "ptx", "opencl", "auto takes");
        Optional<Device> missing =
                Backend.devices().stream().filter(device -> !device.usable()).findFirst();
        assumeTrue(missing.isPresent(), "every backend is there");
        fails(
                1,
                "demo median --picture picture.png --backend " + missing.get().backend(),
                missing.get().description());
    }
}
