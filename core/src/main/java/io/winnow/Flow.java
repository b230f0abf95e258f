package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.plan.Constants;
import io.winnow.internal.plan.Diagram;
import io.winnow.internal.plan.Lineage;
import io.winnow.internal.plan.Options;
import io.winnow.internal.plan.Planner;
import io.winnow.internal.plan.ProgramBuilder;
import io.winnow.internal.plan.Promotion;
import io.winnow.internal.plan.Value;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Tuning;
import io.winnow.spi.FlowAccess;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A dataflow graph: inputs, operations on their {@link Node}s, and outputs. It is compiled once and run many times.
 *
 * {@snippet :
 * Flow flow = new Flow();
 * Node score = flow.input("score", ColumnType.FLOAT32, 1_000_000);
 * Node order = flow.output(score.argsort(Direction.DESCENDING));
 * try (Pipeline pipeline = flow.compile()) {
 *     pipeline.input(score).copyFrom(scores);
 *     pipeline.run();
 *     int[] best = pipeline.output(order).toIntArray();
 * }
 * }
 *
 * <p>One thread builds a flow. Once built, any thread may compile it, and each pipeline is independent of the others.
 */
public final class Flow {
    static {
        FlowAccess.install(new FlowInternals());
    }

    private final Diagram<Node> diagram = new Diagram<>();
    private final Lineage<Node> lineage =
            new Lineage<>(node -> node.value().data().name(), Levels::numbers);
    private final ProgramBuilder steps = new ProgramBuilder();
    private final Constants constants = new Constants(steps);
    private final Planner planner = Planner.of(steps, constants, segments -> segments.marks(constants));
    private final FlowPorts ports = new FlowPorts(steps, planner.elements());
    private final Set<String> inputNames = new HashSet<>();
    private Tuning tuning = Tuning.DEFAULT;

    /** An empty flow. */
    public Flow() {}

    /** Adds an input of up to {@code capacity} elements. */
    public Node input(String name, ColumnType type, int capacity) {
        return input(name, type, Shape.of(capacity));
    }

    /** Adds a matrix or image of up to that many rows and columns, and exactly that many channels. */
    public Node input(String name, ColumnType type, Shape capacity) {
        return addInput(requireNewName(name), type, capacity, false);
    }

    /** Adds an input of up to {@code capacity} elements, whose column {@linkplain Column#isNullable() is nullable}. */
    public Node nullableInput(String name, ColumnType type, int capacity) {
        return nullableInput(name, type, Shape.of(capacity));
    }

    /** The same for a matrix. */
    public Node nullableInput(String name, ColumnType type, Shape capacity) {
        return addInput(requireNewName(name), type, capacity, true);
    }

    private String requireNewName(String name) {
        requireNonNull(name, "name");
        if (inputNames.contains(name)) {
            throw new IllegalArgumentException("the flow already has an input named " + name);
        }
        return name;
    }

    /** A name serves only messages, so Winnow's own inputs may share one with the caller's. */
    Node addInput(String name, ColumnType type, Shape capacity, boolean nullable) {
        Buffer data = steps.input(name, requireNonNull(type, "type"), requireNonNull(capacity, "capacity"));
        inputNames.add(name);
        Buffer valid = nullable ? steps.input("the validity of " + name, ColumnType.BOOLEAN, capacity) : null;
        steps.startCall("nulls", data);
        Node node =
                add(name, valid == null ? new Value(data) : planner.elements().nullUnless(valid, data), List.of());
        ports.addInput(node, new Value(data, valid));
        lineage.addInput(node, name, null, false);
        return diagram.rowByRow(node);
    }

    /** Adds an input that each run reads from the caller's column, whose present shape is the capacity. */
    public Node input(String name, Column column) {
        return addInput(requireNewName(name), column);
    }

    Node addInput(String name, Column column) {
        column.requireOpen(name);
        Node node = addInput(name, column.type(), column.shape(), column.isNullable());
        ports.bind(ports.inputValue(node), column);
        lineage.addInput(node, name, column.levels().orElse(null), false);
        return node;
    }

    /** The {@code INT32} numbers from 0 up to a length. */
    public Node range(int length) {
        if (length < 0 || length > Shape.MAX_LENGTH) {
            throw new IllegalArgumentException(
                    "range takes a length from 0 to %d, not %d".formatted(Shape.MAX_LENGTH, length));
        }
        steps.startCall("range(" + length + ")");
        return add("range " + length, new Value(planner.broadcasts().range(length)), List.of());
    }

    /** A copy of a column as it is now, which is the same in every run. A GPU gets it once. */
    public Node constant(Column values) {
        Column copy = values.plainIfPossible().copyToHeap();
        Buffer data = constants.of("a constant", copy.withoutMask());
        Column mask = copy.validity();
        steps.startCall("nulls", data);
        Node node = add(
                "constant",
                mask == null ? new Value(data) : planner.elements().nullUnless(constants.of("a constant", mask), data),
                List.of());
        lineage.addInput(node, data.name(), copy.levels().orElse(null), true);
        return node;
    }

