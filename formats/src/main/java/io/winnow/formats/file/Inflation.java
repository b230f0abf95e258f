package io.winnow.formats.file;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** The content of a compressed file, up to a limit. Its faults are unchecked, so that whoever copies it can tell them from those of the copy. */
final class Inflation extends InputStream {
    /** A file may inflate to so many times its size, or to the least limit if that is more, so that a small one cannot fill the disk. */
    private static final long MOST_TIMES = 200;

    private static final long LEAST_LIMIT = 256 << 20;

    private final Compressed kind;
    private final String name;
    private final long limit;
    private final InputStream packed;
    private @Nullable InputStream content;
    private long count;

    Inflation(Path file, Compressed kind, String name) throws IOException {
        this.kind = kind;
        this.name = name;
        limit = Math.max(LEAST_LIMIT, MOST_TIMES * Files.size(file));
        packed = withLastByteApart(file);
    }

    /** zstd-jni takes a file as whole if any frame ended in the last bytes that it read, though the next frame be cut short. */
    private static InputStream withLastByteApart(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long last = channel.size() - 1;
            InputStream end = new ByteArrayInputStream(InputFile.read(channel, last, 1));
            return new SequenceInputStream(
                    BoundedInputStream.builder().setPath(file).setMaxCount(last).get(), end);
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int at, int most) {
        int read;
        try {
            content = content == null ? kind.reading(packed) : content;
            read = content.read(into, at, most);
        } catch (IOException e) {
            throw refusal("it is truncated or damaged (%s)"
                    .formatted(Objects.requireNonNullElse(e.getMessage(), "it ends early")));
        }
        count += Math.max(read, 0);
        if (count > limit) {
            throw refusal(
                    "it inflates past the limit of %d times its size, or %d MiB if that is more; if you trust it, unpack it first"
                            .formatted(MOST_TIMES, LEAST_LIMIT >> 20));
        }
        return read;
    }

    private UncheckedIOException refusal(String reason) {
        return new UncheckedIOException(new IOException("cannot read %s as %s: %s".formatted(name, kind, reason)));
    }

    @Override
    public void close() throws IOException {
        Objects.requireNonNullElse(content, packed).close();
    }
}
