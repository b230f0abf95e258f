package io.winnow.formats.image.tiff;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;

/** Lays out a TIFF directory: its entries, then the values that do not fit in them, then the directories it points to. */
public final class DirectoryWriter {
    public static final int HEADER_BYTES = Variant.PLAIN.headerBytes();

    private final Variant variant;

    DirectoryWriter(Variant variant) {
        this.variant = variant;
    }

    /** The header of a plain TIFF and one directory, followed by room for so many bytes, where the buffer is left. */
    public static ByteBuffer file(Tags tags, int room) {
        DirectoryWriter plain = new DirectoryWriter(Variant.PLAIN);
        byte[] directory = plain.bytes(tags, HEADER_BYTES, 0);
        return ByteBuffer.allocate(HEADER_BYTES + directory.length + room)
                .put(plain.header(tags.order()))
                .put(directory);
    }

    /** The start of a file whose first directory follows at once. */
    byte[] header(ByteOrder order) {
        ByteBuffer out = ByteBuffer.allocate(variant.headerBytes())
                .order(order)
                .put((order.equals(ByteOrder.BIG_ENDIAN) ? "MM" : "II").getBytes(StandardCharsets.US_ASCII))
                .putShort((short) variant.version);
        if (variant == Variant.BIG) {
            out.putShort((short) variant.wordBytes).putShort((short) 0);
        }
        put(out, variant.headerBytes(), variant.wordBytes);
        return out.array();
    }

    Tags withOffsets(Tags tags, int tag, long... offsets) {
        return tags.with(tag, Field.of(variant.offsetType(), tags.order(), offsets));
    }

    long size(Tags tags) {
        return endOfValues(tags)
                + tags.directories().values().stream().mapToLong(this::size).sum();
    }

    /** The directory as it must be at that offset of its file, with the offset of the next one. */
    byte[] bytes(Tags tags, long offset, long next) {
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(size(tags))).order(tags.order());
        Tags entries = tags;
        int free = (int) endOfValues(tags);
        for (Map.Entry<Integer, Tags> directory : tags.directories().entrySet()) {
            byte[] nested = bytes(directory.getValue(), offset + free, 0);
            out.put(free, nested);
            entries = withOffsets(entries, directory.getKey(), offset + free);
            free += nested.length;
        }

        free = endOfEntries(tags);
        put(out, entries.fields().size(), variant.countBytes);
        for (Map.Entry<Integer, Field> entry : new TreeMap<>(entries.fields()).entrySet()) {
            Field field = entry.getValue();
            ByteBuffer values = field.bytes().asByteBuffer();
            put(out, entry.getKey(), Short.BYTES);
            put(out, field.type(), Short.BYTES);
            put(out, field.count(), variant.wordBytes);
            boolean inline = values.limit() <= variant.wordBytes;
            put(out, inline ? 0 : offset + free, variant.wordBytes);
            out.put(inline ? out.position() - variant.wordBytes : free, values, 0, values.limit());
            free += (int) bytesOutsideEntry(field);
        }
        put(out, next, variant.wordBytes);
        return out.array();
    }

    private static void put(ByteBuffer out, long number, int size) {
        switch (size) {
            case Short.BYTES -> out.putShort((short) number);
            case Integer.BYTES -> out.putInt((int) number);
            default -> out.putLong(number);
        }
    }

    private int endOfEntries(Tags tags) {
        return variant.countBytes
                + variant.entryBytes()
                        * (tags.fields().size() + tags.directories().size())
                + variant.wordBytes;
    }

    private long endOfValues(Tags tags) {
        return endOfEntries(tags)
                + tags.fields().values().stream()
                        .mapToLong(this::bytesOutsideEntry)
                        .sum();
    }

    /** Values must start at even offsets. */
    private long bytesOutsideEntry(Field field) {
        long size = field.bytes().byteSize();
        return size <= variant.wordBytes ? 0 : size + size % 2;
    }
}
