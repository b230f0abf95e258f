package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.plan.Elementwise;
import io.winnow.internal.plan.ProgramBuilder;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The inputs and outputs of a flow: their buffers, the caller's columns that they are bound to, and which are carried to which. */
final class FlowPorts {
    private final ProgramBuilder steps;
    private final Elementwise elements;
    private final Map<Node, Value> inputs = new LinkedHashMap<>();
    private final Map<Node, Value> outputs = new LinkedHashMap<>();
    private final Map<Buffer, Column> bound = new HashMap<>();
    private final Set<Buffer> outputBuffers = new LinkedHashSet<>();
    private final List<Program.Carry> carries = new ArrayList<>();

    FlowPorts(ProgramBuilder steps, Elementwise elements) {
        this.steps = steps;
        this.elements = elements;
    }

    void addInput(Node node, Value buffers) {
        inputs.put(node, buffers);
    }

    Value addOutput(Node node) {
        return outputs.computeIfAbsent(node, _ -> node.value().map(this::newPort));
    }

    void addOutput(Node node, Column column) {
        requireWritable(node, column, node.capacity().length(), writtenColumns());
        column.requireTakes(node.flow().lineage().of(node).levels());
        Value value = addOutput(node);
        if (bound.containsKey(value.data())) {
            throw new IllegalArgumentException(node.value().data().name() + " is already written to another column");
        }
        if (column.isNullable()) {
            outputs.put(node, new Value(value.data(), maskOf(value)));
        }
        bind(outputValue(node), column);
    }

    void carry(Node next, Node input) {
        String name = input.value().data().name();
        Value target = inputs.get(input);
        if (target == null || carries.stream().anyMatch(carry -> carry.input().equals(target.data()))) {
            throw new IllegalArgumentException("carry needs an input that nothing else is carried to, but %s is %s"
                    .formatted(name, target == null ? "not an input" : "taken"));
        }
        Value value = next.value();
        next.require(input.type(), "what is carried to " + name);
        if (value.valid() != null && target.valid() == null) {
            throw new IllegalArgumentException(
                    "carry needs a nullable input for %s, which may hold nulls, but %s is not: use nullableInput or orElse"
                            .formatted(value.data().name(), name));
        }
        for (Buffer part : target.buffers()) {
            Column column = bound.get(part);
            if (column != null) {
                requireWritable("the column of " + name, column, 0, writtenColumns());
            }
        }
        Value output = addOutput(next);
        carries.add(new Program.Carry(output.data(), target.data()));
        Buffer valid = target.valid();
        if (valid != null) {
            carries.add(new Program.Carry(maskOf(output), valid));
        }
    }

    /** An output's mask, or if it has no nulls, a new output that says so. */
    private Buffer maskOf(Value output) {
        Buffer valid = output.valid();
        steps.startCall("output", output.data());
        return valid != null ? valid : newPort(elements.validity(output));
    }

    Map<Node, Value> inputs() {
        return Map.copyOf(inputs);
    }

    Map<Node, Value> outputs() {
        return Map.copyOf(outputs);
    }

    Map<Buffer, Column> bound() {
        return Map.copyOf(bound);
    }

    List<Program.Carry> carries() {
        return carries;
    }

    /** The caller's columns that a run writes. */
    private List<Column> writtenColumns() {
        return Stream.concat(outputBuffers.stream(), carries.stream().map(Program.Carry::input))
                .map(bound::get)
                .filter(Objects::nonNull)
                .toList();
    }

    void bind(Value value, Column column) {
        List<Buffer> buffers = value.buffers();
        for (int i = 0; i < buffers.size(); i++) {
            bound.put(buffers.get(i), column.parts().get(i));
        }
    }

    /** Checks that a node's values can go to a column of at least that capacity, beside those that other outputs go to. */
    static void requireWritable(Node node, Column column, int capacity, Collection<Column> taken) {
        String role = "the column for " + node.value().data().name();
        node.require(column.type(), "an output to this column");
        column.requireOpen(role);
        if (node.value().valid() != null && !column.isNullable()) {
            throw new IllegalArgumentException(role + " must be nullable, since the values may be null");
        }
        column.parts().forEach(part -> requireWritable(role, part, capacity, taken));
    }

    static void requireWritable(String role, Column column, int capacity, Collection<Column> taken) {
        if (column.rawMemory().isReadOnly()) {
            throw new IllegalArgumentException(role + " must be writable, but is read-only");
        }
        if (column.capacity() < capacity) {
            throw new IllegalArgumentException(
                    "%s must hold %d elements, but is %s".formatted(role, capacity, column.describe()));
        }
        if (taken.stream()
                .anyMatch(other ->
                        other.rawMemory().asOverlappingSlice(column.rawMemory()).isPresent())) {
            throw new IllegalArgumentException(role + " overlaps that of another output");
        }
    }

    /** Adds an output that goes to a new column on the heap, which outlives the pipeline. */
    Column collect(Node node) {
        Value value = addOutput(node);
        Buffer valid = value.valid();
        return onHeap(value.data()).withValidity(valid == null ? null : onHeap(valid));
    }

    private Column onHeap(Buffer buffer) {
        return bound.computeIfAbsent(buffer, _ -> Column.onHeap(buffer.type(), buffer.capacity()));
    }

    /**
     * A buffer for one more output: this one, or a copy if it is an input, a constant or an output already. Equal steps share a buffer,
     * so even the data and the validity of one node may be the same.
     */
    private Buffer newPort(Buffer buffer) {
        Buffer port = steps.isComputed(buffer) && !outputBuffers.contains(buffer) ? buffer : steps.copy(buffer);
        outputBuffers.add(port);
        return port;
    }

    List<Buffer> outputBuffers() {
        return List.copyOf(outputBuffers);
    }

    /** Whether its pipelines use any memory of the caller's. */
    boolean isBound() {
        return !bound.isEmpty();
    }

    /** The buffers that an input's column fills. */
    Value inputValue(Node node) {
        return requireNonNull(inputs.get(node));
    }

    /** What a pipeline keeps for an output, which may be a copy of the node's own value. */
    Value outputValue(Node node) {
        return requireNonNull(outputs.get(node));
    }
}
