package io.winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in this JVM, on files in a folder of the test's own. */
abstract class CommandTestBase {
    @TempDir
    Path folder;

    record Result(int status, String out, String err) {}

    /** Words with a dot and a letter after it are files in the folder. */
    Result run(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(line.split(" "))
                .map(word -> word.matches(".*\\.[a-z]+") ? folder.resolve(word).toString() : word)
                .toArray(String[]::new);
        int status = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(words);
        return new Result(status, out.toString(), err.toString());
    }

    Result succeeds(String line) {
        Result result = run(line);
        assertThat(result.status).as(result.err).isZero();
        return result;
    }

    /** It must fail with one line that holds the message, and leave the folder as it was. */
    void fails(int status, String line, String message) throws IOException {
        Map<Path, ByteBuffer> before = contents();
        Result result = run(line);
        assertThat(result.err).contains(message).hasLineCount(1);
        assertThat(result.status).isEqualTo(status);
        assertThat(contents()).isEqualTo(before);
    }

    /** Writes a file as NumPy would, with int16 data in the byte order that {@code descr} starts with. */
    void npy(String name, String descr, boolean fortran, String shape, int... shorts) throws IOException {
        Files.write(folder.resolve(name), npyBytes(descr, fortran, shape, shorts));
    }

    static byte[] npyBytes(String descr, boolean fortran, String shape, int... shorts) {
        String header = "%-117s\n"
                .formatted("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }"
                        .formatted(descr, fortran ? "True" : "False", shape));
        ByteBuffer bytes = ByteBuffer.allocate(128 + 2 * shorts.length)
                .put(("\u0093NUMPY\1\0v\0" + header).getBytes(StandardCharsets.ISO_8859_1))
                .order(descr.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        IntStream.of(shorts).forEach(value -> bytes.putShort((short) value));
        return bytes.array();
    }

    /** A file that another program wrote, as {@code files/make.py} shows. */
    static byte[] sample(String name) throws IOException {
        try (InputStream in = CommandTestBase.class.getResourceAsStream("/files/" + name)) {
            return in.readAllBytes();
        }
    }

    private Map<Path, ByteBuffer> contents() throws IOException {
        Map<Path, ByteBuffer> contents = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return contents;
    }
}
