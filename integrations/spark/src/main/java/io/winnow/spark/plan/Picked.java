package io.winnow.spark.plan;

import io.winnow.spark.job.Job;
import io.winnow.spark.run.Scala;
import io.winnow.spark.run.Task;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.physical.Distribution;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** A job whose rows are cut down to some of their fields, and packed as Spark's other operators expect. */
record Picked(Job job, List<BoundReference> fields) implements Job {
    @Override
    public Distribution distribution(List<Attribute> input) {
        return job.distribution(input);
    }

    @Override
    public Iterator<UnsafeRow> run(Iterator<UnsafeRow> input, Task task) {
        UnsafeProjection projection = UnsafeProjection.create(Scala.<Expression>seq(fields));
        return job.run(input, task).map(row -> projection.apply(row));
    }

    @Override
    public Optional<OnVectors> onVectors() {
        return job.onVectors()
                .map(whole -> (input, task) -> whole.run(input, task)
                        .map(batch -> new ColumnarBatch(
                                fields.stream()
                                        .map(field -> batch.column(field.ordinal()))
                                        .toArray(ColumnVector[]::new),
                                batch.numRows())));
    }

    @Override
    public String toString() {
        return job.toString();
    }
}
