package io.winnow.spark;

import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.spark.run.Compiled;
import io.winnow.spark.run.SparkTypes;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Function;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Some consecutive rows of a partition, as the columns of a {@link Flow}. */
public final class Batch {
    /** A column that a flow reads, at its place in the row. */
    public record Input(int field, ColumnType type, boolean nullable) implements Serializable {}

    private final Flow flow = new Flow();
    private final Function<String, Input> finder;
    private final int capacity;
    public final SequencedMap<String, Input> sources = new LinkedHashMap<>();
    private final SequencedMap<String, Node> inputs = new LinkedHashMap<>();
    public final SequencedMap<String, Node> outputs = new LinkedHashMap<>();

    public Batch(BatchFlow builder, Function<String, Input> finder, int capacity) {
        this.finder = finder;
        this.capacity = capacity;
        builder.build(this);
        if (outputs.isEmpty()) {
            throw new IllegalArgumentException("the flow has no output: name at least one with Batch.output");
        }
    }

    /**
     * A column of booleans, integers or floats. A date is its {@code INT32} days, and a timestamp its {@code INT64}
     * microseconds. The node may hold nulls if the schema says that the column may.
     */
    public Node input(String column) {
        Input source = sources.computeIfAbsent(column, finder);
        return inputs.computeIfAbsent(
                column,
                _ -> source.nullable
                        ? flow.nullableInput(column, source.type, capacity)
                        : flow.input(column, source.type, capacity));
    }

    /** Makes a node a column of the result. Unsigned integers become the next wider type, so {@code UINT64} is refused. */
    public void output(String column, Node node) {
        ColumnType held = SparkTypes.holding(node.type())
                .flatMap(SparkTypes::storedAs)
                .orElseThrow(() -> new IllegalArgumentException(
                        "the output %s is %s, which Spark has no type for: cast it".formatted(column, node.type())));
        Node result = flow.output(held == node.type() ? node : node.cast(held));
        if (outputs.putIfAbsent(Objects.requireNonNull(column, "column"), result) != null) {
            throw new IllegalArgumentException("the flow already has an output named " + column);
        }
    }

    public Compiled.Wiring wiring() {
        return new Compiled.Wiring(flow, List.copyOf(inputs.values()), List.copyOf(outputs.values()));
    }

    public StructType outputSchema() {
        return new StructType(outputs.entrySet().stream()
                .map(output -> DataTypes.createStructField(
                        output.getKey(),
                        SparkTypes.holding(output.getValue().type()).orElseThrow(),
                        true))
                .toArray(StructField[]::new));
    }
}
