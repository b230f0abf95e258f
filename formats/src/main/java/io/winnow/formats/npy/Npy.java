package io.winnow.formats.npy;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.formats.file.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.util.List;

/** A {@code .npy} file in memory. The column is in native byte order and C order, whatever the file was. */
public record Npy(NpyHeader header, Column column) implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 20;

    public static boolean is(InputFile file) throws IOException {
        return file.startsWith(NpyHeader.MAGIC) || InputFile.endsIn(file, "npy");
    }

    /** Reads an array that may have up to so many dimensions. */
    public static Npy read(InputFile path, int mostDimensions) throws IOException {
        try (FileChannel file = path.open();
                Arena arena = Arena.ofConfined()) {
            NpyHeader header = NpyHeader.read(file, path);
            if (header.dimensions().size() > mostDimensions) {
                throw new IOException("%s has %d dimensions, but must have %s"
                        .formatted(path, header.dimensions().size(), mostDimensions == 1 ? "1" : "1 or 2"));
            }
            Shape shape = header.shape();
            long needed = (long) shape.length() * header.stored().byteSize();
            long found = file.size() - file.position();
            if (found != needed) {
                throw new IOException("%s %s: its shape needs %d bytes of data, and it has %d"
                        .formatted(path, found < needed ? "is truncated" : "holds more than one array", needed, found));
            }
            MemorySegment data = file.map(FileChannel.MapMode.READ_ONLY, file.position(), needed, arena);
            Column column = Column.allocate(header.stored(), shape);
            ValueLayout element = element(header.stored());
            ValueLayout stored = element.withOrder(header.order());
            MemorySegment memory = column.memory();
            if (header.fortran() && header.dimensions().size() > 1) {
                for (long i = 0; i < shape.length(); i++) {
                    long cell = i / shape.channels();
                    long from = (i % shape.channels() * shape.columns() + cell % shape.columns()) * shape.rows()
                            + cell / shape.columns();
                    MemorySegment.copy(
                            data, stored, from * element.byteSize(), memory, element, i * element.byteSize(), 1);
                }
            } else {
                MemorySegment.copy(data, stored, 0, memory, element, 0, shape.length());
            }
            if (!header.half()) {
                return new Npy(header, column);
            }
            try (column) {
                return new Npy(header, Halves.widen(column));
            }
        }
    }

    /** Writes values in C order, with this file's byte order and the given dimensions. Those that came as float16 go as that. */
    public void writeAlike(Column values, List<Integer> dimensions, OutputStream out) throws IOException {
        boolean half = header.half() && values.type() == header.type();
        out.write(new NpyHeader(values.type(), half, header.order(), false, dimensions).bytes());
        if (half) {
            try (Column halves = Halves.narrow(values)) {
                writeElements(halves, out);
            }
        } else {
            writeElements(values, out);
        }
    }

    private void writeElements(Column values, OutputStream out) throws IOException {
        ValueLayout element = element(values.type());
        MemorySegment memory = values.memory();
        byte[] chunk = new byte[CHUNK_BYTES];
        for (long done = 0; done < memory.byteSize(); done += chunk.length) {
            int bytes = (int) Math.min(chunk.length, memory.byteSize() - done);
            MemorySegment.copy(
                    memory,
                    element,
                    done,
                    MemorySegment.ofArray(chunk),
                    element.withOrder(header.order()),
                    0,
                    bytes / element.byteSize());
            out.write(chunk, 0, bytes);
        }
    }

    private static ValueLayout element(ColumnType type) {
        return switch (type.byteSize()) {
            case Byte.BYTES -> ValueLayout.JAVA_BYTE;
            case Short.BYTES -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case Integer.BYTES -> ValueLayout.JAVA_INT_UNALIGNED;
            default -> ValueLayout.JAVA_LONG_UNALIGNED;
        };
    }

    @Override
    public void close() {
        column.close();
    }
}
