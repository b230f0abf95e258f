package io.winnow;

import java.util.List;
import java.util.Map;

/** A flow over the caller's columns that is compiled, run once and closed: what is behind each one-line call. */
final class OneOff {
    private final Flow flow = new Flow();
    private final Backend backend;
    private final Option[] options;

    OneOff(Option... given) {
        Map<Class<?>, Option> byKind = Options.byKind(given);
        backend = byKind.remove(Backend.class) instanceof Backend named ? named : Backend.configured();
        options = byKind.values().toArray(Option[]::new);
    }

    /** For a call that takes no option but a backend. */
    static OneOff plain(String call, Option... given) {
        OneOff oneOff = new OneOff(given);
        Options.of(call, List.of(), oneOff.options);
        return oneOff;
    }

    /** The options other than the backend. */
    Option[] options() {
        return options;
    }

    Node input(String name, Column column) {
        return flow.input(name, column);
    }

    /** Will write a node to a column of its length, whose shape stays. */
    void write(Node node, Column column) {
        flow.output(node, column.slice(0, column.length()));
    }

    /** Runs, and returns a node's values in a new column on the heap. */
    Column compute(Node node) {
        Column result = flow.collect(node);
        run();
        return result;
    }

    /** Runs, and returns an argsort's positions. */
    int[] computePositions(Node node) {
        int[] positions = new int[node.capacity().length()];
        write(node, Column.of(positions));
        run();
        return positions;
    }

    void run() {
        try (Pipeline pipeline = flow.compileForOneRun(backend)) {
            pipeline.run();
        }
    }
}
