package io.winnow.spark;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Node;
import io.winnow.Operator;
import io.winnow.Ranking;
import io.winnow.Reduction;
import io.winnow.spark.run.Metric;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    /** Spark reads Parquet into vectors of 4,096 rows, which are longer than a batch here, and come from several files. */
    @Test
    void aFlowOnParquetMakesNoRowsAndGivesTheSame(@TempDir Path folder) {
        set("batchRows", "1000");
        SPARK.range(0, 15_000, 1, 3)
                .selectExpr(
                        "id",
                        "nullif(id % 7, 3) * 0.5d as x",
                        "tinyint(id % 5) as small",
                        "id % 3 = 0 as flag",
                        "array(string(id)) as text")
                .write()
                .mode("overwrite")
                .parquet(folder.toString());
        Dataset<Row> files = SPARK.read().parquet(folder.toString());
        Dataset<Row> result = WinnowSpark.withColumns(files, batch -> {
            batch.output("x", batch.input("x").apply(Operator.TIMES, 2));
            batch.output("less", batch.input("small").apply(Operator.LESS, 2).apply(Operator.MIN, batch.input("flag")));
            batch.output("low", batch.input("id").cast(ColumnType.UINT8));
        });
        assertThat(result.queryExecution().executedPlan().toString()).containsPattern("ColumnarToRow\\s+\\+- Winnow");
        assertSameRows(
                result.withColumn("file", functions.input_file_name()),
                files.withColumn("x", expr("x * 2"))
                        .withColumn("less", expr("small < 2 and flag"))
                        .withColumn("low", expr("smallint(id % 256)"))
                        .withColumn("file", functions.input_file_name()));
    }

    /** So few values are stored in a dictionary, and the column that names a folder is a constant, or a constant null. */
    @Test
    void everyTypePassesThroughColumnVectorsWithItsNulls(@TempDir Path folder) {
        set("batchRows", "300");
        List<String> types = List.of("boolean", "tinyint", "smallint", "int", "bigint", "float", "double");
        SPARK.range(0, 3000, 1, 1)
                .selectExpr(Stream.concat(
                                Stream.of("id", "int(nullif(id % 2, 1)) as part"),
                                types.stream()
                                        .map(type -> "cast(nullif(id %% 11 - 3, 5) as %1$s) as `%1$s`".formatted(type)))
                        .toArray(String[]::new))
                .write()
                .mode("overwrite")
                .partitionBy("part")
                .parquet(folder.toString());
        Dataset<Row> files = SPARK.read().parquet(folder.toString());
        Dataset<Row> result = WinnowSpark.withColumns(files, batch -> {
            for (String name : List.of("part", "boolean", "tinyint", "smallint", "int", "bigint", "float", "double")) {
                batch.output(name, batch.input(name));
            }
        });
        assertThat(result.queryExecution().executedPlan().toString()).containsPattern("ColumnarToRow\\s+\\+- Winnow");
        assertSameRows(result, files);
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
    }

    static Stream<Named<UnaryOperator<Node>>> operationsAcrossRows() {
        return Stream.of(
                Named.of("sort", x -> x.sort()),
                Named.of("scan", x -> x.scan(Reduction.SUM)),
                Named.of("ranks", x -> x.ranks(Ranking.MIN)),
                Named.of("a share of the sum", x -> x.apply(Operator.DIVIDED_BY, x.reduce(Reduction.SUM))),
                Named.of("top", x -> x.top(2).values()));
    }

    @ParameterizedTest
    @MethodSource("operationsAcrossRows")
    void aColumnThatWouldDependOnWhereBatchesEndIsRefusedOnTheDriver(UnaryOperator<Node> operation) {
        assertThatThrownBy(() -> WinnowSpark.withColumns(rows, batch -> {
                    batch.output("same", batch.input("id"));
                    batch.output("y", operation.apply(batch.input("x")).apply(Operator.PLUS, 1));
                }))
                .hasMessageStartingWith("the output y needs ")
                .hasMessageContaining("mapBatches");
    }

    @ParameterizedTest
    @ValueSource(strings = {"select max(id) from global_temp.%s", "select (select max(id) from global_temp.%s)"})
    void anotherSessionReadsAResultThroughAGlobalView(String query) {
        WinnowSpark.withColumns(
                        rows, batch -> batch.output("id", batch.input("id").apply(Operator.PLUS, 1)))
                .createOrReplaceGlobalTempView("added");
        WinnowSpark.sort(rows, functions.col("x")).createOrReplaceGlobalTempView("sorted");
        assertThat(SPARK.newSession().sql(query.formatted("added")).first().getLong(0))
                .isEqualTo(4000);
        assertThat(SPARK.newSession().sql(query.formatted("sorted")).first().getLong(0))
                .isEqualTo(3999);
    }
}
