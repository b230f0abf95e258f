package io.winnow;

import io.winnow.internal.memory.Elements;
import io.winnow.internal.plan.Marks;
import io.winnow.internal.plan.Options;
import io.winnow.internal.plan.Planner;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Step.Scan.Form;
import io.winnow.internal.step.Tuning;
import io.winnow.internal.step.UserCode;
import io.winnow.spi.FlowAccess;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Implements {@link FlowAccess} here, where the package-private parts of a flow can be reached. */
final class FlowInternals extends FlowAccess {
    @Override
    public Program program(Flow flow, Collection<Node> outputs) {
        return flow.program(outputs.stream().map(this::output).toList());
    }

    @Override
    public void tune(Flow flow, Tuning tuning) {
        flow.tune(tuning);
    }

    @Override
    public Buffer input(Node node) {
        return node.value().data();
    }

    @Override
    public Node extreme(Node values, Reduction reduction, Form form, Supplier<Number> ofNoValues, Option... options) {
        Flow flow = values.flow();
        Buffer source = values.value().data();
        Options given = flow.options(reduction.name(), Options.OF_SCAN, options);
        if (given.segments().marks(flow.constants()).kind() == Marks.Kind.SLOTS) {
            throw new IllegalArgumentException(
                    "%s in a task graph takes no slots: give the segments as counts or offsets".formatted(reduction));
        }
        Number empty = form == Form.EXCLUSIVE || given.segments().mayHaveEmpty() ? ofNoValues.get() : 0;
        Planner planner = flow.planner(reduction.name(), values);
        Buffer extremes = planner.scans()
                .extreme(
                        values.value(),
                        reduction,
                        form,
                        planner.segments().divide(source, given),
                        Elements.bitsOf("the result for no values", empty, source.type()));
        return flow.add(reduction.name(), new Value(extremes), List.of(values));
    }

    @Override
    public Buffer output(Node node) {
        return node.flow().ports().outputValue(node).data();
    }

    @Override
    public Map<Buffer, MemorySegment> constants(Flow flow) {
        return flow.constants().columns().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, constant -> constant.getValue().forReading()));
    }

    @Override
    public Optional<String> operationAcrossRows(Node node) {
        return node.flow().diagram().operationAcrossRows(node);
    }

    @Override
    public Node addStage(
            String name, UserCode code, List<Node> sources, Node like, boolean ownLengths, ColumnType type) {
        Flow flow = sources.getFirst().flow();
        List<Value> values = sources.stream().map(flow::own).toList();
        sources.forEach(source -> flow.lineage().requireNumbers(source, name));
        Buffer shape = flow.own(like).data();
        Node stage = flow.add(
                name,
                flow.planner(name, sources.getFirst()).stages().stage(name, code, values, shape, ownLengths, type),
                sources);
        return ownLengths ? stage : flow.diagram().rowByRow(stage);
    }
}
