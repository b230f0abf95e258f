package io.winnow.formats.arrow;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Winnow;
import io.winnow.arrow.ArrowColumns;
import io.winnow.arrow.ArrowTable;
import io.winnow.arrow.JoinedBatches;
import io.winnow.arrow.RowMetadata;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.table.FloatKeys;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** An Arrow IPC file or stream, which is written as either, or as text. */
public final class ArrowFile implements TableFile {
    private static final int BATCH = 1 << 16;

    private final BufferAllocator allocator = new RootAllocator();
    private final InputFile file;
    private final TableFormat target;
    private final Request request;
    private final JoinedBatches batches;
    private final Map<String, String> footerMetadata;
    private final ArrowTable table;

    public ArrowFile(InputFile file, TableFormat format, TableFormat target, Request request, DoubleConsumer progress)
            throws IOException {
        this.file = file;
        this.target = target;
        this.request = request;
        ArrowInput.Contents contents = ArrowInput.read(file, format, allocator, progress);
        batches = contents.batches();
        footerMetadata = contents.footerMetadata();
        table = ArrowTable.of(batches.root(), batches);
    }

    @Override
    public List<String> names() {
        return batches.root().getSchema().getFields().stream()
                .map(field -> Objects.requireNonNullElse(field.getName(), ""))
                .toList();
    }

    @Override
    public String spelling(String name) {
        return names().get(Names.indexOf(names(), name, file));
    }

    @Override
    public Column key(String name) {
        return FloatKeys.normalize(table.key(spelling(name)), request.groups().contains(name));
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
        write(rows, batch -> table.gather(batch, allocator), out, progress);
    }

    @Override
    public void writeExtended(String name, Column added, OutputStream out, DoubleConsumer progress) throws IOException {
        write(
                IntStream.range(0, added.length()).toArray(),
                batch -> {
                    VectorSchemaRoot rows = table.gather(batch, allocator);
                    List<FieldVector> vectors = new ArrayList<>(rows.getFieldVectors());
                    try (Column values = Winnow.gather(added, batch, Backend.CPU)) {
                        vectors.add(ArrowColumns.toVector(name, values, allocator));
                    }
                    List<Field> fields =
                            vectors.stream().map(FieldVector::getField).toList();
                    return new VectorSchemaRoot(
                            new Schema(fields, rows.getSchema().getCustomMetadata()), vectors, batch.length);
                },
                out,
                progress);
    }

    private void write(int[] rows, Function<int[], VectorSchemaRoot> batchOf, OutputStream out, DoubleConsumer progress)
            throws IOException {
        new ArrowOutput(target, batches, RowMetadata.withoutClaims(footerMetadata), request.rawText())
                .write(
                        Math.max(1, Math.ceilDiv(rows.length, BATCH)),
                        batch -> {
                            int from = batch * BATCH;
                            progress.accept((double) from / Math.max(1, rows.length));
                            return batchOf.apply(
                                    Arrays.copyOfRange(rows, from, from + Math.min(BATCH, rows.length - from)));
                        },
                        out);
    }

    @Override
    public void writeSummary(Summary summary, OutputStream out) throws IOException {
        VectorSchemaRoot groups = new VectorSchemaRoot(request.groups().stream()
                .map(name -> batches.root().getVector(spelling(name)))
                .toList());
        List<FieldVector> vectors = new ArrayList<>(
                ArrowTable.of(groups).gather(summary.rows(), allocator).getFieldVectors());
        summary.results().forEach((name, column) -> vectors.add(ArrowColumns.toVector(name, column, allocator)));
        new ArrowOutput(target, batches, Map.of(), request.rawText()).write(1, _ -> new VectorSchemaRoot(vectors), out);
    }

    @Override
    public void close() {
        try (allocator) {
            batches.close();
        }
    }
}
