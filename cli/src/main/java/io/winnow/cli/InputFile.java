package io.winnow.cli;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** What every reader checks first. */
final class InputFile {
    private InputFile() {}

    static FileChannel open(Path path) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new IOException(
                    path + (Files.isDirectory(path) ? " is a folder, not a file" : " is not a regular file"));
        }
        return FileChannel.open(path);
    }

    /** Up to {@code count} bytes from a position: fewer only at the end of the file. */
    static byte[] read(FileChannel file, long position, int count) throws IOException {
        return Channels.newInputStream(file.position(position)).readNBytes(count);
    }
}
