package io.winnow.formats.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/**
 * Where a result goes. A regular file appears whole or not at all, and a link leads to its target. Anything else is a stream,
 * which is only added to: {@code -} for standard output, a descriptor such as {@code /dev/fd/3}, a pipe or a device. What goes to a name such as {@code a.csv.gz} is compressed.
 */
public final class OutputFile {
    /** As many links as Linux follows before it takes them for a loop. */
    private static final int MOST_LINKS = 40;

    private enum Kind {
        STANDARD_OUTPUT,
        STANDARD_ERROR,
        STREAM,
        FILE
    }

    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final String name;
    private final Path place;
    private final Kind kind;
    private final Optional<Compressed> compression;

    /** Refuses a place that cannot be written, before any work is spent on it. */
    public OutputFile(Path given) throws IOException {
        boolean dash = given.toString().equals("-");
        name = dash ? "standard output" : given.toString();
        compression = Compressed.named(given);
        place = dash ? given : followLinks(given);
        kind = dash ? Kind.STANDARD_OUTPUT : isDescriptor(place) ? kindOfDescriptor() : kindOfFile();
    }

    /** Unlike {@link Path#toRealPath}, this reaches a target that does not exist yet, and stops at a descriptor. */
    private static Path followLinks(Path given) throws IOException {
        if (Files.isDirectory(given)) {
            throw new IOException(given + " is a folder, not a file");
        }
        Path place = given.toAbsolutePath();
        for (int links = 0; links <= MOST_LINKS; links++) {
            place = folderOf(place).toRealPath().resolve(place.getFileName());
            if (isDescriptor(place) || !Files.isSymbolicLink(place)) {
                return place;
            }
            place = place.resolveSibling(Files.readSymbolicLink(place));
        }
        throw new IOException("cannot write " + given + ": its links form a loop");
    }

    static Path folderOf(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    private static boolean isDescriptor(Path place) {
        return place.toString().matches("(/dev|/proc/\\d+(/task/\\d+)?)/fd/\\d+");
    }

    private Kind kindOfDescriptor() throws IOException {
        // The entry's permissions show how it was opened. A number that the caller left closed may be one of the JVM's
        // own files, which it opened only to read.
        if (!Files.exists(place, NOFOLLOW_LINKS)
                || !Files.getPosixFilePermissions(place, NOFOLLOW_LINKS).contains(OWNER_WRITE)) {
            throw new IOException("cannot write " + name + ": it is not open for writing");
        }
        Path own = Path.of("/dev/fd").toRealPath();
        return place.equals(own.resolve("1"))
                ? Kind.STANDARD_OUTPUT
                : place.equals(own.resolve("2")) ? Kind.STANDARD_ERROR : Kind.STREAM;
    }

    private Kind kindOfFile() throws IOException {
        boolean exists = Files.exists(place);
        if (!Files.isDirectory(folderOf(place))) {
            throw new IOException("cannot write " + name + ": " + folderOf(place) + " is not a folder");
        } else if (!Files.isWritable(exists ? place : folderOf(place))) {
            throw new AccessDeniedException(name);
        }
        return exists && !Files.isRegularFile(place) ? Kind.STREAM : Kind.FILE;
    }

    /** Whether it is standard output, under any of its names. */
    public boolean isStandard() {
        return kind == Kind.STANDARD_OUTPUT;
    }

    public boolean isStream() {
        return kind != Kind.FILE;
    }

    /** Whether writing it would replace an existing file that is none of these inputs. */
    public boolean replacesOtherThan(Path... inputs) throws IOException {
        if (isStream() || !Files.exists(place)) {
            return false;
        }
        for (Path input : inputs) {
            if (Files.exists(input) && Files.isSameFile(input, place)) {
                return false;
            }
        }
        return true;
    }

    public void write(Content content) throws IOException {
        try {
            switch (kind) {
                case STANDARD_OUTPUT -> writeAndClose(keptOpen(FileDescriptor.out), content);
                case STANDARD_ERROR -> writeAndClose(keptOpen(FileDescriptor.err), content);
                case STREAM -> writeAndClose(Files.newOutputStream(place, APPEND), content);
                case FILE -> {
                    try (Draft draft = new Draft(place)) {
                        writeAndClose(draft.open(), content);
                        draft.publish();
                    }
                }
            }
        } catch (AccessDeniedException e) {
            throw new IOException("cannot write " + name + ": permission denied", e);
        } catch (IOException e) {
            // A broken pipe means that a reader such as head has all that it wants.
            if (!isStandard() || !"Broken pipe".equals(e.getMessage())) {
                throw new IOException("cannot write " + name + ": " + e.getMessage(), e);
            }
        }
    }

    private void writeAndClose(OutputStream stream, Content content) throws IOException {
        try (stream;
                OutputStream out = new BufferedOutputStream(
                        compression.isEmpty() ? stream : compression.get().writing(stream))) {
            content.writeTo(out);
        }
    }

    /** If the caller closed a standard descriptor, the JVM has reused its number for a file that it cannot run without. */
    private static OutputStream keptOpen(FileDescriptor descriptor) {
        return new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
    }

    @Override
    public String toString() {
        return name;
    }
}
