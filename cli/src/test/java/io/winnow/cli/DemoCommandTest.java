package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.winnow.Backend;
import io.winnow.Device;
import java.io.IOException;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class DemoCommandTest extends CommandTestBase {

    @Test
    void theJobsRunAndTheMedianWritesItsPicture() throws IOException {
        Result result = succeeds("demo --backend cpu --picture picture.png");
        assertThat(result.out().lines())
                .hasSize(6)
                .allMatch(line -> line.contains("on cpu") && line.contains("checked"));
        assertThat(ImageIO.read(folder.resolve("picture.png").toFile()).getWidth())
                .isEqualTo(2 * 640);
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