    /** A single value of the number's own type, which goes with every element of another operand: {@code flow.constant(1f).dividedBy(x)}. */
    public Node constant(Number number) {
        return constant(number, Promotion.typeOf(requireNonNull(number, "number")));
    }

    Node constant(Number number, ColumnType type) {
        return diagram.rowByRow(
                add(number.toString(), new Value(planner.elements().operand(type, number)), List.of()));
    }

    /**
     * Has each run that succeeds leave a node's values in an input, for the next run. On a GPU they stay on the device until the input's
     * column is read. That column gives the first values, and may be written between runs. The node becomes an output too, and is returned.
     * A run whose values do not fit the input's capacity fails, and a run that fails leaves the input as it was.
     */
    public Node carry(Node next, Node input) {
        own(next);
        own(input);
        ports.carry(next, input);
        return next;
    }

    /** Keeps a node's values, to be read after a run, and returns the node. What no output needs is never run. */
    public Node output(Node node) {
        own(node);
        ports.addOutput(node);
        return node;
    }

    /**
     * Has each run write a node's values to the caller's column, and set its shape. It may be the column of an input,
     * which then changes only once the run is sure to succeed. It must be nullable if the node may hold nulls, and
     * each run replaces its nulls along with its values.
     */
    public Node output(Node node, Column column) {
        own(node);
        ports.addOutput(node, column);
        return node;
    }

    /** This flow as a Mermaid flowchart. Names are escaped, so they show as text whatever they contain. */
    public String toMermaid() {
        return diagram.toMermaid(ports.outputs().keySet());
    }

    /** Compiles for the backend chosen at launch: see {@link Backend#configured()}. */
    public Pipeline compile() {
        return compile(Backend.configured());
    }

    /**
     * Compiles every kernel and allocates for the capacities. The caller closes the result.
     *
     * @throws BackendException if a backend other than {@code AUTO} is missing or cannot compile this flow
     */
    public Pipeline compile(Backend backend) {
        return compile(requireNonNull(backend, "backend"), false);
    }

    /**
     * Compiles for a single run, and otherwise as {@link #compile(Backend)}. The difference is that {@code AUTO} then
     * takes a GPU only for work so large that one run repays the compilation.
     */
    public Pipeline compileForOneRun(Backend backend) {
        return compile(requireNonNull(backend, "backend"), true);
    }

    private Pipeline compile(Backend backend, boolean oneRun) {
        if (ports.outputs().isEmpty()) {
            throw new IllegalStateException("the flow has no output: mark at least one node with Flow.output");
        }

        return new Pipeline(
                program(),
                ports.inputs(),
                ports.outputs(),
                lineage.snapshot(),
                new Ports.Bindings(ports.bound(), constants.columns()),
                backend,
                oneRun);
    }

    FlowPorts ports() {
        return ports;
    }

    Diagram<Node> diagram() {
        return diagram;
    }

    Lineage<Node> lineage() {
        return lineage;
    }

    Constants constants() {
        return constants;
    }

    /** The options of a call, whose segments must be of this flow. */
    Options options(String call, List<Class<? extends Option>> kinds, Option... given) {
        Options options = Options.of(call, kinds, given);
        Node marks = options.segments().node();
        if (marks != null) {
            own(marks);
        }
        return options;
    }

    void tune(Tuning tuning) {
        this.tuning = tuning;
    }

    Node add(String call, Option[] options, Value value, List<Node> operands) {
        StringBuilder label = new StringBuilder(call);
        List<Node> sources = new ArrayList<>(operands);
        for (Option option : options) {
            Node marks = option instanceof Segments segments ? segments.node() : null;
            if (marks != null) {
                sources.add(marks);
                label.append(", in segments");
            } else {
                label.append(", ").append(option);
            }
        }
        return add(label.toString(), value, sources);
    }

    Node add(String label, Value value, List<Node> sources) {
        return diagram.add(new Node(this, value), label, value.data(), sources);
    }

    Program program() {
        return steps.program(ports.outputBuffers(), ports.carries(), tuning);
    }

    Program program(List<Buffer> wanted) {
        return steps.program(wanted, List.of(), tuning);
    }

    /** The planner, for the steps of a call on a node. */
    Planner planner(String call, Node node) {
        steps.startCall(call, node.value().data());
        return planner;
    }

    /** The value of a node, which must be of this flow. */
    Value own(Node node) {
        if (!equals(node.flow())) {
            throw new IllegalArgumentException("the node " + node + " belongs to another flow");
        }
        return node.value();
    }
}
