package io.winnow.spark.job;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Node;
import io.winnow.Shape;
import io.winnow.spark.Batch;
import io.winnow.spark.BatchFlow;
import io.winnow.spark.plan.Source;
import io.winnow.spark.run.Compiled;
import io.winnow.spark.run.Metric;
import io.winnow.spark.run.SparkTypes;
import io.winnow.spark.run.SparkVectors;
import io.winnow.spark.run.Task;
import io.winnow.spi.FlowAccess;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/**
 * Runs a user's flow on each batch.
 *
 * @param id stands for the flow, whose builder is another object in each task
 * @param sources in the order in which the flow takes them
 * @param rowByRow whether each result follows its input row, or stands alone
 */
public record FlowJob(
        UUID id,
        BatchFlow builder,
        Map<String, Batch.Input> sources,
        StructType results,
        int batchRows,
        boolean rowByRow)
        implements Job {
    /** Builds the flow on the driver, to learn what it reads and gives. */
    public static FlowJob plan(BatchFlow builder, Source source, boolean rowByRow) {
        int batchRows = source.settings().batchRows();
        Batch batch = new Batch(builder, name -> find(name, source), batchRows);
        if (rowByRow) {
            batch.outputs.forEach(FlowJob::requireRowByRow);
        }
        return new FlowJob(UUID.randomUUID(), builder, batch.sources, batch.outputSchema(), batchRows, rowByRow);
    }

    private static void requireRowByRow(String name, Node output) {
        FlowAccess.access().operationAcrossRows(output).ifPresent(operation -> {
            throw new IllegalArgumentException(
                    ("the output %s needs %s, which looks at other rows and would start again with each batch: use one"
                                    + " of Spark's window functions, or mapBatches for a result within each batch")
                            .formatted(name, operation));
        });
    }

    private static Batch.Input find(String name, Source source) {
        int place = source.read(functions.col(name));
        Attribute field = source.field(place);
        ColumnType type = SparkTypes.storedAs(field.dataType())
                .filter(_ -> !(field.dataType() instanceof DecimalType))
                .orElseThrow(() -> Source.refusal("input", field, "a boolean, integer, float, date, time or interval"));
        return new Batch.Input(place, type, field.nullable());
    }

    @Override
    public Iterator<InternalRow> run(Iterator<UnsafeRow> input, Task task) {
        InternalRow result = new SpecificInternalRow(results);
        JoinedRow joined = new JoinedRow();
        return Batches.map(input, batchRows, rowByRow, rows -> {
            List<Column> outputs = compute(rows.size(), (field, column) -> copy(rows::get, field, column), task);
            return Iterator.tabulate(outputs.getFirst().length(), i -> {
                for (int field = 0; field < outputs.size(); field++) {
                    SparkTypes.copy(outputs.get(field), (int) i, result, field);
                }
                return rowByRow ? joined.apply(rows.get((int) i), result) : result;
            });
        });
    }

    /** The other columns pass through untouched, which costs far less than holding the rows. */
    @Override
    public Optional<OnVectors> onVectors() {
        return rowByRow ? Optional.of(this::extend) : Optional.empty();
    }

    private Iterator<ColumnarBatch> extend(Iterator<ColumnarBatch> input, Task task) {
        OnHeapColumnVector[] vectors = OnHeapColumnVector.allocateColumns(0, results);
        return input.map(batch -> {
            for (OnHeapColumnVector vector : vectors) {
                vector.reset();
                vector.reserve(batch.numRows());
            }
            for (int first = 0; first < batch.numRows(); first += Math.min(batchRows, batch.numRows() - first)) {
                fill(vectors, batch, first, task);
            }
            return new ColumnarBatch(
                    Stream.concat(IntStream.range(0, batch.numCols()).mapToObj(batch::column), Stream.of(vectors))
                            .toArray(ColumnVector[]::new),
                    batch.numRows());
        });
    }

    /** Writes the results of as many rows from {@code first} on as one run takes. */
    private void fill(OnHeapColumnVector[] vectors, ColumnarBatch batch, int first, Task task) {
        Filler filler = (field, column) -> {
            if (SparkVectors.canRead(batch.column(field))) {
                SparkVectors.read(batch.column(field), first, column);
            } else {
                copy(i -> batch.getRow(first + i), field, column);
            }
        };
        List<Column> outputs = compute(Math.min(batchRows, batch.numRows() - first), filler, task);
        for (int field = 0; field < outputs.size(); field++) {
            SparkVectors.write(outputs.get(field), vectors[field], first);
        }
    }

    /** Fills a column, which already has the length of the batch, from a field of the input. */
    private interface Filler {
        void fill(int field, Column column);
    }

    private static void copy(IntFunction<InternalRow> rows, int field, Column column) {
        for (int i = 0; i < column.length(); i++) {
            SparkTypes.copy(rows.apply(i), field, column, i);
        }
    }

    private List<Column> compute(int count, Filler filler, Task task) {
        Compiled compiled = task.pipeline(id, this::wire);
        long start = System.nanoTime();
        int input = 0;
        for (Batch.Input source : sources.values()) {
            filler.fill(source.field(), compiled.input(input++).reshape(Shape.of(count)));
        }
        task.timeSince(Metric.FILL_TIME, start);
        task.run(compiled);

        List<Column> outputs =
                IntStream.range(0, results.size()).mapToObj(compiled::output).toList();
        int length = rowByRow ? count : outputs.getFirst().length();
        for (int i = 0; i < outputs.size(); i++) {
            if (outputs.get(i).length() != length) {
                throw new IllegalArgumentException("the output %s has %d values, but must have %d, as %s"
                        .formatted(
                                results.apply(i).name(),
                                outputs.get(i).length(),
                                length,
                                rowByRow
                                        ? "the batch has rows; mapBatches takes other lengths"
                                        : results.apply(0).name() + " has"));
            }
        }
        return outputs;
    }

    private Compiled.Wiring wire() {
        Batch batch = new Batch(
                builder, name -> Optional.ofNullable(sources.get(name)).orElseThrow(FlowJob::changed), batchRows);
        if (!List.copyOf(batch.sources.keySet()).equals(List.copyOf(sources.keySet()))
                || !batch.outputSchema().equals(results)) {
            throw changed();
        }
        return batch.wiring();
    }

    private static IllegalStateException changed() {
        return new IllegalStateException("the BatchFlow built one flow on the driver, and another on the executor");
    }

    @Override
    public String toString() {
        return "FlowJob" + sources.keySet();
    }
}
