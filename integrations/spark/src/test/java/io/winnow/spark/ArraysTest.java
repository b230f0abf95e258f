package io.winnow.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.Direction;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArraysTest extends SparkTestBase {
    /** The first batches have arrays of one length. Then come ragged ones: empty, null, and one longer than a batch. */
    private static Dataset<Row> arrays(String element) {
        set("batchRows", "50");
        return SPARK.range(0, 400, 1, 2)
                .selectExpr(
                        "id",
                        "if(id % 31 = 30 and id > 120, null, transform(array_repeat(id, int(case when id < 120 then 9 when id = 333 then 5000 else id % 70 end)), (e, i) -> "
                                + element + ")) as a");
    }

    /** Spark leaves the two zeros as they stood, so there is only one here. */
    @ParameterizedTest
    @EnumSource
    void arraysSortAsInSpark(Direction direction) {
        String wild = "if(e < 120, hash(e, i), " + WILD.formatted("e, i") + " + 0d)";
        Dataset<Row> actual = arrays(wild)
                .selectExpr(
                        "*",
                        "cast(a as array<float>) as f",
                        "transform(a, v -> tinyint(hash(v) % 100)) as b",
                        "transform(a, v -> timestamp_seconds(hash(v))) as t");
        Dataset<Row> expected = actual;
        for (String name : List.of("a", "f", "b", "t")) {
            actual = WinnowSpark.sortArray(actual, name, col(name), direction);
            expected = expected.withColumn(name, functions.sort_array(col(name), direction == Direction.ASCENDING));
        }
        assertSameOrder(actual, expected);
    }

    @Test
    void minusZeroIsLessThanZero() {
        Dataset<Row> zeros = WinnowSpark.sortArray(
                SPARK.sql("select array(0d, -0d, null) as a"), "b", col("a"), Direction.ASCENDING);
        assertThat(lines(zeros)).containsExactly("{\"a\":[0.0,-0.0,null],\"b\":[null,-0.0,0.0]}");
    }

    @Test
    void eachColumnOfTheNameIsReplaced() {
        Dataset<Row> twice = SPARK.sql("select 1 as a, 2 as a, array(2, 1) as b");
        assertSameOrder(
                WinnowSpark.sortArray(twice, "a", col("b"), Direction.ASCENDING),
                twice.withColumn("a", expr("sort_array(b)")));
    }

    @Test
    void mediansAreThoseOfTheElements() {
        Dataset<Row> rows = arrays(WILD.formatted("e, i"));
        assertSameRows(
                WinnowSpark.arrayMedian(rows, "median", col("a")).drop("a"), Oracles.arrayMedians(rows, col("a")));
    }

    @Test
    void otherColumnsAreRefusedByName() {
        Dataset<Row> rows = arrays("string(i)");
        assertThatThrownBy(() -> WinnowSpark.sortArray(rows, "b", col("a"), Direction.ASCENDING))
                .hasMessageStartingWith("the column a is array<string>, but must be");
        assertThatThrownBy(() -> WinnowSpark.arrayMedian(rows, "b", col("id")))
                .hasMessageStartingWith("the column id is bigint, but must be");
    }
}
