package io.winnow.benchmarks;

import io.winnow.Backend;
import io.winnow.Column;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Option;
import io.winnow.Pipeline;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Winnow as a pipeline on its own columns. On a GPU the data stays there, unless it is made to travel. */
final class Compiled implements Contender {
    /** The outputs of a flow, given its inputs. */
    interface Work {
        List<Node> of(List<Node> inputs);
    }

    private final List<Node> inputs = new ArrayList<>();
    private final List<Node> outputs;
    private final Pipeline pipeline;
    private final double compileMillis;
    private final double readyMillis;
    private ToLongFunction<Column[]> check = Checksum::of;
    private boolean travels;

    /** Compiles for the shapes of the data, and fills nothing. */
    Compiled(Backend backend, List<Data> capacities, Work work) {
        Flow flow = new Flow();
        for (Data data : capacities) {
            String name = "input " + inputs.size();
            inputs.add(
                    data.nullable()
                            ? flow.nullableInput(name, data.type(), data.shape())
                            : flow.input(name, data.type(), data.shape()));
        }
        outputs = work.of(inputs).stream().map(flow::output).toList();
        // Finding the device starts TornadoVM, which is no part of compiling.
        var _ = backend.device();
        long start = System.nanoTime();
        pipeline = flow.compile(backend);
        compileMillis = (System.nanoTime() - start) / 1e6;
        readyMillis = ManagementFactory.getRuntimeMXBean().getUptime();
    }

    static Compiled on(Backend backend, List<Data> data, Work work) {
        return new Compiled(backend, data, work).fill(data);
    }

    /** Puts every column in the order of the first. */
    static Work sortByFirst(Option... options) {
        return columns -> columns.stream()
                .map(column -> column.sortBy(columns.getFirst(), options))
                .toList();
    }

    Compiled fill(List<Data> data) {
        IntStream.range(0, data.size()).parallel().forEach(i -> {
            // Asking a pipeline's column for its memory would have it uploaded in every run.
            try (Column values = Column.allocate(data.get(i).type(), data.get(i).shape())) {
                data.get(i).writeTo(values.memory());
                if (data.get(i).nullable()) {
                    IntStream.range(0, values.length())
                            .filter(data.get(i)::isNull)
                            .forEach(values.makeNullable()::setNull);
                }
                pipeline.input(inputs.get(i)).copyFrom(values);
            }
        });
        return this;
    }

    /** Has each run start from inputs that the host has just written, and end with the outputs on the host. */
    Compiled travelling() {
        travels = true;
        return this;
    }

    Compiled checkedBy(ToLongFunction<Column[]> other) {
        check = other;
        return this;
    }

    @Override
    public void run() {
        if (travels) {
            touchInputs();
        }
        pipeline.run();
        if (travels) {
            touchOutputs();
        }
    }

    /** Waits until the frame before has reached the host, and starts one that the host has just written. */
    void nextFrame() {
        pipeline.await();
        touchInputs();
        pipeline.start();
    }

    private void touchInputs() {
        inputs.stream().map(pipeline::input).forEach(keys -> keys.setDouble(0, keys.getDouble(0)));
    }

    private void touchOutputs() {
        outputs.forEach(output -> pipeline.output(output).getDouble(0));
    }

    @Override
    public long checksum() {
        pipeline.await();
        return check.applyAsLong(outputs.stream().map(pipeline::output).toArray(Column[]::new));
    }

    @Override
    public Map<Measurement.Fact, Double> facts() {
        return Map.of(
                Measurement.Fact.COMPILE_MILLIS,
                compileMillis,
                Measurement.Fact.READY_MILLIS,
                readyMillis,
                Measurement.Fact.COLUMN_BYTES,
                columnBytes(),
                Measurement.Fact.SCRATCH_BYTES,
                (double) pipeline.profile().scratchBytes());
    }

    private double columnBytes() {
        return Stream.concat(
                        inputs.stream().map(pipeline::input), outputs.stream().map(pipeline::output))
                .mapToDouble(
                        column -> (double) column.length() * (column.type().byteSize() + (column.isNullable() ? 1 : 0)))
                .sum();
    }

    @Override
    public void close() {
        pipeline.close();
    }
}
