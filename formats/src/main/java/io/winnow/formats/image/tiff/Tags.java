package io.winnow.formats.image.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.winnow.formats.image.DamagedException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javax.imageio.plugins.tiff.TIFFTag;

/**
 * An immutable TIFF directory. It describes a page of any format, since EXIF is such a directory too, and the rest of
 * what PNG and JPEG say about their samples has a tag.
 *
 * @param directories those that a tag points to, such as EXIF's
 */
public record Tags(ByteOrder order, Map<Integer, Field> fields, Map<Integer, Tags> directories) {
    public static final Tags NONE = new Tags(ByteOrder.BIG_ENDIAN, Map.of(), Map.of());

    public boolean isEmpty() {
        return fields.isEmpty() && directories.isEmpty();
    }

    boolean needsBigTiff() {
        return fields.values().stream().anyMatch(Field::needsBigTiff)
                || directories.values().stream().anyMatch(Tags::needsBigTiff);
    }

    public boolean has(int tag) {
        return fields.containsKey(tag);
    }

    public int count(int tag) {
        Field field = fields.get(tag);
        return field == null ? 0 : field.count();
    }

    /** NaN if there is no such value. */
    public double number(int tag, int index) {
        Field field = fields.get(tag);
        return field == null ? Double.NaN : field.number(index, order);
    }

    /** A value that the file cannot be read without. */
    public long required(int tag, int index) throws IOException {
        double value = number(tag, index);
        if (!(value >= 0) || value != Math.rint(value)) {
            throw new DamagedException("its tag " + tag + " lacks a value");
        }
        return (long) value;
    }

    /** The first value, or the default if the tag is absent. A tag that holds no whole number gives -1. */
    public int integer(int tag, int otherwise) {
        double value = number(tag, 0);
        return !has(tag) ? otherwise : value == Math.rint(value) ? (int) value : -1;
    }

    public Optional<byte[]> bytes(int tag) {
        return Optional.ofNullable(fields.get(tag)).map(field -> field.bytes().toArray(JAVA_BYTE));
    }

    /** One character for each byte, so that text in any encoding survives {@link #withText}. It is empty if absent. */
    public String text(int tag) {
        return bytes(tag).map(bytes -> new String(bytes, ISO_8859_1).trim()).orElse("");
    }

    public Tags with(int tag, Field field) {
        Map<Integer, Field> changed = new TreeMap<>(fields);
        changed.put(tag, field);
        return new Tags(order, changed, directories);
    }

    public Tags withShorts(int tag, long... values) {
        return with(tag, Field.of(TIFFTag.TIFF_SHORT, order, values));
    }

    Tags withLongs(int tag, long... values) {
        return with(tag, Field.of(TIFFTag.TIFF_LONG, order, values));
    }

    public Tags withBytes(int tag, byte[] bytes) {
        return with(tag, new Field(TIFFTag.TIFF_UNDEFINED, MemorySegment.ofArray(bytes)));
    }

    Tags withText(int tag, String text) {
        return with(tag, new Field(TIFFTag.TIFF_ASCII, MemorySegment.ofArray((text + '\0').getBytes(ISO_8859_1))));
    }

    public Tags withDirectory(int tag, Tags directory) {
        Map<Integer, Tags> changed = new TreeMap<>(directories);
        changed.put(tag, directory);
        return new Tags(order, fields, changed);
    }

    public Tags without(int... tags) {
        return filter(tag -> IntStream.of(tags).noneMatch(other -> other == tag));
    }

    public Tags only(int... tags) {
        return filter(tag -> IntStream.of(tags).anyMatch(other -> other == tag));
    }

    Tags filter(IntPredicate keep) {
        Tags kept = new Tags(order, new TreeMap<>(fields), new TreeMap<>(directories));
        kept.fields.keySet().removeIf(keep.negate()::test);
        kept.directories.keySet().removeIf(keep.negate()::test);
        return kept;
    }
}
