package io.winnow.cli;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.Writer;
import java.lang.foreign.MemorySegment;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A text file as bytes in which ASCII stands for itself, so that its lines can be moved without being decoded. UTF-8 and
 * windows-1252 are used as they are. Any other encoding is turned into UTF-8, and back on the way out.
 */
final class TextFile {
    private static final Charset WINDOWS = Charset.forName("windows-1252");
    private static final int BLOCK = 1 << 16;

    private final Charset encoding;
    private final Charset held;
    private final MemorySegment bytes;
    private final long start;

    TextFile(InputFile file, @Nullable Charset given) throws IOException {
        MemorySegment stored = file.map();
        // Java's UTF-16 would write either byte order back as big-endian.
        encoding = given == null || given.equals(StandardCharsets.UTF_16) ? guess(stored) : given;
        held = encoding.equals(WINDOWS) ? WINDOWS : UTF_8;
        try {
            bytes = encoding.equals(held) ? stored : toUtf8(stored);
        } catch (CharacterCodingException e) {
            throw new IOException(file + " is not text in " + encoding + ": give its --encoding", e);
        }
        start = at(bytes, 0) == 0xEF && at(bytes, 1) == 0xBB && at(bytes, 2) == 0xBF ? 3 : 0;
    }

    private static Charset guess(MemorySegment stored) throws IOException {
        int first = at(stored, 0);
        int second = at(stored, 1);
        if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0)) {
            return at(stored, 2) == 0 && at(stored, 3) == 0 ? Charset.forName("UTF-32LE") : UTF_16LE;
        } else if (first == 0 || (first == 0xFE && second == 0xFF)) {
            return second == 0 ? Charset.forName("UTF-32BE") : UTF_16BE;
        }
        try (Reader strict = new InputStreamReader(stream(stored), UTF_8.newDecoder())) {
            strict.transferTo(Writer.nullWriter());
            return UTF_8;
        } catch (CharacterCodingException _) {
            return WINDOWS;
        }
    }

    private MemorySegment toUtf8(MemorySegment stored) throws IOException {
        Path copy = Files.createTempFile("winnow-", null);
        copy.toFile().deleteOnExit();
        try (Reader in = new InputStreamReader(stream(stored), encoding.newDecoder());
                Writer out = Files.newBufferedWriter(copy)) {
            in.transferTo(out);
        }
        try (InputFile converted = new InputFile(copy)) {
            return converted.map();
        }
    }

    /** The byte at a position, or -1 past the end. */
    private static int at(MemorySegment bytes, long position) {
        return position < bytes.byteSize() ? Byte.toUnsignedInt(bytes.get(JAVA_BYTE, position)) : -1;
    }

    /** Where the first line starts, after any byte-order mark. */
    long start() {
        return start;
    }

    long size() {
        return bytes.byteSize();
    }

    /** The bytes of the lines, as characters of Latin-1, and then some more. */
    Reader reader(String trailer) {
        return new InputStreamReader(
                new SequenceInputStream(
                        stream(bytes.asSlice(start)), new ByteArrayInputStream(trailer.getBytes(UTF_8))),
                StandardCharsets.ISO_8859_1);
    }

    boolean isUtf8() {
        return held.equals(UTF_8);
    }

    /** The text that some of the {@link #reader}'s characters stand for. */
    String decode(String read) {
        return new String(read.getBytes(StandardCharsets.ISO_8859_1), held);
    }

    /** Where the next line starts. A line ends in LF, CR or both. */
    long nextLine(long position) {
        for (long i = position; i < size(); i++) {
            byte b = bytes.get(JAVA_BYTE, i);
            if (b == '\n' || b == '\r') {
                return i + (b == '\r' && at(bytes, i + 1) == '\n' ? 2 : 1);
            }
        }
        return size();
    }

    /** How many lines start before a position. */
    long linesBefore(long position) {
        long lines = 0;
        for (long i = start; i < position; i = nextLine(i)) {
            lines++;
        }
        return lines;
    }

    /** The line end just before a position, or nothing. */
    String lineEndBefore(long position) {
        int last = position > 0 ? at(bytes, position - 1) : -1;
        return last == '\r'
                ? "\r"
                : last != '\n' ? "" : position > 1 && at(bytes, position - 2) == '\r' ? "\r\n" : "\n";
    }

    Output output(OutputStream out) {
        return new Output(out);
    }

    /** Writes parts of this file, and other text, in its encoding. */
    final class Output implements Closeable {
        private final OutputStream out;
        private byte[] pending = new byte[BLOCK];
        private int size;

        private Output(OutputStream out) {
            this.out = out;
        }

        void copy(long from, int length) throws IOException {
            add(bytes, from, length);
        }

        void write(String text) throws IOException {
            byte[] encoded = text.getBytes(held);
            add(MemorySegment.ofArray(encoded), 0, encoded.length);
        }

        /** No part is ever split, so no character is. */
        private void add(MemorySegment source, long from, int length) throws IOException {
            if (length > pending.length - size) {
                flush();
                pending = length > pending.length ? new byte[length] : pending;
            }
            MemorySegment.copy(source, JAVA_BYTE, from, pending, size, length);
            size += length;
        }

        private void flush() throws IOException {
            if (encoding.equals(held)) {
                out.write(pending, 0, size);
            } else {
                out.write(new String(pending, 0, size, held).getBytes(encoding));
            }
            size = 0;
        }

        /** Leaves the stream open. */
        @Override
        public void close() throws IOException {
            flush();
        }
    }

    private static InputStream stream(MemorySegment memory) {
        return new InputStream() {
            private long position;

            @Override
            public int read() {
                return at(memory, position++);
            }

            @Override
            public int read(byte[] into, int at, int most) {
                int count = (int) Math.min(most, memory.byteSize() - position);
                if (count <= 0) {
                    return most == 0 ? 0 : -1;
                }
                MemorySegment.copy(memory, JAVA_BYTE, position, into, at, count);
                position += count;
                return count;
            }
        };
    }
}
