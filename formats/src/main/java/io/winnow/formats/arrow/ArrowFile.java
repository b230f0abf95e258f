package io.winnow.formats.arrow;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Winnow;
import io.winnow.arrow.ArrowColumns;
import io.winnow.arrow.ArrowTable;
import io.winnow.arrow.JoinedBatches;
import io.winnow.arrow.RowMetadata;
import io.winnow.formats.file.InputFile;
import io.winnow.formats.parquet.Origin;
import io.winnow.formats.table.FloatKeys;
import io.winnow.formats.table.Names;
import io.winnow.formats.table.NaturalOrder;
import io.winnow.formats.table.TableFile;
import io.winnow.formats.table.TableFormat;
import io.winnow.formats.table.WrongCall;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;

/** A table from Arrow or Parquet files, which is written as either, or as text. */
public final class ArrowFile implements TableFile {
    private static final int BATCH = 1 << 16;

    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();

    private final InputFile file;
    private final TableFormat target;
    private final Request request;
    private final ArrowParts parts;
    private final BufferAllocator allocator = new RootAllocator();
    private final JoinedBatches batches;
    private final ArrowTable table;

    public ArrowFile(List<InputFile> files, TableFormat target, Request request, DoubleConsumer progress)
            throws IOException {
        file = files.getFirst();
        this.target = target;
        this.request = request;
        parts = new ArrowParts(files, target, allocator, progress);
        batches = parts.batches();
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
        if (request.natural().contains(name)) {
            ArrowCells cells = ArrowCells.of(vector(name), batches);
            if (cells.isText()) {
                return NaturalOrder.ranks(batches.root().getRowCount(), cells::at);
            }
        }
        return FloatKeys.normalize(table.key(spelling(name)), request.groups().contains(name));
    }

    @Override
    public Measure measure(String name) {
        Optional<ArrowType> time = timeType(name);
        if (time.isPresent()) {
            Column counts = table.key(spelling(name));
            return new Measure(
                    countsMillisOfDays(time.get())
                            ? Winnow.compute(counts, millis -> millis.dividedBy(MILLIS_PER_DAY), Backend.CPU)
                            : counts,
                    true);
        }
        try {
            return new Measure(table.numbers(spelling(name)), false);
        } catch (IllegalArgumentException e) {
            throw new WrongCall("quantiles need numbers: " + e.getMessage());
        }
    }

    private FieldVector vector(String name) {
        return batches.root().getVector(spelling(name));
    }

    /** A column's type, if it holds dates, times or durations in their own order. */
    private Optional<ArrowType> timeType(String name) {
        Field field = DictionaryUtility.toMessageFormat(vector(name).getField(), batches, new HashSet<>());
        boolean isCategorical =
                field.getDictionary() != null && field.getDictionary().isOrdered();
        return switch (field.getType().getTypeID()) {
            case Date, Time, Timestamp, Duration -> Optional.of(field.getType()).filter(_ -> !isCategorical);
            default -> Optional.empty();
        };
    }

    /** Such a date must be a whole number of days, so its quantiles are taken in days. */
    private static boolean countsMillisOfDays(ArrowType type) {
        return type instanceof ArrowType.Date date && date.getUnit() == DateUnit.MILLISECOND;
    }

    private FieldVector toVector(Result result, Column values) {
        return timeType(result.of())
                .map(type -> ArrowColumns.toVector(
                        Field.nullable(result.name(), type),
                        countsMillisOfDays(type)
                                ? Winnow.compute(values, days -> days.times(MILLIS_PER_DAY), Backend.CPU)
                                : values,
                        allocator))
                .orElseGet(() -> ArrowColumns.toVector(result.name(), values, allocator));
    }

    @Override
    public void writeRows(int[] rows, OutputStream out, DoubleConsumer progress) throws IOException {
        write(rows, batch -> table.gather(batch, allocator), out, progress);
    }

    @Override
    public void writeExtended(List<Result> added, OutputStream out, DoubleConsumer progress) throws IOException {
        write(
                IntStream.range(0, batches.root().getRowCount()).toArray(),
                batch -> {
                    VectorSchemaRoot rows = table.gather(batch, allocator);
                    List<FieldVector> vectors = new ArrayList<>(rows.getFieldVectors());
                    added.forEach(result ->
                            vectors.add(toVector(result, Winnow.gather(result.values(), batch, Backend.CPU))));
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
        new ArrowOutput(
                        target,
                        batches,
                        RowMetadata.withoutClaims(parts.footerMetadata()),
                        parts.origin(),
                        request.rawText())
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
        VectorSchemaRoot groups =
                new VectorSchemaRoot(request.groups().stream().map(this::vector).toList());
        List<FieldVector> vectors = new ArrayList<>(
                ArrowTable.of(groups).gather(summary.rows(), allocator).getFieldVectors());
        summary.results().forEach(result -> vectors.add(toVector(result, result.values())));
        Map<String, String> times = summary.results().stream()
                .filter(result -> timeType(result.of()).isPresent())
                .collect(Collectors.toMap(Result::name, result -> spelling(result.of())));
        Origin origin = parts.origin()
                .ofSummary(request.groups().stream().map(this::spelling).toList(), times);
        new ArrowOutput(target, batches, Map.of(), origin, request.rawText())
                .write(1, _ -> new VectorSchemaRoot(vectors), out);
    }

    @Override
    public void close() {
        parts.close();
    }
}
