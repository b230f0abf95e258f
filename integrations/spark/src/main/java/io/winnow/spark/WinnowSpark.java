package io.winnow.spark;

import io.winnow.ColumnType;
import io.winnow.Direction;
import io.winnow.Window;
import io.winnow.spark.job.ArrayJob;
import io.winnow.spark.job.FlowJob;
import io.winnow.spark.job.ImageFolder;
import io.winnow.spark.job.ImageJob;
import io.winnow.spark.job.QuantilesJob;
import io.winnow.spark.job.TopJob;
import io.winnow.spark.plan.Source;
import io.winnow.spark.run.SparkTypes;
import io.winnow.spark.sort.SortKey;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/**
 * Winnow's work on Spark's Datasets. Spark partitions, shuffles and retries, and Winnow does each partition, on the backend
 * that {@code spark.winnow.backend} names and the GPU that Spark assigns.
 *
 * {@snippet :
 * Dataset<Row> sorted = WinnowSpark.sort(flights, col("airport"), col("delay").desc());
 * Dataset<Row> worst = WinnowSpark.top(flights, 10, List.of(col("delay").desc()), List.of(col("airport")));
 * }
 *
 * <p>Results are those of Spark SQL, in its order: -0.0 ties with 0.0, NaN is the greatest number, and nulls are the least
 * unless a key says otherwise. A key is a number, boolean, date, time, interval, binary, or text in a binary collation.
 * Other columns may have any type. Calls that return a Dataset are lazy, and throw {@link IllegalArgumentException} at once
 * for a type or a setting that they cannot take.
 */
public final class WinnowSpark {
    private WinnowSpark() {}

    /** As {@code rows.orderBy(keys)}. Rows that tie come in any order. */
    public static Dataset<Row> sort(Dataset<Row> rows, Column... keys) {
        Source source = Source.whole(rows);
        return source.sort(source.keys(atLeastOne(List.of(keys))));
    }

    /**
     * The rows whose {@code row_number()} is at most {@code k}, in a window that is partitioned by {@code per} and ordered by
     * {@code by}. With no columns in {@code per}, all rows are one group.
     */
    public static Dataset<Row> top(Dataset<Row> rows, int k, List<Column> by, List<Column> per) {
        if (k < 0) {
            throw new IllegalArgumentException("k is " + k + ", but must be at least 0");
        }
        Source source = Source.whole(rows);
        List<SortKey> order = source.keys(atLeastOne(by));
        List<SortKey> groups = source.keys(per);
        return source.filter(new TopJob(k, order, groups, true), new TopJob(k, order, groups, false));
    }

    /**
     * As {@code rows.groupBy(per).agg(percentile(of, at).as("quantiles"))}: exact, without the nulls, and an array of
     * doubles, or null for a group that has no number.
     *
     * @param at each from 0 to 1
     */
    public static Dataset<Row> quantiles(Dataset<Row> rows, Column of, double[] at, List<Column> per) {
        if (at.length == 0 || !DoubleStream.of(at).allMatch(q -> q >= 0 && q <= 1)) {
            throw new IllegalArgumentException(
                    "at is " + Arrays.toString(at) + ", but must be one or more quantiles from 0 to 1");
        }
        Source source = Source.partOf(rows);
        if (!(source.resolve(of).dataType() instanceof NumericType)) {
            throw Source.refusal("column", source.resolve(of), "a number");
        }
        List<SortKey> groups = source.keys(per);
        int values = source.read(of.cast(DataTypes.DoubleType).as("value"));
        return source.pick(
                new QuantilesJob(values, DoubleStream.of(at).boxed().toList(), groups),
                one("quantiles", DataTypes.createArrayType(DataTypes.DoubleType, false)),
                Stream.concat(groups.stream().map(SortKey::column), Stream.of(values + 1))
                        .toList());
    }

    /**
     * As {@code rows.withColumn(name, sort_array(array, ascending))}, except that -0.0 is always less than 0.0.
     *
     * @param array of booleans, integers, floats, decimals of up to 18 digits, dates, times or intervals
     */
    public static Dataset<Row> sortArray(Dataset<Row> rows, String name, Column array, Direction direction) {
        Source source = Source.whole(rows);
        int field = source.read(array);
        ColumnType type = elementType(
                source.field(field),
                _ -> true,
                "an array of booleans, integers, floats, decimals of up to 18 digits, dates, times or intervals");
        return source.extend(
                new ArrayJob(field, type, ArrayJob.Result.valueOf(direction.name())),
                one(name, source.field(field).dataType()));
    }

