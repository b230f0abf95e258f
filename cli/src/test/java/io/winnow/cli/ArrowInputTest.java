package io.winnow.cli;

import static io.winnow.cli.ArrowFiles.INT64;
import static io.winnow.cli.ArrowFiles.TEXT;
import static io.winnow.cli.ArrowFiles.encoded;
import static io.winnow.cli.ArrowFiles.nested;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.google.flatbuffers.FlatBufferBuilder;
import com.sun.management.ThreadMXBean;
import io.winnow.formats.arrow.ArrowParts;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.table.TableFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBodyCompression;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.MetadataVersion;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The layouts that Arrow files have, and those that contradict themselves. */
class ArrowInputTest extends CommandTestBase {
    private static final byte[] NO_NULLS = {};
    private static final Field KEY = Field.nullable("k", new ArrowType.Int(32, true));
    private static final Field LISTS = nested("s", ArrowType.List.INSTANCE, KEY);

    @Test
    void bigEndianValuesAndOffsetsAreRead() throws IOException {
        List<Field> fields =
                List.of(KEY, Field.nullable("t", TEXT), Field.nullable("d", new ArrowType.Decimal(9, 2, 128)));
        Schema schema = new Schema(fields) {
            @Override
            public int getSchema(FlatBufferBuilder builder) {
                int list = org.apache.arrow.flatbuf.Schema.createFieldsVector(
                        builder,
                        fields.stream()
                                .mapToInt(field -> field.getField(builder))
                                .toArray());
                return org.apache.arrow.flatbuf.Schema.createSchema(builder, Endianness.Big, list, 0, 0);
            }
        };
        assertSorted(
                stream(
                        schema,
                        CodecType.NO_COMPRESSION,
                        nodes(2, 2, 2),
                        NO_NULLS,
                        ints(BIG_ENDIAN, Integer.MAX_VALUE, 256),
                        NO_NULLS,
                        ints(BIG_ENDIAN, 0, 1, 3),
                        new byte[] {'a', 'b', 'c'},
                        NO_NULLS,
                        ints(BIG_ENDIAN, 0, 0, 0, 1050, -1, -1, -1, -2)),
                "k,t,d\n256,bc,-0.02\n2147483647,a,10.50\n");
    }

    @Test
    void aStreamFromBeforeTheContinuationMarkerIsRead() throws IOException {
        assertSorted(
                new ArrowFiles(KEY).with(new IpcOption(true, MetadataVersion.V4)).rows(2, 1).stream(), "k\n1\n2\n");
    }

    @Test
    void aStructMayHaveTwoFieldsOfOneName() throws IOException {
        Field structs = nested("s", ArrowType.Struct.INSTANCE, KEY, KEY);
        assertSorted(
                new ArrowFiles(KEY, structs).rows(1, List.of(2, 3)).file(), "k,s\n1,\"{\"\"k\"\":2,\"\"k\"\":3}\"\n");
    }

    @Test
    void aTypeThatArrowsLibraryLacksIsNotCalledDamage() throws IOException {
        Schema small = new Schema(List.of(Field.nullable("k", new ArrowType.Decimal(5, 2, 32))));
        assertRefused(stream(small, CodecType.NO_COMPRESSION, nodes(0), NO_NULLS, ints()), "cast it to decimal128");
    }

    @Test
    void deltasAddToTheDictionaryOfAFile() throws IOException {
        Field city = encoded("k", 8, false);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (BufferAllocator allocator = new RootAllocator();
                VarCharVector words = new VarCharVector("words", allocator);
                VectorSchemaRoot root = VectorSchemaRoot.create(new Schema(List.of(city)), allocator);
                ArrowWriter writer =
                        new ArrowFileWriter(
                                root,
                                new DictionaryProvider.MapDictionaryProvider(
                                        new Dictionary(words, city.getDictionary())),
                                Channels.newChannel(bytes)) {
                            @Override
                            protected void ensureDictionariesWritten(DictionaryProvider provider, Set<Long> ids)
                                    throws IOException {
                                ArrowRecordBatch added =
                                        new VectorUnloader(VectorSchemaRoot.of(words)).getRecordBatch();
                                try (ArrowDictionaryBatch batch = new ArrowDictionaryBatch(
                                        0, added, !getDictionaryBlocks().isEmpty())) {
                                    writeDictionaryBatch(batch);
                                }
                            }
                        }) {
            List<String> cities = List.of("Oslo", "Bern", "Lima");
            for (int i = 0; i < cities.size(); i++) {
                ArrowFiles.fill(words, List.of(cities.get(i)));
                ArrowFiles.fill(root.getVector(0), List.of(i));
                root.setRowCount(1);
                writer.writeBatch();
            }
        }
        assertSorted(bytes.toByteArray(), "k\nBern\nLima\nOslo\n");
    }

