package io.winnow.spark;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Node;
import io.winnow.Operator;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlowsTest extends SparkTestBase {
    private final Dataset<Row> rows = table(4000);

    @Test
    void aFlowAddsAndReplacesColumnsWithOnePipelineForEachTask() {
        set("batchRows", "300");
        set("keepPipeline", "0s");
        Dataset<Row> result = WinnowSpark.withColumns(rows, batch -> {
            Node _ = batch.input("g");
            batch.output("X", batch.input("x").apply(Operator.TIMES, 2));
            batch.output("low", batch.input("ID").cast(ColumnType.UINT8));
        });
        Metrics metrics = assertSameOrder(
                result, rows.withColumn("X", expr("x * 2")).withColumn("low", expr("smallint(id % 256)")));
        assertThat(metrics.get(RUNS)).isEqualTo(3 * 4);
        assertThat(metrics.get(Metric.COMPILED)).isEqualTo(3);
    }

    /** One task reads all three files, and batches span them. */
    @Test
    void rowsStillKnowTheirFiles(@TempDir Path folder) {
        set("batchRows", "70");
        SPARK.range(0, 300, 1, 3).write().mode("overwrite").parquet(folder.toString());
        Dataset<Row> files = SPARK.read().parquet(folder.toString()).coalesce(1);
        assertSameRows(
                WinnowSpark.withColumns(files, batch -> batch.output("id", batch.input("id")))
                        .withColumn("file", functions.input_file_name()),
                files.withColumn("file", functions.input_file_name()));
    }

    @Test
    void aFlowMayGiveFewerRows() {
        set("batchRows", "500");
        Dataset<Row> greatest = WinnowSpark.mapBatches(
                rows,
                batch -> batch.output(
                        "id", batch.input("id").top(2, Direction.DESCENDING).values()));
        assertSameRows(greatest, rows.select("id").where("id % 500 >= 498"));
    }

    @Test
    void wrongFlowsAreRefusedByName() {
        assertThatThrownBy(() -> WinnowSpark.withColumns(rows, batch -> batch.input("cargo")))
                .hasMessageStartingWith("the input cargo is map");
        assertThatThrownBy(() -> WinnowSpark.withColumns(rows, batch -> batch.input("x")))
                .hasMessageContaining("no output");
        Dataset<Row> shorter = WinnowSpark.withColumns(
                rows, batch -> batch.output("best", batch.input("id").top(2).values()));
        assertThatThrownBy(shorter::collectAsList)
                .hasMessageContaining("the output best has 2 values, but must have 1000");
    }
}
