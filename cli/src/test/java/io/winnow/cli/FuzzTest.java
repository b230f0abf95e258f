package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded damage to small files ends in a result, or in one line that names the file. */
class FuzzTest extends CommandTestBase {
    @Test
    void npy() throws IOException {
        fuzz(
                "a.npy",
                npyBytes("<i2", true, "2, 3", 5, 3, 9, 1, 7, 2),
                "(),' 0123456789<>|TFLiufb\0\u00FF",
                "sort a.npy b.npy",
                600);
    }

    @Test
    void csv() throws IOException {
        fuzz(
                "a.csv",
                "v,w\n1.5,01/02/2020\n\"2\",13/02/2020 10:30\n-3e2,\n".getBytes(StandardCharsets.US_ASCII),
                "\",;\n\r\t.-/: 019e\0\u00E9",
                "top a.csv b.csv --by v,w -k 2",
                300);
    }

    private void fuzz(String name, byte[] sound, String likely, String command, int turns) throws IOException {
        Random random = new Random(20261226);
        int refused = 0;
        for (int turn = 0; turn < turns; turn++) {
            byte[] bytes =
                    Arrays.copyOf(sound, random.nextInt(8) == 0 ? 1 + random.nextInt(sound.length + 9) : sound.length);
            for (int change = random.nextInt(3); change >= 0; change--) {
                bytes[random.nextInt(Math.min(bytes.length, 80))] = (byte)
                        (random.nextInt(4) == 0 ? random.nextInt() : likely.charAt(random.nextInt(likely.length())));
            }
            Files.write(folder.resolve(name), bytes);
            Result result = run(command);
            if (result.status() != 0) {
                assertThat(result.err().lines().filter(line -> !line.contains("taken as text")))
                        .as("turn %d", turn)
                        .singleElement()
                        .asString()
                        .startsWith("winnow: " + folder.resolve(name));
                refused++;
            }
        }
        assertThat(refused).isBetween(turns / 10, turns - 10);
    }
}
