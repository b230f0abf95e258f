package io.winnow.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.winnow.Column;
import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import io.winnow.internal.step.Tuning;
import io.winnow.spi.FlowAccess;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** A flow of small columns, with what each of its outputs should be. They share one pipeline, since compiling for a device is slow. */
final class Expectations {
    final Flow flow = new Flow();

    private final Map<Node, PlainColumn> expected = new LinkedHashMap<>();
    private int inputs;

    Node input(Column values) {
        return flow.input("input " + inputs++, values);
    }

    Node input(ColumnType type, Number... values) {
        return input(plain(type, values).toColumn());
    }

    void expect(Node node, PlainColumn values) {
        expected.put(flow.output(node), values);
    }

    void expect(Node node, ColumnType type, Number... values) {
        expect(node, plain(type, values));
    }

    private static PlainColumn plain(ColumnType type, Number... values) {
        return new PlainColumn(type, Arrays.asList(values))
                .map(
                        type,
                        value -> value == null ? null : PlainColumn.fit(type, value.doubleValue(), value.longValue()));
    }

    /** A GPU fuses even these short columns, which also leaves it fewer kernels to compile. */
    void check() {
        Tuning usual = Tuning.DEFAULT;
        Tuning.Gpu gpu = usual.gpu();
        FlowAccess.access()
                .tune(
                        flow,
                        new Tuning(
                                usual.networkLength(),
                                usual.fusedGatherLength(),
                                usual.fewestPackedColumns(),
                                usual.fusedDepth(),
                                usual.mostPicks(),
                                usual.cpu(),
                                new Tuning.Gpu(
                                        gpu.mergeLength(),
                                        gpu.embeddedMergeLength(),
                                        gpu.selectLength(),
                                        0,
                                        gpu.steeredLength()),
                                usual.crossovers()));
        try (Pipeline pipeline = Suite.compile(flow)) {
            pipeline.run();
            assertAll(expected.entrySet().stream()
                    .map(each -> () -> assertThat(PlainColumn.of(pipeline.output(each.getKey())))
                            .as(each.getKey()::toString)
                            .isEqualTo(each.getValue())));
        }
    }
}