    @Test
    void aDictionaryCostsNoMoreInAStreamOfManyBatchesThanInAFile() throws IOException {
        ArrowFiles table = new ArrowFiles(encoded("k", 32, false))
                .dictionary(
                        IntStream.range(0, 10_000).mapToObj(i -> "word " + i).toArray(String[]::new));
        IntStream.range(0, 200).forEach(table::rows);
        Files.write(folder.resolve("a.arrow"), table.file());
        Files.write(folder.resolve("a.arrows"), table.stream());
        long ofFile = heapBytesFor("sort a.arrow b.arrow --by k");
        assertThat(heapBytesFor("sort a.arrows b.arrow --by k")).isLessThan(2 * ofFile);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 150_000_000})
    void whateverClaimsMoreValuesThanItHoldsIsRefused(int claim) throws IOException {
        byte[] three = ints(1, 2, 3);
        assertRefused(stream(LISTS, nodes(1, 3), NO_NULLS, ints(0, claim), NO_NULLS, three), "needs " + claim);
        assertRefused(
                stream(LISTS, nodes(1, claim), NO_NULLS, ints(0, claim), NO_NULLS, three), "a buffer that has 12");
        assertRefused(stream(KEY, nodes(claim), NO_NULLS, three), "a buffer that has 12");
        assertRefused(stream(Field.nullable("k", TEXT), nodes(1), NO_NULLS, ints(0, 4 * claim), three), "that has 12");
        assertRefused(
                stream(nested("k", ArrowType.Struct.INSTANCE, KEY), nodes(claim, 3), NO_NULLS, NO_NULLS, three),
                "needs " + claim);
        assertRefused(
                stream(nested("k", new ArrowType.FixedSizeList(claim), KEY), nodes(1, 3), NO_NULLS, NO_NULLS, three),
                "needs " + claim);
        assertRefused(
                stream(Field.nullable("k", new ArrowType.FixedSizeBinary(4 * claim)), nodes(1), NO_NULLS, three),
                "that has 12");
        assertRefused(
                stream(
                        Field.nullable("k", ArrowType.Utf8View.INSTANCE),
                        nodes(1),
                        NO_NULLS,
                        ints(4 * claim, 0, 0, 0),
                        three),
                "string 0 lies outside");
    }

    @Test
    void otherContradictionsAreRefused() throws IOException {
        assertRefused(stream(LISTS, nodes(2, 2), NO_NULLS, ints(0, 2, 1), NO_NULLS, ints(1, 2)), "go back from 2 to 1");
        assertRefused(stream(KEY, nodes(2), new byte[] {1}, ints(1, 2)), "claims 0 nulls, and its bitmap has 1");
        assertRefused(
                stream(Field.nullable("k", ArrowType.Null.INSTANCE), nodes(2_000_000_000)), "that no data goes with");
        assertRefused(
                new ArrowFiles(KEY, encoded("d", 8, false))
                        .dictionary("a")
                        .rows(1, 1)
                        .file(),
                "d[0] is 1, but its dictionary has 1 values");
    }

    @ParameterizedTest
    @EnumSource(names = {"LZ4_FRAME", "ZSTD"})
    void aCompressedBufferGetsNoMoreMemoryThanItFillsAndNeeds(CodecType codec) throws IOException {
        Schema schema = new Schema(List.of(KEY));
        for (int rows : new int[] {3, 500_000_000}) {
            assertRefused(
                    stream(schema, codec, nodes(rows), NO_NULLS, compress(codec, 2_000_000_000, ints(3, 1, 2))),
                    "claims 2000000000 bytes, but it has another length");
        }
        byte[] padded = Arrays.copyOf(ints(3, 1, 2), 300_000);
        byte[] buffer = compress(codec, padded.length, padded);
        assertSorted(stream(schema, codec, nodes(3), NO_NULLS, buffer), "k\n1\n2\n3\n");
        Files.write(folder.resolve("a.arrows"), stream(schema, codec, nodes(padded.length / 4), NO_NULLS, buffer));
        succeeds("top a.arrows b.csv --by k:desc -k 4");
        assertThat(folder.resolve("b.csv")).hasContent("k\n3\n2\n1\n0\n");
    }

    @Test
    void aMessageThatClaimsMoreThanTheFileHoldsIsRefused() throws IOException {
        assertRefused(ints(-1, 2_000_000_000, 0, 0), "it claims 2000000000 bytes from byte 8 on");
    }

    @Test
    void rowsAreNotLostToATruncationOrAfterTheEnd() throws IOException {
        ArrowFiles table = new ArrowFiles(Field.nullable("k", INT64)).rows(2, 1);
        byte[] stream = table.stream();
        assertRefused(Arrays.copyOf(stream, stream.length - 6), "truncated or damaged");
        assertSorted(Arrays.copyOf(stream, stream.length - 8), "k\n1\n2\n");
        assertSorted(Arrays.copyOf(stream, stream.length + 64), "k\n1\n2\n");
        for (byte[] one : List.of(stream, table.file())) {
            assertRefused(ByteBuffer.allocate(2 * one.length).put(one).put(one).array(), "more data follows");
        }
    }

    private void assertSorted(byte[] bytes, String csv) throws IOException {
        Files.write(folder.resolve("a.bin"), bytes);
        succeeds("sort a.bin b.csv --by k");
        assertThat(folder.resolve("b.csv")).hasContent(csv);
    }

    /** The command must give the reason, and reading must take less than a megabyte of Arrow's memory. */
    private void assertRefused(byte[] bytes, String reason) throws IOException {
        Files.write(folder.resolve("a.bin"), bytes);
        try (InputFile file = new InputFile(folder.resolve("a.bin"))) {
            assertThatThrownBy(
                            () -> new ArrowParts(List.of(file), TableFormat.ARROW, new RootAllocator(1 << 20), _ -> {})
                                    .close())
                    .hasMessageContaining(reason);
        }
        fails(1, "sort a.bin b.arrow --by k", reason);
    }

    private long heapBytesFor(String command) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        succeeds(command);
        long before = threads.getCurrentThreadAllocatedBytes();
        succeeds(command);
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private static byte[] stream(Field column, List<ArrowFieldNode> nodes, byte[]... buffers) throws IOException {
        return stream(new Schema(List.of(column)), CodecType.NO_COMPRESSION, nodes, buffers);
    }

    /** A stream of one batch, whose lengths and buffers are written as they are given. */
    private static byte[] stream(Schema schema, CodecType codec, List<ArrowFieldNode> nodes, byte[]... buffers)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        WriteChannel out = new WriteChannel(Channels.newChannel(bytes));
        MessageSerializer.serialize(out, schema);
        try (BufferAllocator allocator = new RootAllocator()) {
            List<ArrowBuf> copies = Stream.of(buffers)
                    .map(buffer -> {
                        ArrowBuf copy = allocator.buffer(buffer.length);
                        copy.writeBytes(buffer);
                        return copy;
                    })
                    .toList();
            List<Long> dataBuffersOfViews = schema.getFields().stream()
                    .filter(field -> field.getType() instanceof ArrowType.Utf8View)
                    .map(_ -> 1L)
                    .toList();
            ArrowBodyCompression compression = new ArrowBodyCompression(codec.getType(), BodyCompressionMethod.BUFFER);
            try (ArrowRecordBatch batch = new ArrowRecordBatch(
                    nodes.getFirst().getLength(), nodes, copies, compression, dataBuffersOfViews, true, false)) {
                MessageSerializer.serialize(out, batch);
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] compress(CodecType codec, long claimed, byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(ints((int) claimed, 0));
        if (codec == CodecType.ZSTD) {
            bytes.write(Zstd.compress(plain));
        } else {
            try (OutputStream lz4 = new FramedLZ4CompressorOutputStream(bytes)) {
                lz4.write(plain);
            }
        }
        return bytes.toByteArray();
    }

    private static List<ArrowFieldNode> nodes(int... lengths) {
        return IntStream.of(lengths)
                .mapToObj(length -> new ArrowFieldNode(length, 0))
                .toList();
    }

    private static byte[] ints(int... values) {
        return ints(LITTLE_ENDIAN, values);
    }

    private static byte[] ints(ByteOrder order, int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.length).order(order);
        bytes.asIntBuffer().put(values);
        return bytes.array();
    }
}
