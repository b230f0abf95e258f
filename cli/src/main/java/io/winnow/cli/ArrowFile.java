package io.winnow.cli;

import io.winnow.Column;
import io.winnow.arrow.ArrowColumns;
import io.winnow.arrow.ArrowTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/** An Arrow IPC file or stream, which is written as either, or as text. */
final class ArrowFile implements TableFile {
    private static final int BATCH = 1 << 16;

    private final InputFile file;
    private final TableFormat target;
    private final Request request;
    private final ArrowBatches batches;
    private final ArrowTable table;

    ArrowFile(InputFile file, TableFormat format, TableFormat target, Request request, DoubleConsumer progress)
            throws IOException {
        this.file = file;
        this.target = target;
        this.request = request;
        batches = new ArrowBatches(file, format, progress);
        table = ArrowTable.of(batches.root(), batches.dictionaries());
    }

    @Override
    public String spelling(String name) {
        List<String> names = batches.root().getSchema().getFields().stream()
                .map(field -> Objects.requireNonNullElse(field.getName(), ""))
                .toList();
        return names.get(Names.indexOf(names, name, file));
    }

    @Override
    public Column key(String name) {
        return table.key(spelling(name));
    }

    @Override
    public Column numbers(String name) {
        try {
            return table.numbers(spelling(name));
        } catch (IllegalArgumentException e) {
            throw new WrongCall("quantiles need numbers: " + e.getMessage());
        }
    }

    @Override
    public void writeRows(int[] rows, OutputStream out, DoubleConsumer progress) throws IOException {
        write(batches.root().getSchema(), Math.ceilDiv(rows.length, BATCH), out, batch -> {
            int from = batch * BATCH;
            progress.accept((double) from / rows.length);
            return table.gather(
                    Arrays.copyOfRange(rows, from, from + Math.min(BATCH, rows.length - from)), batches.allocator());
        });
    }

    @Override
    public void writeSummary(Summary summary, OutputStream out) throws IOException {
        VectorSchemaRoot groups = new VectorSchemaRoot(request.groups().stream()
                .map(name -> batches.root().getVector(spelling(name)))
                .toList());
        List<FieldVector> vectors = new ArrayList<>(ArrowTable.of(groups)
                .gather(summary.rows(), batches.allocator())
                .getFieldVectors());
        summary.results()
                .forEach((name, column) -> vectors.add(ArrowColumns.toVector(name, column, batches.allocator())));
        try (VectorSchemaRoot all = new VectorSchemaRoot(vectors)) {
            write(all.getSchema(), 1, out, _ -> all);
        }
    }

    /** Writes so many batches, and closes each. */
    private void write(Schema schema, int count, OutputStream out, IntFunction<VectorSchemaRoot> parts)
            throws IOException {
        if (target.isText()) {
            ArrowText text = new ArrowText(out, target == TableFormat.TSV ? '\t' : ',', schema, batches.dictionaries());
            for (int i = 0; i < count; i++) {
                try (VectorSchemaRoot part = parts.apply(i)) {
                    text.write(part);
                }
            }
            return;
        }
        try (VectorSchemaRoot loaded = VectorSchemaRoot.create(schema, batches.allocator());
                ArrowWriter writer = target == TableFormat.ARROW
                        ? new ArrowFileWriter(loaded, batches.dictionaries(), Channels.newChannel(out))
                        : new ArrowStreamWriter(loaded, batches.dictionaries(), out)) {
            writer.start();
            for (int i = 0; i < count; i++) {
                try (VectorSchemaRoot part = parts.apply(i);
                        ArrowRecordBatch batch = new VectorUnloader(part).getRecordBatch()) {
                    new VectorLoader(loaded).load(batch);
                    writer.writeBatch();
                }
            }
            writer.end();
        }
    }

    @Override
    public void close() {
        batches.close();
    }
}
