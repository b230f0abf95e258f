package io.winnow.formats.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An input that can be read at any position. Standard input, a pipe or a compressed file is first copied to a temporary file. */
public final class InputFile implements Closeable {

    private final String name;
    private final Path path;
    private final @Nullable ScratchFile copy;

    public InputFile(Path given) throws IOException {
        this(given, given.toString().equals("-") ? "standard input" : given.toString());
    }

    /** A file that messages call by another name. */
    public InputFile(Path given, String name) throws IOException {
        this.name = name;
        ScratchFile piped = copyIfPipe(given, name);
        Path stored = piped == null ? given : piped.path();
        Optional<Compressed> kind = Compressed.ofContent(stored);
        if (kind.isEmpty()) {
            copy = piped;
        } else {
            try (piped) {
                copy = inflated(stored, kind.get(), name);
            }
        }
        path = copy == null ? given : copy.path();
    }

    private static @Nullable ScratchFile copyIfPipe(Path given, String name) throws IOException {
        if (given.toString().equals("-")) {
            return copyOf(System.in, name);
        } else if (Files.isDirectory(given)) {
            throw new IOException(given + " is a folder, not a file");
        } else if (Files.isRegularFile(given)) {
            return null;
        }
        try (InputStream pipe = Files.newInputStream(given)) {
            return copyOf(pipe, name);
        }
    }

    private static ScratchFile inflated(Path stored, Compressed kind, String name) throws IOException {
        try (InputStream in = new Inflation(stored, kind, name)) {
            return copyOf(in, name);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private static ScratchFile copyOf(InputStream in, String name) throws IOException {
        ScratchFile copy = new ScratchFile();
        try (OutputStream out = Files.newOutputStream(copy.path())) {
            in.transferTo(out);
            return copy;
        } catch (RuntimeException e) {
            copy.close();
            throw e;
        } catch (IOException e) {
            copy.close();
            throw new IOException("cannot copy " + name + " to a temporary file in TMPDIR: " + e.getMessage(), e);
        }
    }

    public Path path() {
        return path;
    }

    public FileChannel open() throws IOException {
        return FileChannel.open(path);
    }

    /** The whole file, which is mapped for as long as it can be reached. */
    public MemorySegment map() throws IOException {
        try (FileChannel file = open()) {
            return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), Arena.ofAuto());
        }
    }

    /** Whether it starts with these characters of Latin-1. */
    public boolean startsWith(String magic) throws IOException {
        try (FileChannel file = open()) {
            return new String(read(file, 0, magic.length()), StandardCharsets.ISO_8859_1).equals(magic);
        }
    }

    /** Up to {@code count} bytes from a position: fewer only at the end of the file. */
    public static byte[] read(FileChannel file, long position, int count) throws IOException {
        return Channels.newInputStream(file.position(position)).readNBytes(count);
    }

    /** Whether a file's name ends in a dot and one of some endings, such as {@code csv|tsv}, apart from that of its compression. */
    public static boolean endsIn(Object file, String endings) {
        return file.toString().matches("(?is).*\\.(" + endings + ")" + Compressed.ENDING);
    }

    @Override
    public void close() throws IOException {
        if (copy != null) {
            copy.close();
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
