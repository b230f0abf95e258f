package io.winnow.spark.job;

import io.winnow.spark.run.Task;
import io.winnow.spark.sort.SortKey;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.physical.Distribution;
import org.apache.spark.sql.catalyst.plans.physical.UnspecifiedDistribution$;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** What is done to each partition. It names columns by their places, so Spark may rename them as it plans. */
public interface Job extends Serializable {
    /** Each row may be overwritten by the next, as those of the input may. */
    Iterator<? extends InternalRow> run(Iterator<UnsafeRow> input, Task task);

    /** The same work on Spark's column vectors, if the job can do it without their rows ever being made. */
    default Optional<OnVectors> onVectors() {
        return Optional.empty();
    }

    interface OnVectors {
        /** Each batch may be overwritten by the next, as those of the input may. */
        Iterator<ColumnarBatch> run(Iterator<ColumnarBatch> input, Task task);
    }

    /** Which rows Spark must bring together first. */
    default Distribution distribution(List<Attribute> input) {
        return UnspecifiedDistribution$.MODULE$;
    }

    /** The order of the result, if the job only reorders each partition's rows, which spares Spark a later sort. */
    default List<SortKey> ordering() {
        return List.of();
    }
}
