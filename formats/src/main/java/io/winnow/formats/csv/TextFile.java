package io.winnow.formats.csv;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.glaforge.i18n.io.CharsetToolkit;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.file.ScratchFile;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A text file as bytes in which ASCII stands for itself, so that its lines can be found and moved without being decoded.
 * A file in an encoding such as UTF-16 is first turned into UTF-8.
 */
final class TextFile {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final Set<Charset> USED_AS_THEY_ARE = Set.of(US_ASCII, UTF_8, WINDOWS_1252);
    static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int SAMPLE = 1 << 20;
    private static final int BLOCK = 1 << 13;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final Charset encoding;
    private final Charset held;
    private final MemorySegment bytes;
    private final long start;

    TextFile(InputFile file, @Nullable Charset given) throws IOException {
        MemorySegment stored = file.map();
        // Java's UTF-16 would write either byte order back as big-endian.
        encoding = given == null || given.equals(UTF_16)
                ? new CharsetToolkit(sample(stored), WINDOWS_1252).guessEncoding()
                : given;
        held = USED_AS_THEY_ARE.contains(encoding) ? encoding : UTF_8;
        bytes = encoding.equals(held) ? stored : toUtf8(file);
        start = at(0) == 0xEF && at(1) == 0xBB && at(2) == 0xBF ? 3 : 0;
    }

    /** Some bytes from where the file stops being ASCII, padded with zeros since the library ignores the last few. */
    private static byte[] sample(MemorySegment stored) {
        long from = 0;
        while (from + Long.BYTES <= stored.byteSize() && (stored.get(JAVA_LONG_UNALIGNED, from) & HIGH_BITS) == 0) {
            from += Long.BYTES;
        }
        byte[] sample = new byte[SAMPLE];
        MemorySegment.copy(stored, JAVA_BYTE, from, sample, 0, (int) Math.min(SAMPLE, stored.byteSize() - from));
        return sample;
    }

    private MemorySegment toUtf8(InputFile file) throws IOException {
        try (ScratchFile copy = new ScratchFile()) {
            try (Reader in = new InputStreamReader(Files.newInputStream(file.path()), encoding.newDecoder());
                    Writer out = Files.newBufferedWriter(copy.path())) {
                in.transferTo(out);
            }
            try (InputFile converted = new InputFile(copy.path())) {
                return converted.map();
            }
        } catch (CharacterCodingException e) {
            throw new IOException(file + " is not text in " + encoding + ": give its --encoding", e);
        }
    }

    Charset encoding() {
        return encoding;
    }

    boolean isAscii() {
        return encoding.equals(held) && LongStream.range(0, size()).allMatch(i -> bytes.get(JAVA_BYTE, i) >= 0);
    }

    /** The byte at a position, or -1 past the end. */
    int at(long position) {
        return position < size() ? Byte.toUnsignedInt(bytes.get(JAVA_BYTE, position)) : -1;
    }

    /** Where the first line starts, after any byte-order mark. */
    long start() {
        return start;
    }

    long size() {
        return bytes.byteSize();
    }

    void copy(long from, int length, byte[] into, int at) {
        MemorySegment.copy(bytes, JAVA_BYTE, from, into, at, length);
    }

    /** A range of the bytes, one to a character, and then so many carriage returns. */
    Reader reader(long from, long to, int returns) {
        return new Reader() {
            private final byte[] block = new byte[(int) Math.min(to - from, BLOCK)];
            private long position = from;
            private int returnsLeft = returns;

            @Override
            public int read(char[] into, int at, int most) {
                if (position == to && most > 0) {
                    into[at] = '\r';
                    return returnsLeft-- > 0 ? 1 : -1;
                }
                int count = (int) Math.min(Math.min(most, block.length), to - position);
                copy(position, count, block, 0);
                position += count;
                for (int i = 0; i < count; i++) {
                    into[at + i] = (char) Byte.toUnsignedInt(block[i]);
                }
                return count;
            }

            @Override
            public void close() {}
        };
    }

    /** The text of a range of the bytes. */
    String read(long from, long to) {
        return new String(bytes.asSlice(from, to - from).toArray(JAVA_BYTE), held);
    }

    /** Text in the form in which the file is held. */
    byte[] encode(String text) {
        return text.getBytes(held);
    }

    /** The text that some of the {@link #reader}'s characters stand for. */
    String decode(String read) {
        return new String(read.getBytes(ISO_8859_1), held);
    }

    /** As {@link #decode}, for keys: if bytes with no meaning became U+FFFD, different keys would tie. */
    String decodeStrictly(String read) throws CharacterCodingException {
        return held.newDecoder()
                .decode(ByteBuffer.wrap(read.getBytes(ISO_8859_1)))
                .toString();
    }

    /** Where the next line starts. A line ends in LF, CR or both. */
    long nextLine(long position) {
        for (long i = position; i < size(); i++) {
            byte b = bytes.get(JAVA_BYTE, i);
            if (b == '\n' || b == '\r') {
                return i + (b == '\r' && at(i + 1) == '\n' ? 2 : 1);
            }
        }
        return size();
    }

    /** Where a line starts, by its number from 1. */
    long startOfLine(long number) {
        long position = start;
        for (long line = 1; line < number; line++) {
            position = nextLine(position);
        }
        return position;
    }

    /** The text of the line that starts at a position, with its line end. */
    String lineAt(long position) {
        return read(position, nextLine(position));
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
        int last = position > 0 ? at(position - 1) : -1;
        return last == '\r' ? "\r" : last != '\n' ? "" : position > 1 && at(position - 2) == '\r' ? "\r\n" : "\n";
    }

    /** Starts an output in this file's encoding, with its byte-order mark if it has one. The caller flushes it. */
    Writer writer(OutputStream out) throws IOException {
        Writer writer = new OutputStreamWriter(out, encoding);
        writer.write(start > 0 ? BYTE_ORDER_MARK : "");
        writer.flush();
        return writer;
    }

    /** Takes whole lines in the form in which the file is held. */
    interface Sink {
        void write(byte[] lines, int length) throws IOException;
    }

    /** A sink that passes the lines on as text, and refuses bytes that are none. */
    Sink decodingTo(Writer out, InputFile file) {
        return (lines, length) -> {
            try {
                out.append(held.newDecoder().decode(ByteBuffer.wrap(lines, 0, length)));
            } catch (CharacterCodingException e) {
                throw new IOException(file + " is not text in " + encoding + ": give its --encoding", e);
            }
        };
    }

    /** As {@link #writer}, for lines that are copied. Each block is flushed. */
    Sink sink(OutputStream out) throws IOException {
        Writer writer = writer(out);
        if (encoding.equals(held)) {
            return (lines, length) -> out.write(lines, 0, length);
        }
        return (lines, length) ->
                writer.append(new String(lines, 0, length, held)).flush();
    }
}
