package io.winnow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The Vector API may be there on a processor that has no vector instructions for it. */
class NoVectorsTest {
    @Test
    void aMedianIsRightWhereAVectorWouldHoldOneDouble() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-XX:MaxVectorSize=8",
                        "-Dwinnow.internal.vectorsAtOnce=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        NoVectorsTest.class.getName())
                .redirectErrorStream(true)
                .start();
        assertThat(process.inputReader().readAllAsString()).contains("the median is 2.0");
        assertThat(process.waitFor()).isZero();
    }

    public static void main(String[] args) {
        Column median = Winnow.compute(Column.of(new double[] {1, 3}), Node::median, Backend.CPU);
        System.out.println("the median is " + median.getDouble(0));
    }
}
