package io.winnow.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** A file that appears whole or not at all: it is written beside its place, and then moved there. {@code -} is standard output. */
final class OutputFile {
    private final Path path;

    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Refuses a place that cannot be written, before any work is spent on it. */
    OutputFile(Path path) throws IOException {
        this.path = !path.toString().equals("-") && Files.isRegularFile(path) ? path.toRealPath() : path;
        if (isStandard()) {
            return;
        }
        Path folder = this.path.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(path)) {
            throw new IOException(path + " is a folder, not a file");
        } else if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(folder.toString());
        } else if (Files.exists(path) && !Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
    }

    boolean isStandard() {
        return path.toString().equals("-");
    }

    void write(Content content) throws IOException {
        try {
            if (isStandard()) {
                try (OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))) {
                    content.writeTo(out);
                }
            } else if (Files.exists(path) && !Files.isRegularFile(path)) {
                // A pipe or a device, which must not be replaced.
                writeTo(path, content);
            } else {
                replace(content);
            }
        } catch (AccessDeniedException e) {
            throw new IOException("cannot write " + path + ": permission denied", e);
        } catch (IOException e) {
            // A reader such as head has all that it wants.
            if (!isStandard() || !"Broken pipe".equals(e.getMessage())) {
                throw new IOException(
                        "cannot write " + (isStandard() ? "standard output" : path) + ": " + e.getMessage(), e);
            }
        }
    }

    private void replace(Content content) throws IOException {
        Path part = Files.createFile(path.resolveSibling(".winnow-" + UUID.randomUUID() + ".part"));
        part.toFile().deleteOnExit();
        try {
            if (Files.exists(path)
                    && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(part, Files.getPosixFilePermissions(path));
            }
            writeTo(part, content);
            Files.move(part, path, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(part);
        }
    }

    private static void writeTo(Path file, Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            content.writeTo(out);
        }
    }
}
