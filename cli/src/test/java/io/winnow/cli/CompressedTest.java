package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class CompressedTest extends CsvTestBase {
    @Test
    void textIsReadByItsContentAndWrittenByItsName() throws IOException {
        ByteArrayOutputStream parts = new ByteArrayOutputStream();
        parts.write(gzip("k,v\n2,a\n"));
        parts.write(gzip("1,b\n"));
        Files.write(folder.resolve("a.csv.gz"), parts.toByteArray());
        succeeds("sort a.csv.gz b.tsv.zst --by k");
        assertThat(Zstd.decompress(Files.readAllBytes(folder.resolve("b.tsv.zst")), 12))
                .asString(UTF_8)
                .isEqualTo("k\tv\n1\tb\n2\ta\n");
        Files.move(folder.resolve("b.tsv.zst"), folder.resolve("b.data"));
        succeeds("top b.data c.csv.gz --by k -k 1");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("c.csv.gz")))) {
            assertThat(in).hasContent("k,v\n1,b\n");
        }
    }

    @Test
    void aFileThatIsCutAnywhereIsRefused() throws IOException {
        String table = "k\n3\n2\n1\n";
        for (byte[] part : List.of(gzip(table), Zstd.compress(table.getBytes(UTF_8)))) {
            byte[] twice =
                    ByteBuffer.allocate(2 * part.length).put(part).put(part).array();
            for (int length = 4; length < twice.length; length += length + 1 == part.length ? 2 : 1) {
                Files.write(folder.resolve("a.csv"), Arrays.copyOf(twice, length));
                fails(1, "sort a.csv b.csv --by k", "it is truncated or damaged");
            }
        }
    }

    @Test
    void aFileThatInflatesPastTheLimitIsRefused() throws IOException {
        byte[] mebibyte = Zstd.compress("1\n".repeat(1 << 19).getBytes(UTF_8));
        try (OutputStream out = Files.newOutputStream(folder.resolve("a.csv.zst"))) {
            for (int i = 0; i < 257; i++) {
                out.write(mebibyte);
            }
        }
        fails(
                1,
                "sort a.csv.zst b.csv --by 0 --no-header",
                "it inflates past the limit of 200 times its size, or 256 MiB");
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
