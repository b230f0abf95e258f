package io.winnow.formats.arrow;

import io.winnow.formats.parquet.Origin;
import io.winnow.formats.parquet.ParquetOutput;
import io.winnow.formats.table.CellWriter;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.TableFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/**
 * Writes batches as an Arrow file or stream, as Parquet, or as CSV or TSV in UTF-8.
 *
 * @param footerMetadata what an Arrow file gets in its footer
 */
record ArrowOutput(
        TableFormat format,
        DictionaryProvider dictionaries,
        Map<String, String> footerMetadata,
        Origin origin,
        boolean rawText) {

    /** Writes so many batches of one schema, at least one, and closes each. */
    void write(int count, IntFunction<VectorSchemaRoot> batches, OutputStream out) throws IOException {
        if (format.isText()) {
            writeText(count, batches, out);
            return;
        } else if (format == TableFormat.PARQUET) {
            writeParquet(count, batches, out);
            return;
        }
        try (VectorSchemaRoot root = batches.apply(0)) {
            // It is not closed, since that would end the table even after a failure, and close the caller's stream.
            ArrowWriter writer = format == TableFormat.ARROW
                    ? new ArrowFileWriter(root, dictionaries, Channels.newChannel(out), footerMetadata)
                    : new StreamWriter(root, dictionaries, out);
            writer.writeBatch();
            for (int i = 1; i < count; i++) {
                try (VectorSchemaRoot next = batches.apply(i);
                        ArrowRecordBatch batch = new VectorUnloader(next).getRecordBatch()) {
                    new VectorLoader(root).load(batch);
                    writer.writeBatch();
                }
            }
            writer.end();
        }
    }

    private void writeParquet(int count, IntFunction<VectorSchemaRoot> batches, OutputStream out) throws IOException {
        try (VectorSchemaRoot first = batches.apply(0)) {
            ParquetOutput file = new ParquetOutput(first.getSchema(), dictionaries, origin, out);
            file.write(first);
            for (int i = 1; i < count; i++) {
                try (VectorSchemaRoot next = batches.apply(i)) {
                    file.write(next);
                }
            }
            file.end();
        } catch (UnsupportedOperationException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void writeText(int count, IntFunction<VectorSchemaRoot> batches, OutputStream out) throws IOException {
        CellWriter cells = new CellWriter(
                new OutputStreamWriter(out, StandardCharsets.UTF_8),
                format == TableFormat.TSV ? '\t' : ',',
                "\n",
                rawText);
        for (int i = 0; i < count; i++) {
            try (VectorSchemaRoot batch = batches.apply(i)) {
                List<String> names = batch.getSchema().getFields().stream()
                        .map(field -> Objects.requireNonNullElse(field.getName(), ""))
                        .toList();
                if (i == 0) {
                    names.forEach(cells::text);
                    cells.endRow();
                }
                writeRows(batch, names, cells);
            }
        }
        cells.flush();
    }

    private void writeRows(VectorSchemaRoot batch, List<String> names, CellWriter cells) throws IOException {
        List<ArrowCells> columns = batch.getFieldVectors().stream()
                .map(vector -> ArrowCells.of(vector, dictionaries))
                .toList();
        for (int row = 0; row < batch.getRowCount(); row++) {
            for (int i = 0; i < columns.size(); i++) {
                ArrowCells column = columns.get(i);
                try {
                    if (column.isText()) {
                        cells.text(column.at(row));
                    } else {
                        cells.value(column.at(row));
                    }
                } catch (IllegalArgumentException e) {
                    throw new IOException(
                            "the column %s holds %s; mend the input, or write it as Arrow"
                                    .formatted(Names.shown(names.get(i)), e.getMessage()),
                            e);
                }
            }
            cells.endRow();
        }
    }

    /** Arrow's own copies each dictionary, and compares the whole of it before every batch. These never change. */
    private static final class StreamWriter extends ArrowStreamWriter {
        private boolean written;

        StreamWriter(VectorSchemaRoot root, DictionaryProvider dictionaries, OutputStream out) {
            super(root, dictionaries, out);
        }

        @Override
        protected void ensureDictionariesWritten(DictionaryProvider provider, Set<Long> ids) throws IOException {
            if (!written) {
                written = true;
                for (long id : ids) {
                    writeDictionaryBatch(provider.lookup(id));
                }
            }
        }
    }
}
