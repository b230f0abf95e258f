package io.winnow.formats.parquet;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * What the end of a Parquet file says of it.
 *
 * @param rowGroups those that have rows
 * @param hints the Arrow field of each column, if Arrow wrote the file, and otherwise none
 */
record Footer(MessageType schema, List<BlockMetaData> rowGroups, Map<String, String> metadata, List<Field> hints) {
    static final String ARROW_SCHEMA = "ARROW:schema";

    /** The footer's length and the magic word come after it. */
    private static final int TAIL_BYTES = 8;

    static Footer read(MemorySegment file) throws IOException {
        long tail = file.byteSize() - TAIL_BYTES;
        if (tail < 0) {
            throw new IOException(file.byteSize() == 0 ? "it is empty" : "it has no footer");
        }
        ByteBuffer last = file.asSlice(tail).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        String magic = StandardCharsets.ISO_8859_1
                .decode(last.duplicate().position(Integer.BYTES))
                .toString();
        if (magic.equals("PARE")) {
            throw encrypted();
        } else if (!magic.equals(ParquetInput.MAGIC) || Integer.toUnsignedLong(last.getInt(0)) > tail) {
            throw new IOException("it has no footer");
        }
        byte[] bytes = file.asSlice(tail - last.getInt(0), last.getInt(0)).toArray(JAVA_BYTE);
        FileMetaData stored = Util.readFileMetaData(new ByteArrayInputStream(bytes));
        if (stored.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        ParquetMetadata parsed = new ParquetMetadataConverter().fromParquetMetadata(stored);
        Map<String, String> metadata = new LinkedHashMap<>();
        parsed.getFileMetaData()
                .getKeyValueMetaData()
                .forEach((key, value) -> metadata.put(key, Objects.requireNonNullElse(value, "")));
        MessageType schema = parsed.getFileMetaData().getSchema();
        List<Field> hints = decode(metadata.remove(ARROW_SCHEMA));
        return new Footer(
                schema,
                parsed.getBlocks().stream()
                        .filter(group -> group.getRowCount() != 0)
                        .toList(),
                metadata,
                hints.size() == schema.getFieldCount() ? hints : List.of());
    }

    /** Copies the end of a file. The library marks an interval as a column of nulls, and DuckDB then reads it as one, so that mark is taken off. */
    static void writeMended(byte[] ending, OutputStream out) throws IOException {
        int length = ByteBuffer.wrap(ending).order(ByteOrder.LITTLE_ENDIAN).getInt(ending.length - TAIL_BYTES);
        int start = ending.length - TAIL_BYTES - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(ending, start, length));
        footer.schema.stream()
                .filter(element -> element.converted_type == ConvertedType.INTERVAL)
                .forEach(SchemaElement::unsetLogicalType);
        ByteArrayOutputStream mended = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, mended);
        out.write(ending, 0, start);
        mended.writeTo(out);
        out.write(ByteBuffer.allocate(TAIL_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(mended.size())
                .put(ending, ending.length - Integer.BYTES, Integer.BYTES)
                .array());
    }

    private static UnsupportedOperationException encrypted() {
        return new UnsupportedOperationException("it is encrypted: write it without encryption");
    }

    private static List<Field> decode(@Nullable String schema) throws IOException {
        if (schema == null) {
            return List.of();
        }
        try (ReadChannel in = new ReadChannel(
                Channels.newChannel(new ByteArrayInputStream(Base64.getDecoder().decode(schema))))) {
            return MessageSerializer.deserializeSchema(in).getFields();
        }
    }

    static String encode(Schema schema) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MessageSerializer.serialize(new WriteChannel(Channels.newChannel(bytes)), schema);
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
