package io.winnow.formats.parquet;

import io.winnow.arrow.RowMetadata;
import io.winnow.formats.table.Names;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes Arrow's batches as a Parquet file. It throws {@link UnsupportedOperationException} for a table that Parquet cannot hold. */
public final class ParquetOutput {
    /** A row group ends with the batch that takes it to one of these sizes, which are pyarrow's and Spark's. */
    private static final int GROUP_ROWS = 1 << 20;

    private static final int GROUP_BYTES = 128 << 20;

    /** Spark and Avro trust these copies of the schema over the file's own, and would miss a column that was added. */
    private static final Set<String> COPIES_OF_SCHEMA =
            Set.of("org.apache.spark.sql.parquet.row.metadata", "parquet.avro.schema", "avro.schema");

    private final DictionaryProvider dictionaries;
    private final Codec codec;
    private final MessageType schema;
    private final List<Part> columns;
    private final Map<String, String> metadata;
    private final ParquetProperties properties;
    private final OutputStream out;
    private final StreamAsFile stream;
    private final ParquetFileWriter file;
    private @Nullable RowGroup group;
    private int rowsInGroup;

    private record RowGroup(ColumnChunkPageWriteStore pages, ColumnWriteStore values) {}

    public ParquetOutput(Schema table, DictionaryProvider dictionaries, Origin origin, OutputStream out)
            throws IOException {
        this.dictionaries = dictionaries;
        this.out = out;
        stream = new StreamAsFile(out);
        codec = new Codec(origin.codec);
        List<Field> fields = table.getFields().stream()
                .map(field -> DictionaryUtility.toMessageFormat(field, dictionaries, new HashSet<>()))
                .toList();
        schema = new MessageType(
                "schema",
                fields.stream()
                        .map(field -> origin.typeOf(field.getName()).orElseGet(() -> ParquetTypes.of(field)))
                        .toList());
        columns = Part.columnsOf(schema);
        requireDistinctNames();
        metadata = metadata(table, fields, origin);
        properties = ParquetProperties.builder()
                .withValuesWriterFactory(new SeededDictionaries(categories(fields)))
                .build();
        // The shorter constructors have namesakes that take Hadoop's types, without which they do not compile.
        file = new ParquetFileWriter(
                stream,
                schema,
                ParquetFileWriter.Mode.CREATE,
                GROUP_BYTES,
                0,
                properties.getColumnIndexTruncateLength(),
                properties.getStatisticsTruncateLength(),
                true,
                (FileEncryptionProperties) null);
        file.start();
    }

    private void requireDistinctNames() {
        Set<ColumnDescriptor> seen = new HashSet<>();
        for (Part column : columns) {
            if (!column.leaves().stream().allMatch(seen::add)) {
                throw new UnsupportedOperationException(
                        "Parquet needs a name of its own for each column and field, and %s repeats one"
                                .formatted(Names.shown(column.type().getName())));
            }
        }
    }

    private static Map<String, String> metadata(Schema table, List<Field> fields, Origin origin) throws IOException {
        Map<String, String> kept = new LinkedHashMap<>(table.getCustomMetadata());
        if (origin.columnCount() != fields.size()) {
            kept.keySet().removeAll(COPIES_OF_SCHEMA);
        }
        if (origin.takesHints) {
            List<Field> hints = fields.stream()
                    .map(field -> origin.hintOf(field.getName())
                            .map(RowMetadata::withoutClaims)
                            .orElse(field))
                    .toList();
            kept.put(Footer.ARROW_SCHEMA, Footer.encode(new Schema(hints, kept)));
        }
        return kept;
    }

    private Map<ColumnDescriptor, VariableWidthFieldVector> categories(List<Field> fields) {
        Map<ColumnDescriptor, VariableWidthFieldVector> categories = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            DictionaryEncoding encoding = fields.get(i).getDictionary();
            if (encoding != null
                    && dictionaries.lookup(encoding.getId()).getVector() instanceof VariableWidthFieldVector values) {
                categories.put(columns.get(i).leaves().getFirst(), values);
            }
        }
        return categories;
    }

    public void write(VectorSchemaRoot batch) throws IOException {
        RowGroup open = group == null ? newGroup() : group;
        group = open;
        List<Shredder> shredders = IntStream.range(0, columns.size())
                .mapToObj(i -> new Shredder(columns.get(i), batch.getVector(i), dictionaries, open.values))
                .toList();
        try {
            for (int row = 0; row < batch.getRowCount(); row++) {
                for (Shredder column : shredders) {
                    column.write(row, 0);
                }
                open.values.endRecord();
            }
        } catch (ArithmeticException e) {
            throw new UnsupportedOperationException(
                    "a date, time or decimal is out of the range of its type: mend the input, or write it as Arrow", e);
        }
        rowsInGroup += batch.getRowCount();
        if (rowsInGroup >= GROUP_ROWS || open.values.getBufferedSize() >= GROUP_BYTES) {
            endGroup();
        }
    }

    private RowGroup newGroup() {
        ColumnChunkPageWriteStore pages = ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(_ -> codec)
                .withSchema(schema)
                .withAllocator(properties.getAllocator())
                .withColumnIndexTruncateLength(properties.getColumnIndexTruncateLength())
                .withPageWriteChecksumEnabled(true)
                .build();
        return new RowGroup(pages, properties.newColumnWriteStore(schema, pages));
    }

    private void endGroup() throws IOException {
        if (group != null && rowsInGroup > 0) {
            file.startBlock(rowsInGroup);
            group.values.flush();
            group.pages.flushToFileWriter(file);
            file.endBlock();
        }
        group = null;
        rowsInGroup = 0;
    }

    /** Writes the footer, without which the file is not Parquet. */
    public void end() throws IOException {
        endGroup();
        ByteArrayOutputStream ending = new ByteArrayOutputStream();
        stream.divert(ending);
        file.end(metadata);
        Footer.writeMended(ending.toByteArray(), out);
    }
}
