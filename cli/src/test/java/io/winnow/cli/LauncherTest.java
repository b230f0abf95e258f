package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command as a shell starts it, through the launcher's own scripts: with redirections, a terminal and signals. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class LauncherTest {
    private static final String SORTED = "k\n1\n2\n";

    @TempDir
    private Path folder;

    @TempDir
    private Path bin;

    @TempDir
    private Path temporary;

    private record Ended(int status, String printed) {}

    @BeforeEach
    void install() throws IOException {
        Files.writeString(bin.resolve("winnow"), """
                #!/usr/bin/env bash
                set -euo pipefail
                for library in java tornado launch; do . "$LIBRARIES/$library.sh"; done
                SDK='' NO_SDK='this test uses the CPU'
                launch_command "$@"
                """);
        Files.setPosixFilePermissions(bin.resolve("winnow"), PosixFilePermissions.fromString("rwx------"));
        Files.writeString(folder.resolve("in.csv"), "k\n2\n1\n");
        Files.writeString(folder.resolve("old.csv"), "old\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/dev/stdout >>old.csv", "/dev/fd/3 3>>old.csv", "link >>old.csv"})
    void aDescriptorIsAppendedTo(String output) throws Exception {
        Files.createSymbolicLink(folder.resolve("link"), Path.of("/dev/fd/1"));
        Ended ended = shell("winnow sort --by k in.csv " + output);
        assertThat(folder.resolve("old.csv")).as(ended.printed).hasContent("old\n" + SORTED);
    }

    @ParameterizedTest
    @CsvSource({"/dev/stdout, 1", "/dev/stderr, 2"})
    void aStandardStreamStaysInStepWithTheShell(String name, int number) throws Exception {
        shell("{ echo before >&%d; winnow sort in.csv %s --by k; echo after >&%1$d; } %1$d>log"
                .formatted(number, name));
        assertThat(folder.resolve("log")).content().isEqualTo("before\n" + SORTED + "after\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sort in.csv - --by k >&-                | cannot write standard output
            sort in.csv /dev/stdout --by k >&-      | /dev/stdout: it is not open for writing
            sort in.csv /dev/fd/7 --by k 7<old.csv  | /dev/fd/7: it is not open for writing
            sort - old.csv --by k <&-               | cannot copy standard input
            completion >&-                          | cannot write standard output
            --help >&-                              | cannot write standard output
            """)
    void aStreamThatIsNotOpenIsAnError(String arguments, String message) throws Exception {
        Ended ended = shell("winnow " + arguments);
        assertThat(ended.printed).contains(message);
        assertThat(ended.status).isEqualTo(1);
        assertThat(folder.resolve("old.csv")).hasContent("old");
    }

    /** Without vectors the CPU backend would log a warning, and with the usual flag for them the JVM would. */
    @Test
    void theCommandHasVectorsAndPrintsNoWarning() throws Exception {
        Ended ended = shell("WINNOW_JAVA_OPTS=-Xlog:class+load:file=classes winnow demo arrays >/dev/null");
        assertThat(ended).isEqualTo(new Ended(0, ""));
        assertThat(folder.resolve("classes")).content().contains("jdk.incubator.vector.IntVector ");
    }

    @Test
    void aShortRunLoadsNeitherVectorsNorOtherFormats() throws Exception {
        Ended ended = shell("WINNOW_JAVA_OPTS=-Xlog:class+load:file=classes winnow sort in.csv old.csv --by k");
        assertThat(ended).isEqualTo(new Ended(0, ""));
        assertThat(folder.resolve("classes"))
                .content()
                .contains("CsvTable")
                .doesNotContain(
                        "jdk.incubator.vector", "org.apache.arrow.memory", "org.apache.parquet", "javax.imageio");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    sort in.csv out.csv --by k         | false
    sort large.npy out.npy             | true
    sort large.npy out.npy --backend cpu | false
    sort . -o out                      | true
    sort - out.csv                     | true
    sort in.csv - --backend=opencl     | true
    devices                            | true
    """)
    void tornadoVmIsStartedOnlyWhereAGpuMayBeUsed(String arguments, boolean started) throws Exception {
        try (RandomAccessFile large =
                new RandomAccessFile(folder.resolve("large.npy").toFile(), "rw")) {
            large.setLength(65 << 20);
        }
        Ended ended = shell("unset WINNOW_BACKEND; . \"$LIBRARIES/launch.sh\"; may_use_gpu " + arguments);
        assertThat(ended).isEqualTo(new Ended(started ? 0 : 1, ""));
    }

    @Test
    void theUsersCollectorStartsAndTheJvmsWarningsStayOutOfTheResult() throws Exception {
        // The JVM warns that this is more than the greatest size that the launcher gives the young generation.
        Ended ended = shell("WINNOW_JAVA_OPTS='-XX:+UseG1GC -XX:NewSize=100m' winnow sort in.csv - --by k >new.csv");
        assertThat(ended.printed).contains("[warning][gc");
        assertThat(folder.resolve("new.csv")).hasContent(SORTED);
    }

    @ParameterizedTest
    @EnabledOnOs(value = OS.LINUX, disabledReason = "the options of script are those of util-linux")
    @CsvSource(delimiter = '|', textBlock = """
            sort in.csv old.csv --by k            | n | old.csv | true  | false
            sort in.csv old.csv --by k >/dev/null |   | old.csv | true  | false
            sort in.csv old.csv --by k            | y | old.csv | true  | true
            sort in.csv old.csv --by k --force    | n | old.csv | false | true
            sort in.csv old.csv --by k </dev/null | n | old.csv | false | true
            sort in.csv ./in.csv --by k           | n | in.csv  | false | true
            median *.png --size 3                 | n | b.png   | true  | false
            demo median --picture b.png           | n | b.png   | true  | false
            """)
    void aTerminalIsAskedBeforeAnotherFileIsReplaced(
            String arguments, String answer, String output, boolean asked, boolean replaced) throws Exception {
        Files.writeString(folder.resolve("a.png"), "one picture");
        Files.writeString(folder.resolve("b.png"), "another");
        String before = Files.readString(folder.resolve(output));
        Ended ended =
                shell("echo %s | script -qec 'winnow %s' /dev/null".formatted(answer == null ? "" : answer, arguments));
        assertThat(ended.printed.contains(output + " exists. Replace it?"))
                .as(ended.printed)
                .isEqualTo(asked);
        assertThat(ended.status).isEqualTo(replaced ? 0 : 1);
        assertThat(folder.resolve(output)).hasContent(replaced ? SORTED : before);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aKilledLauncherLeavesNoProcessAndNoCopyOfItsInput() throws Exception {
        Process launcher = start("exec winnow sort - old.csv --by k");
        try (OutputStream in = launcher.getOutputStream()) {
            in.write("k\n2\n".getBytes(StandardCharsets.UTF_8));
            in.flush();
            ProcessTest.awaitScratchFile(launcher, temporary);
            assertThat(launcher.info().command().orElseThrow()).endsWith("/java");
            assertThat(launcher.descendants()
                            .filter(child -> child.info().command().isPresent()))
                    .isEmpty();
            assertThat(launcher.destroyForcibly().waitFor()).isEqualTo(137);
        }
        assertThat(temporary).isEmptyDirectory();
        assertThat(folder.resolve("old.csv")).hasContent("old");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).hasSize(2);
        }
    }

    private Ended shell(String line) throws IOException, InterruptedException {
        Process process = start(line);
        process.getOutputStream().close();
        String printed = process.inputReader().readAllAsString();
        return new Ended(process.waitFor(), printed);
    }

    private Process start(String line) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", line);
        builder.environment()
                .putAll(Map.of(
                        "PATH", bin + ":" + System.getenv("PATH"),
                        "LIBRARIES", Path.of("../scripts/lib").toRealPath().toString(),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "CLASS_PATH", System.getProperty("java.class.path"),
                        "TMPDIR", temporary.toString(),
                        "WINNOW_BACKEND", "cpu",
                        "WINNOW_JAVA_OPTS", "-XX:TieredStopAtLevel=1"));
        return builder.directory(folder.toFile()).redirectErrorStream(true).start();
    }
}