    /**
     * Adds a column of doubles, with what {@code median} gives for the elements of each array: null if it has no number.
     *
     * @param array of integers or floats
     */
    public static Dataset<Row> arrayMedian(Dataset<Row> rows, String name, Column array) {
        Source source = Source.whole(rows);
        int field = source.read(array);
        ColumnType type = elementType(
                source.field(field),
                element -> element instanceof NumericType && !(element instanceof DecimalType),
                "an array of integers or floats");
        return source.extend(new ArrayJob(field, type, ArrayJob.Result.MEDIAN), one(name, DataTypes.DoubleType));
    }

    private static ColumnType elementType(Attribute field, Predicate<DataType> allowed, String rule) {
        return Optional.ofNullable(field.dataType() instanceof ArrayType array ? array.elementType() : null)
                .filter(allowed)
                .flatMap(SparkTypes::storedAs)
                .orElseThrow(() -> Source.refusal("column", field, rule));
    }

    /**
     * Adds a column with the median filter of each image, in the image's own format. Borders reflect, and each channel and
     * page is filtered alone. A row whose image is null gets null, and a damaged image fails the job, naming the row's
     * {@code path} if it has one.
     *
     * @param image the bytes of a PNG, TIFF or JPEG file, as in the column {@code content} of Spark's {@code binaryFile}
     */
    public static Dataset<Row> medianFilter(
            Dataset<Row> rows, String name, Column image, int windowRows, int windowColumns) {
        return medianFilter(rows, name, image, Window.median(windowRows, windowColumns));
    }

    /** The same with any window. One of two axes takes each page alone, and one of three crosses the pages of a stack. */
    public static Dataset<Row> medianFilter(Dataset<Row> rows, String name, Column image, Window window) {
        if (window.footprint().axes() == 1) {
            throw new IllegalArgumentException(
                    "the footprint, %s, has 1 axis, but an image needs 2 or 3".formatted(window.footprint()));
        }
        Source source = Source.whole(rows);
        int field = source.read(image);
        if (!(source.field(field).dataType() instanceof BinaryType)) {
            throw Source.refusal("image", source.field(field), "binary");
        }
        boolean hasPath = Stream.of(rows.schema().fields())
                .anyMatch(f -> f.name().equals("path") && f.dataType() instanceof StringType);
        int label = source.read(
                hasPath
                        ? rows.col("path")
                        : functions.lit("a value of " + source.field(field).name()));
        return source.extend(new ImageJob(field, label, window), one(name, DataTypes.BinaryType));
    }

    /**
     * Writes the {@link #medianFilter} of each PNG, TIFF and JPEG file under one folder to the same name under another, and
     * returns how many there were. Both may be on any of Hadoop's file systems.
     *
     * @throws java.nio.file.FileAlreadyExistsException before anything is written, if one of those names is taken
     */
    public static long medianFilterFolder(SparkSession spark, String from, String to, int windowRows, int windowColumns)
            throws IOException {
        return medianFilterFolder(spark, from, to, windowRows, windowColumns, SaveMode.ErrorIfExists);
    }

    /**
     * The same, with a choice for each name that is taken: {@code Overwrite} replaces that file, {@code Ignore} keeps it and
     * leaves its image out, and the other modes refuse. Files of other names always stay. It returns how many it wrote.
     */
    public static long medianFilterFolder(
            SparkSession spark, String from, String to, int windowRows, int windowColumns, SaveMode mode)
            throws IOException {
        return medianFilterFolder(spark, from, to, Window.median(windowRows, windowColumns), mode);
    }

    /** The same with any window. */
    public static long medianFilterFolder(SparkSession spark, String from, String to, Window window, SaveMode mode)
            throws IOException {
        ImageFolder folder = new ImageFolder(spark, from, to);
        return folder.write(medianFilter(folder.read(mode), "content", functions.col("content"), window));
    }

    /**
     * Adds the outputs of a flow as columns, each in place of any of its name. The flow must work row by row: one that sorts,
     * scans, ranks or sums is refused, since its result would depend on where Spark happens to end a batch.
     */
    public static Dataset<Row> withColumns(Dataset<Row> rows, BatchFlow flow) {
        Source source = Source.whole(rows);
        FlowJob job = FlowJob.plan(flow, source, true);
        return source.extend(job, job.results());
    }

    /**
     * Gives only the outputs of a flow, which within a batch must be equally long, but may be a top-k, a filter or a sum of
     * that batch. Within the flow, order is Winnow's own.
     */
    public static Dataset<Row> mapBatches(Dataset<Row> rows, BatchFlow flow) {
        Source source = Source.partOf(rows);
        FlowJob job = FlowJob.plan(flow, source, false);
        return source.replace(job, job.results());
    }

    private static List<Column> atLeastOne(List<Column> keys) {
        if (keys.isEmpty()) {
            throw new IllegalArgumentException("an order needs at least one key, but has none");
        }
        return keys;
    }

    private static StructType one(String name, DataType type) {
        return new StructType().add(Objects.requireNonNull(name, "name"), type);
    }
}
