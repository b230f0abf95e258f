package io.winnow.spark.plan;

import io.winnow.spark.job.Job;
import io.winnow.spark.run.Metric;
import io.winnow.spark.run.Scala;
import io.winnow.spark.run.Settings;
import io.winnow.spark.run.Task;
import io.winnow.spark.sort.SortKey;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.physical.Distribution;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.json4s.JValue;
import scala.Function1;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** A job in Spark's physical plan. Spark adds the shuffle that its distribution needs. */
@SuppressWarnings({"unchecked", "serial"}) // Scala's copy has no types, and its lists are serializable.
final class JobExec extends SparkPlan implements PlanNode {
    private final Job job;
    private final Seq<Attribute> output;
    private final SparkPlan child;
    private final Map<Metric, SQLMetric> metrics = new EnumMap<>(Metric.class);

    JobExec(Job job, Seq<Attribute> output, SparkPlan child) {
        this.job = job;
        this.output = output;
        this.child = child;
    }

    /** All that travels to an executor. */
    private record OnPartition(Job job, Settings settings, StructType schema, Map<Metric, SQLMetric> metrics)
            implements Function1<Iterator<InternalRow>, Iterator<InternalRow>>, Serializable {
        @Override
        public Iterator<InternalRow> apply(Iterator<InternalRow> rows) {
            SQLMetric count = Objects.requireNonNull(metrics.get(Metric.ROWS));
            return job.run(rows.map(UnsafeRow.class::cast), new Task(settings, schema, metrics))
                    .map(row -> {
                        count.add(1);
                        return row;
                    });
        }
    }

    @Override
    public RDD<InternalRow> doExecute() {

        return child.execute().mapPartitionsInternal(onPartition(), false, ClassTag.apply(InternalRow.class));
    }

    /** As {@link OnPartition}, for column vectors. */
    private record OnVectors(OnPartition on)
            implements Function1<Iterator<ColumnarBatch>, Iterator<ColumnarBatch>>, Serializable {
        @Override
        public Iterator<ColumnarBatch> apply(Iterator<ColumnarBatch> batches) {
            SQLMetric count = Objects.requireNonNull(on.metrics.get(Metric.ROWS));
            return on.job
                    .onVectors()
                    .orElseThrow()
                    .run(batches, new Task(on.settings, on.schema, on.metrics))
                    .map(batch -> {
                        count.add(batch.numRows());
                        return batch;
                    });
        }
    }

    @Override
    public boolean supportsColumnar() {
        return job.onVectors().isPresent() && child.supportsColumnar();
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        return child.executeColumnar()
                .mapPartitionsInternal(new OnVectors(onPartition()), false, ClassTag.apply(ColumnarBatch.class));
    }

    private OnPartition onPartition() {
        return new OnPartition(job, Settings.of(conf()), child.schema(), registered());
    }

    /** Spark copies an operator many times as it plans, so metrics are made only for the copy that needs them. */
    private synchronized Map<Metric, SQLMetric> registered() {
        for (Metric metric : Metric.values()) {
            metrics.computeIfAbsent(metric, _ -> metric.create(sparkContext()));
        }
        return metrics;
    }

    @Override
    public scala.collection.immutable.Map<String, SQLMetric> metrics() {
        Map<String, SQLMetric> named = new HashMap<>();
        registered()
                .forEach((metric, value) -> named.put(metric == Metric.ROWS ? "numOutputRows" : metric.name(), value));
        return scala.collection.immutable.Map.from(CollectionConverters.asScala(named));
    }

    @Override
    public Seq<Distribution> requiredChildDistribution() {
        return Scala.seq(List.of(job.distribution(Scala.list(child.output()))));
    }

    @Override
    public Partitioning outputPartitioning() {
        return job.ordering().isEmpty() ? new UnknownPartitioning(0) : child.outputPartitioning();
    }

    @Override
    public Seq<SortOrder> outputOrdering() {
        return SortKey.toSpark(job.ordering(), Scala.list(output));
    }

    @Override
    public Seq<Attribute> output() {
        return output;
    }

    @Override
    public AttributeSet producedAttributes() {
        return outputSet();
    }

    @Override
    public Seq<SparkPlan> children() {
        return Scala.seq(List.of(child));
    }

    @Override
    public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
        return new JobExec(job, output, children.head());
    }

    @Override
    public SparkPlan clone() {
        return makeCopy(new Object[] {job, output, child.clone()});
    }

    /** Spark's own would need a public constructor. */
    @Override
    public SparkPlan makeCopy(Object[] parts) {
        JobExec copy = new JobExec((Job) parts[0], (Seq<Attribute>) parts[1], (SparkPlan) parts[2]);
        copy.copyTagsFrom(this);
        return copy;
    }

    @Override
    public List<Object> parts() {
        return List.of(job, output, child);
    }

    /** Spark would look for a Scala constructor. */
    @Override
    public scala.collection.immutable.List<Tuple2<String, JValue>> jsonFields() {
        return Scala.<Tuple2<String, JValue>>seq(List.of()).toList();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof JobExec plan && parts().equals(plan.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String nodeName() {
        return "Winnow";
    }
}
