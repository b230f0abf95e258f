package io.winnow.cli;

import io.winnow.formats.arrow.ArrowParts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;

/** Builds Arrow files from Java values, and reads them back, with Arrow's own writers and readers. */
final class ArrowFiles {
    static final ArrowType INT64 = new ArrowType.Int(64, true);
    static final ArrowType FLOAT64 = new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
    static final ArrowType TEXT = ArrowType.Utf8.INSTANCE;

    static {
        // The command configures Arrow's structs before it makes any, and in this JVM the tests come first.
        try {
            MethodHandles.lookup().ensureInitialized(ArrowParts.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** The rows of a table, with each value as Arrow shows it and with dictionaries decoded. */
    record Contents(Schema schema, List<List<Object>> rows) {}

    private final Schema schema;
    private final List<List<List<Object>>> batches = new ArrayList<>();
    private final List<List<String>> dictionaries = new ArrayList<>();
    private CodecType codec = CodecType.NO_COMPRESSION;
    private IpcOption option = IpcOption.DEFAULT;
    private Map<String, String> footer = Map.of();

    ArrowFiles(Schema schema) {
        this.schema = schema;
    }

    ArrowFiles(Field... fields) {
        this(new Schema(List.of(fields)));
    }

    static Field nested(String name, ArrowType type, Field... children) {
        return new Field(name, FieldType.nullable(type), List.of(children));
    }

    /** A column of indices into the one dictionary, which holds text. */
    static Field encoded(String name, int bits, boolean ordered) {
        DictionaryEncoding encoding = new DictionaryEncoding(0, ordered, new ArrowType.Int(bits, true));
        return new Field(name, new FieldType(true, encoding.getIndexType(), encoding), null);
    }

    /** Adds a batch, given row after row. */
    ArrowFiles rows(Object... cells) {
        int width = schema.getFields().size();
        return batch(IntStream.range(0, cells.length / width)
                .mapToObj(row -> Arrays.asList(cells).subList(row * width, (row + 1) * width))
                .toList());
    }

    ArrowFiles batch(List<List<Object>> rows) {
        batches.add(rows);
        if (dictionaries.size() < batches.size()) {
            dictionaries.add(null);
        }
        return this;
    }

    /** Sets the dictionary, from the next batch on. */
    ArrowFiles dictionary(String... words) {
        dictionaries.add(List.of(words));
        return this;
    }

    ArrowFiles compressed(CodecType type) {
        codec = type;
        return this;
    }

    ArrowFiles with(IpcOption given) {
        option = given;
        return this;
    }

    ArrowFiles footer(Map<String, String> metadata) {
        footer = metadata;
        return this;
    }

    byte[] file() throws IOException {
        return write(true);
    }

    byte[] stream() throws IOException {
        return write(false);
    }

    private byte[] write(boolean file) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CompressionCodec.Factory codecs = CompressionCodec.Factory.INSTANCE;
        try (BufferAllocator allocator = new RootAllocator();
                VarCharVector words = new VarCharVector("words", allocator);
                VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator)) {
            DictionaryProvider provider = new DictionaryProvider.MapDictionaryProvider(
                    new Dictionary(words, new DictionaryEncoding(0, false, null)));
            try (ArrowWriter writer = file
                    ? new ArrowFileWriter(root, provider, Channels.newChannel(bytes), footer, option, codecs, codec)
                    : new ArrowStreamWriter(root, provider, Channels.newChannel(bytes), option, codecs, codec)) {
                for (int batch = 0; batch < batches.size(); batch++) {
                    if (dictionaries.get(batch) != null) {
                        fill(words, dictionaries.get(batch));
                    }
                    List<List<Object>> rows = batches.get(batch);
                    for (int i = 0; i < schema.getFields().size(); i++) {
                        int column = i;
                        fill(
                                root.getVector(i),
                                rows.stream().map(row -> row.get(column)).toList());
                    }
                    root.setRowCount(rows.size());
                    writer.writeBatch();
                }
            }
        }
        return bytes.toByteArray();
    }

    static void fill(FieldVector vector, List<?> values) {
        vector.clear();
        vector.allocateNew();
        IntStream.range(0, values.size()).forEach(row -> set(vector, row, values.get(row)));
        vector.setValueCount(values.size());
    }

    /** A list fills a list or a struct, a double gives its bits, and an integer is the bits of any type of fixed width. */
    private static void set(FieldVector vector, int row, Object value) {
        switch (value) {
            case null -> vector.setNull(row);
            case Boolean bit -> ((BitVector) vector).setSafe(row, bit ? 1 : 0);
            case String text -> set(vector, row, text.getBytes(StandardCharsets.UTF_8));
            case byte[] bytes -> {
                if (row >= vector.getValueCapacity()) {
                    vector.reAlloc();
                }
                ((VariableWidthFieldVector) vector).setSafe(row, bytes);
            }
            case Double number -> set(vector, row, Double.doubleToRawLongBits(number));
            case List<?> members
            when vector instanceof StructVector struct -> {
                struct.setIndexDefined(row);
                IntStream.range(0, members.size())
                        .forEach(i -> set(struct.getChildrenFromFields().get(i), row, members.get(i)));
            }
            case List<?> elements -> {
                int start = startList(vector, row, elements.size());
                IntStream.range(0, elements.size())
                        .forEach(i -> set(vector.getChildrenFromFields().getFirst(), start + i, elements.get(i)));
            }
            default -> {
                BaseFixedWidthVector fixed = (BaseFixedWidthVector) vector;
                fixed.setIndexDefined(row);
                long bits = ((Number) value).longValue();
                for (long i = 0, width = fixed.getTypeWidth(); i < width; i++) {
                    fixed.getDataBuffer().setByte(row * width + i, (byte) (bits >> Math.min(63, i * Byte.SIZE)));
                }
            }
        }
    }

    private static int startList(FieldVector vector, int row, int size) {
        if (vector instanceof ListVector lists) {
            int start = lists.startNewValue(row);
            lists.endValue(row, size);
            return start;
        } else if (vector instanceof LargeListVector lists) {
            int start = (int) lists.startNewValue(row);
            lists.endValue(row, size);
            return start;
        }
        return ((FixedSizeListVector) vector).startNewValue(row);
    }

    static ArrowReader open(byte[] bytes, BufferAllocator allocator) {
        ByteArrayReadableSeekableByteChannel channel = new ByteArrayReadableSeekableByteChannel(bytes);
        return bytes[0] == 'A' ? new ArrowFileReader(channel, allocator) : new ArrowStreamReader(channel, allocator);
    }

    static Contents read(byte[] bytes) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = open(bytes, allocator)) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            while (reader.loadNextBatch()) {
                IntStream.range(0, root.getRowCount())
                        .forEach(row -> rows.add(get(root.getFieldVectors(), row, reader)));
            }
            return new Contents(root.getSchema(), rows);
        }
    }

    private static List<Object> get(List<FieldVector> vectors, int row, DictionaryProvider dictionaries) {
        return vectors.stream().map(vector -> get(vector, row, dictionaries)).toList();
    }

    private static Object get(FieldVector vector, int row, DictionaryProvider dictionaries) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        if (vector.isNull(row)) {
            return null;
        } else if (encoding != null) {
            int index = (int) ((BaseIntVector) vector).getValueAsLong(row);
            return get(dictionaries.lookup(encoding.getId()).getVector(), index, dictionaries);
        }
        return switch (vector) {
            case StructVector struct -> get(struct.getChildrenFromFields(), row, dictionaries);
            case ListVector lists ->
                elements(lists, lists.getElementStartIndex(row), lists.getElementEndIndex(row), dictionaries);
            case LargeListVector lists ->
                elements(lists, lists.getElementStartIndex(row), lists.getElementEndIndex(row), dictionaries);
            case FixedSizeListVector lists ->
                elements(lists, lists.getElementStartIndex(row), lists.getElementEndIndex(row), dictionaries);
            case BaseIntVector integers -> integers.getValueAsLong(row);
            case BitVector bits -> bits.getObject(row);
            // Bytes, since Arrow has no object for a value that damage has put out of range.
            case BaseFixedWidthVector fixed -> {
                byte[] bytes = new byte[fixed.getTypeWidth()];
                fixed.getDataBuffer().getBytes((long) row * bytes.length, bytes);
                yield HexFormat.of().formatHex(bytes);
            }
            default -> new String(((VariableWidthFieldVector) vector).get(row), StandardCharsets.ISO_8859_1);
        };
    }

    private static List<Object> elements(FieldVector lists, long from, long to, DictionaryProvider dictionaries) {
        return IntStream.range((int) from, (int) to)
                .mapToObj(i -> get(lists.getChildrenFromFields().getFirst(), i, dictionaries))
                .toList();
    }
}
