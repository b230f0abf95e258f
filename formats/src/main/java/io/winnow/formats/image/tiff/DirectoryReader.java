package io.winnow.formats.image.tiff;

import io.winnow.formats.image.DamagedException;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.imageio.plugins.tiff.TIFFTag;

/**
 * Reads the directories of a TIFF file or an EXIF block. ImageIO's reader is of no use for this: it replaces text that
 * is not ASCII, such as the µ of a microscope's unit, and allocates whatever a tag claims.
 */
public final class DirectoryReader {
    private static final Set<Integer> POINTERS = Set.of(Tag.EXIF, Tag.GPS, Tag.INTEROPERABILITY);
    private static final int DEEPEST_NESTING = 2;

    /** Greater offsets and counts are cut down to this, so that sums and products of them cannot overflow. */
    private static final long PAST_ANY_FILE = 1L << 52;

    private final MemorySegment file;
    private final ByteOrder order;
    private final Variant variant;

    /** Directories that overlap could list far more entries than the file has bytes. */
    private long entriesLeft;

    /** @param next the offset of the following directory, or 0 */
    record Directory(Tags tags, long next) {}

    public DirectoryReader(MemorySegment file) {
        this.file = file;
        order = file.asSlice(0, 1).asByteBuffer().get() == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        variant = unsigned(2, Short.BYTES) == Variant.BIG.version ? Variant.BIG : Variant.PLAIN;
        entriesLeft = file.byteSize() / 2;
    }

    public long firstOffset() {
        return word(variant.wordBytes);
    }

    /** The directory of a page, all of whose values must be there. */
    Directory page(long offset) throws IOException {
        if (linkOf(offset).isEmpty()) {
            throw new EOFException();
        }
        return new Directory(read(offset, true, 0), word(endOfEntries(offset)));
    }

    /** The last bytes of a directory, which lead to the next one. It is empty if the file ends before them. */
    public Optional<MemorySegment> linkOf(long offset) {
        long end = endOfEntries(offset);
        return holds(end, variant.wordBytes) ? Optional.of(file.asSlice(end, variant.wordBytes)) : Optional.empty();
    }

    private long endOfEntries(long offset) {
        return offset + variant.countBytes + variant.entryBytes() * entries(offset);
    }

    private long entries(long offset) {
        return holds(offset, variant.countBytes) ? unsigned(offset, variant.countBytes) : 0;
    }

    /** As much of a directory of metadata as is there. Editors often break EXIF, and viewers show such pictures. */
    public Tags metadata(long offset) throws IOException {
        return read(offset, false, 0);
    }

    private Tags read(long offset, boolean strict, int depth) throws IOException {
        Map<Integer, Field> fields = new TreeMap<>();
        Map<Integer, Tags> directories = new TreeMap<>();
        long end = endOfEntries(offset);
        for (long place = offset + variant.countBytes;
                place < end && holds(place, variant.entryBytes());
                place += variant.entryBytes()) {
            if (--entriesLeft < 0) {
                throw new DamagedException("its directories overlap");
            }
            int tag = (int) unsigned(place, Short.BYTES);
            int type = (int) unsigned(place + Short.BYTES, Short.BYTES);
            if (Field.sizeOf(type) == 0) {
                // The specification lets a reader skip such a tag, but the tags of its baseline say how to read the
                // rest.
                if (strict && tag <= Tag.REFERENCE_BLACK_WHITE) {
                    throw new DamagedException("its tag " + tag + " has no known type");
                }
                continue;
            }
            long slot = place + variant.entryBytes() - variant.wordBytes;
            long size = word(slot - variant.wordBytes) * Field.sizeOf(type);
            long start = size <= variant.wordBytes ? slot : word(slot);
            if (POINTERS.contains(tag)
                    || ((type == TIFFTag.TIFF_IFD_POINTER || type == Field.IFD8) && tag != Tag.SUB_IFDS)) {
                long value = Field.sizeOf(type) == Integer.BYTES ? unsigned(slot, Integer.BYTES) : word(slot);
                Tags nested = depth < DEEPEST_NESTING && value > 0 ? read(value, false, depth + 1) : Tags.NONE;
                if (!nested.isEmpty()) {
                    directories.put(tag, nested);
                }
            } else if (holds(start, size) && size <= Integer.MAX_VALUE) {
                Field field = new Field(type, file.asSlice(start, size));
                Field earlier = fields.putIfAbsent(tag, field);
                // A second description is common, but a second size or layout leaves the samples in doubt.
                if (strict
                        && earlier != null
                        && type != TIFFTag.TIFF_ASCII
                        && tag <= Tag.SAMPLE_FORMAT
                        && earlier.bytes().mismatch(field.bytes()) >= 0) {
                    throw new DamagedException("it gives its tag " + tag + " two values");
                }
            } else if (strict) {
                throw new DamagedException("its tag " + tag + " claims values beyond the end of the file");
            }
        }
        return new Tags(order, fields, directories);
    }

    private boolean holds(long offset, long size) {
        return offset + size <= file.byteSize();
    }

    private long word(long offset) {
        return unsigned(offset, variant.wordBytes);
    }

    private long unsigned(long offset, int size) {
        ByteBuffer bytes = file.asSlice(offset, size).asByteBuffer().order(order);
        return switch (size) {
            case Short.BYTES -> bytes.getChar();
            case Integer.BYTES -> Integer.toUnsignedLong(bytes.getInt());
            default -> Long.compareUnsigned(bytes.getLong(0), PAST_ANY_FILE) < 0 ? bytes.getLong(0) : PAST_ANY_FILE;
        };
    }
}
