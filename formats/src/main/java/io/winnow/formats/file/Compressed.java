package io.winnow.formats.file;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** The ways in which a whole file may be compressed. */
public enum Compressed {
    GZIP("gzip", "gz", "(?s)\u001F\u008B.*"),
    /** The parallel compressor, pzstd, starts with a frame that is to be skipped. */
    ZSTANDARD("Zstandard", "zstd?", "(?s)(\\(\u00B5/\u00FD|[P-_]\\*M\u0018).*");

    /** A pattern for what may follow a format's own ending in a name. */
    static final String ENDING = "(\\.gz|\\.zstd?)?";

    private static final int BUFFER_BYTES = 1 << 16;

    private final String label;
    private final String ending;
    private final String start;

    Compressed(String label, String ending, String start) {
        this.label = label;
        this.ending = ending;
        this.start = start;
    }

    static Optional<Compressed> named(Path file) {
        return Stream.of(values())
                .filter(kind -> file.toString().matches("(?is).*\\." + kind.ending))
                .findFirst();
    }

    static Optional<Compressed> ofContent(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String first = new String(in.readNBytes(Integer.BYTES), StandardCharsets.ISO_8859_1);
            return Stream.of(values()).filter(kind -> first.matches(kind.start)).findFirst();
        }
    }

    /** It reads on through parts that were joined with {@code cat}. The JDK's gzip would drop a damaged later part without a word. */
    public InputStream reading(InputStream in) throws IOException {

        return this == GZIP
                ? GzipCompressorInputStream.builder()
                        .setInputStream(new BufferedInputStream(in, BUFFER_BYTES))
                        .setDecompressConcatenated(true)
                        .get()
                : new ZstdInputStream(in);
    }

    public OutputStream writing(OutputStream out) throws IOException {
        return this == GZIP ? new GZIPOutputStream(out, BUFFER_BYTES) : new ZstdOutputStream(out).setChecksum(true);
    }

    @Override
    public String toString() {
        return label;
    }
}
