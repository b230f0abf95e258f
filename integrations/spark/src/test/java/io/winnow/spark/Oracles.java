package io.winnow.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;

/** The answers of plain Spark SQL. Adding 0 turns -0.0 into 0.0 where Spark would give either. */
final class Oracles {
    private Oracles() {}

    static Dataset<Row> top(Dataset<Row> rows, int k, List<Column> by, List<Column> per) {
        WindowSpec window = Window.partitionBy(per.toArray(Column[]::new)).orderBy(by.toArray(Column[]::new));
        return rows.withColumn("place", functions.row_number().over(window))
                .where(col("place").leq(k))
                .drop("place");
    }

    static Dataset<Row> quantiles(Dataset<Row> rows, Column of, double[] at, List<Column> per) {
        return rows.groupBy(per.toArray(Column[]::new))
                .agg(functions.percentile(of.plus(0), lit(at)).as("quantiles"));
    }

    /** The rows with their column {@code id} alone, and the median of each array. */
    static Dataset<Row> arrayMedians(Dataset<Row> rows, Column array) {
        return rows.select(col("id"), functions.explode_outer(array).as("element"))
                .groupBy("id")
                .agg(functions.median(col("element").plus(0)).as("median"));
    }
}
