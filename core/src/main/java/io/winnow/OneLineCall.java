package io.winnow;

import io.winnow.internal.plan.Options;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The flow behind a one-line call. On the CPU, and for large columns, it is compiled over the caller's own memory, run
 * once and closed. Compiling for a GPU takes far longer than copying a small column, so there it gets inputs of its
 * own with room to spare, and a later call of the same kind finds it among the {@link RecentPipelines}.
 */
final class OneLineCall {
    private static final int LEAST_CAPACITY = 1 << 12;
    private static final int LONGEST_COPIED = 1 << 24;

    private final Flow flow = new Flow();
    private final Backend backend;
    private final @Nullable RunListener listener;
    private final Option[] options;

    private final Map<Node, Column> copiedIn = new LinkedHashMap<>();
    private final Map<Node, Column> written = new LinkedHashMap<>();

    /** The caller's columns, of which the flow writes to views. */
    private final Map<Node, Column> targets = new HashMap<>();

    OneLineCall(Option... given) {
        Map<Class<?>, Option> byKind = Options.byKind(given);
        backend = byKind.remove(Backend.class) instanceof Backend named ? named : Backend.configured();
        listener = (RunListener) byKind.remove(RunListener.class);
        if (isOnDevice() && byKind.get(Segments.class) instanceof Segments segments) {
            byKind.put(Segments.class, segments.asNode(this::input));
        }
        options = byKind.values().toArray(Option[]::new);
    }

    /** For a call that takes no option but a backend and a listener. */
    static OneLineCall plain(String call, Option... given) {
        OneLineCall made = new OneLineCall(given);
        Options.of(call, List.of(), made.options);
        return made;
    }

    /** The options other than the backend and the listener. */
    Option[] options() {
        return options;
    }

    /** {@code auto} takes a GPU only for a call that is far too large to be copied. */
    private boolean isOnDevice() {
        return !backend.is(Backend.CPU) && !backend.is(Backend.AUTO);
    }

    /** The inputs for a table's columns, each added when it is first asked for. */
    Function<String, Node> inputs(Table table) {
        Map<String, Node> nodes = new HashMap<>();
        return name -> nodes.computeIfAbsent(name, _ -> input(name, table.column(name)));
    }

    Node input(String name, Column given) {
        return input(name, given, OneLineCall::roomFor);
    }

    /** An input with no room to spare, for operations of the caller's, in which capacities decide what is broadcast. */
    Node exactInput(String name, Column given) {
        return input(name, given, UnaryOperator.identity());
    }

    private Node input(String name, Column given, UnaryOperator<Shape> capacity) {
        given.requireOpen(name);
        Column column = given.plainIfPossible();
        Shape shape = column.shape();
        boolean copied = isOnDevice() && shape.length() <= LONGEST_COPIED && shape.rowLength() > 0;
        Node node = copied
                ? flow.addInput(name, column.type(), capacity.apply(shape), column.isNullable())
                : flow.addInput(name, column);
        if (copied) {
            copiedIn.put(node, column);
        }
        // The levels are fixed, since a pipeline that is kept must not judge a later call's columns by these.
        flow.lineage().addInput(node, name, column.levels().orElse(null), true);
        return node;
    }

    /** Only a plain column is given room, since the rows of a matrix may be gathered by as many indices. */
    private static Shape roomFor(Shape shape) {
        return shape.equals(Shape.of(shape.length()))
                ? Shape.of(Math.max(LEAST_CAPACITY, Integer.highestOneBit(2 * shape.length() - 1)))
                : shape;
    }

    /** Will write a node to a column of its length, whose shape stays. */
    void write(Node node, Column column) {
        column.requireTakes(levelsOf(node));
        Column view = column.slice(0, column.length());
        targets.put(node, column);
        if (copiedIn.isEmpty()) {
            flow.output(node, view);
        } else {
            FlowPorts.requireWritable(
                    node,
                    view,
                    0,
                    written.values().stream()
                            .flatMap(other -> other.parts().stream())
                            .toList());
            written.put(flow.output(node), view);
        }
    }

    /** Runs, and returns a node's values in a new column on the heap. */
    Column compute(Node node) {
        return compute(List.of(node)).getFirst();
    }

    List<Column> compute(List<Node> nodes) {
        if (copiedIn.isEmpty()) {
            List<Column> results = nodes.stream().map(flow.ports()::collect).toList();
            run();
            return results;
        }
        nodes.forEach(flow::output);
        return onRecent(pipeline -> nodes.stream()
                .map(node -> pipeline.column(flow.ports().outputValue(node).data())
                        .copyToHeap()
                        .withLevels(levelsOf(node)))
                .toList());
    }

    /** Runs, and returns the positions of an argsort of so many keys. */
    int[] computePositions(Node node, int count) {
        int[] positions = new int[count];
        write(node, Column.of(positions));
        run();
        return positions;
    }

    void run() {
        if (copiedIn.isEmpty()) {
            try (Pipeline pipeline = flow.compileForOneRun(backend)) {
                run(pipeline);
            }
        } else {
            onRecent(pipeline -> pipeline);
        }
        targets.forEach((node, column) -> column.withLevels(levelsOf(node)));
    }

    private void run(Pipeline pipeline) {
        if (listener == null) {
            pipeline.run();
        } else {
            listener.planned(pipeline.explain());
            pipeline.run(listener::progressed);
            listener.finished(pipeline.profile());
        }
    }

    private @Nullable Levels levelsOf(Node node) {
        return flow.lineage().of(node).levels();
    }

    /** The pipeline may come from an equal flow, so its columns are found by buffer and not by node. */
    private <T> T onRecent(Function<Pipeline, T> result) {
        return RecentPipelines.use(flow, backend, pipeline -> {
            copiedIn.forEach((node, column) ->
                    pipeline.column(flow.ports().inputValue(node).data()).copyFrom(column));
            run(pipeline);
            Function<Node, Column> output =
                    node -> pipeline.column(flow.ports().outputValue(node).data());
            // Reading them all first means that a failed download changes no column.
            written.keySet().forEach(node -> output.apply(node).parts().forEach(Column::forReading));
            written.forEach((node, column) -> column.copyFrom(output.apply(node)));
            return result.apply(pipeline);
        });
    }
}
