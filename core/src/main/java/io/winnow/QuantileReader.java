package io.winnow;

import io.winnow.internal.plan.Options;
import io.winnow.internal.plan.Quantiles;
import io.winnow.internal.plan.Value;
import java.util.List;

/**
 * Reads any number of quantiles from one run. The flow only sorts each segment, and each quantile is then looked up on
 * the host, so it costs no more than its own result. {@link Node#quantile} gives the same bits as a node, which other
 * operations can use, but adds steps and memory to the flow for each quantile.
 *
 * {@snippet :
 * QuantileReader delays = new QuantileReader(airports.of(delay), airports.segments());
 * try (Pipeline pipeline = flow.compile()) {
 *     pipeline.run();
 *     Column medians = delays.read(pipeline).quantile(0.5);
 * }
 * }
 */
public final class QuantileReader {
    private final QuantileMethod method;
    private final List<Node> outputs;

    /**
     * Adds the outputs that it needs to the flow of a node.
     *
     * @param options those of {@link Node#quantile}
     */
    public QuantileReader(Node values, Option... options) {
        Flow flow = values.flow();
        Options given = flow.options("quantiles", Options.OF_QUANTILE, options);
        Value numbers = values.numbers("quantile").value();
        Quantiles.Sorted sorted = flow.planner("quantiles", values).quantiles().sort(numbers, given);
        method = given.method();
        outputs = List.of(
                flow.output(flow.add("sort", options, new Value(sorted.values()), List.of(values))),
                flow.output(flow.add("starts", options, new Value(sorted.starts()), List.of(values))),
                flow.output(flow.add("counts", options, new Value(sorted.counts()), List.of(values))));
    }

    /** The segments of a pipeline's last run, which can be used until it runs again or is closed. */
    public SortedSegments read(Pipeline pipeline) {
        return read(outputs.stream().map(pipeline::output).toList());
    }

    List<Node> outputs() {
        return outputs;
    }

    SortedSegments read(List<Column> columns) {
        return new SortedSegments(columns.get(0), columns.get(1), columns.get(2), method);
    }
}
