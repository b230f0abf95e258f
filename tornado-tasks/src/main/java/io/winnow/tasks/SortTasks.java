package io.winnow.tasks;

import static java.util.Objects.requireNonNull;

import io.winnow.ColumnType;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Option;
import io.winnow.Reduction;
import io.winnow.Segments;
import io.winnow.Shape;
import io.winnow.Window;
import io.winnow.spi.Checks;
import io.winnow.tornado.Graft;
import io.winnow.tornado.NativeArrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Adds Winnow's operations to the caller's own task graph, as tasks among the caller's. They run on the graph's device, and
 * their arrays never visit the host.
 *
 * {@snippet :
 * TaskGraph graph = new TaskGraph("app").task("score", App::score, points, keys);
 * SortTasks stages = SortTasks.on(graph, grid).argsort(keys, order, Direction.DESCENDING);
 * graph.task("pick", App::pick, points, order, best).transferToHost(EVERY_EXECUTION, best);
 * try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
 *     plan.withGridScheduler(grid).execute();
 *     stages.check();
 * }
 * }
 *
 * <p>Each method takes the options of the {@link Node} method of its name, and gives the same results. An array is an
 * {@code IntArray}, {@code LongArray}, {@code FloatArray}, {@code DoubleArray}, {@code ShortArray} or {@code ByteArray}
 * that is not empty, and all of it is used. An output may be one of the inputs. The caller declares the transfers of its
 * arrays, as for any task.
 *
 * <p>A method that throws has added nothing. It throws {@link IllegalArgumentException} for a wrong type or length, and
 * {@link IllegalStateException} if the graph would overflow TornadoVM's task buffer.
 */
public final class SortTasks {
    private final Graft graft;
    private final @Nullable TornadoNativeArray marks;

    private SortTasks(Graft graft, @Nullable TornadoNativeArray marks) {
        this.graft = graft;
        this.marks = marks;
    }

    /** Stages go to the end of the graph, and their grids to the scheduler, which the plan must be given. */
    public static SortTasks on(TaskGraph graph, GridScheduler grid) {
        return new SortTasks(new Graft(requireNonNull(graph, "graph"), requireNonNull(grid, "grid")), null);
    }

    /** A view of this whose sorts, scans and reduces take {@link Segments#ofOffsets(int...) offsets} from the device. */
    public SortTasks withOffsets(IntArray offsets) {
        return new SortTasks(graft, requireNonNull(offsets, "offsets"));
    }

    /**
     * A view of this whose sorts, scans and reduces take {@link Segments#ofFlags(boolean...) head flags} from the device.
     * A reduce then writes one value for each flag: those of the segments, and after them that of no values.
     */
    public SortTasks withFlags(ByteArray flags) {
        return new SortTasks(graft, requireNonNull(flags, "flags"));
    }

    /** Sorts each segment in place. */
    public SortTasks sort(TornadoNativeArray keys, Option... options) {
        Call call = new Call("sort");
        return call.write(call.read("keys", keys).sort(call.with(options)), keys)
                .add();
    }

    /** Writes the positions that put each segment in order, stably. */
    public SortTasks argsort(TornadoNativeArray keys, IntArray order, Option... options) {
        Call call = new Call("argsort");
        return call.write(call.read("keys", keys).argsort(call.with(options)), order)
                .add();
    }

    /** Sorts the keys in place, stably, and moves the values with them. */
    public SortTasks sortByKey(TornadoNativeArray keys, TornadoNativeArray values, Option... options) {
        return sortByKey(keys, List.of(values), options);
    }

    /** Sorts the keys in place, stably, and moves the elements of each payload with them. */
    public SortTasks sortByKey(
            TornadoNativeArray keys, List<? extends TornadoNativeArray> payloads, Option... options) {
        Call call = new Call("sortByKey");
        Node by = call.read("keys", keys);
        Option[] all = call.with(options);
        call.write(by.sortBy(by, all), keys);
        for (int i = 0; i < payloads.size(); i++) {
            TornadoNativeArray payload = payloads.get(i);
            if (!call.outputs.containsValue(payload)) {
                Checks.sameLength("keys", keys.getSize(), "payload " + i, payload.getSize());
                call.write(call.read("payload " + i, payload).sortBy(by, all), payload);
            }
        }
        return call.add();
    }

    /** Writes the values at the indices. */
    public SortTasks gather(TornadoNativeArray values, IntArray indices, TornadoNativeArray out) {
        Call call = new Call("gather");
        return call.write(call.read("values", values).gather(call.read("indices", indices)), out)
                .add();
    }

    /** Writes the reduction of each element's segment up to and including it. Integers sum to a {@code LongArray}. */
    public SortTasks scan(TornadoNativeArray values, Reduction reduction, TornadoNativeArray out, Option... options) {
        Call call = new Call("scan");
        return call.write(call.read("values", values).scan(reduction, call.with(options)), out)
                .add();
    }

    /** As {@link #scan}, without the element itself. The least or greatest of no values is 0. */
    public SortTasks exclusiveScan(
            TornadoNativeArray values, Reduction reduction, TornadoNativeArray out, Option... options) {
        Call call = new Call("exclusiveScan");
        return call.write(call.read("values", values).exclusiveScan(reduction, call.with(options)), out)
                .add();
    }

    /** Writes one value for each segment. Integers sum to a {@code LongArray}, and the least or greatest of none is 0. */
    public SortTasks reduce(TornadoNativeArray values, Reduction reduction, TornadoNativeArray out, Option... options) {
        Call call = new Call("reduce");
        return call.write(call.read("values", values).reduce(reduction, call.with(options)), out)
                .add();
    }

    /** Writes the {@link Window#median median}, rank or percentile of the window round each pixel of an image. */
    public SortTasks rankFilter(TornadoNativeArray image, Shape shape, Window window, TornadoNativeArray out) {
        Call call = new Call("rankFilter");
        Checks.sameLength("image", image.getSize(), "its shape", shape.length());
        return call.write(
                        call.read("image", image, typeOf("image", image), shape).rankFilter(window), out)
                .add();
    }

    /**
     * Checks that every stage ran in full. TornadoVM returns normally from a launch that failed, so call this after each
     * {@code execute()}, and discard the outputs if it throws.
     *
     * @throws io.winnow.BackendException if some stage has not run on the device since the last check
     * @throws IllegalArgumentException if offsets or indices broke a rule since the last check; from then until this call
     *     their stage took them for zeros
     */
    public void check() {
        graft.check();
    }

    private static ColumnType typeOf(String name, TornadoNativeArray array) {
        return NativeArrays.typeOf(name, requireNonNull(array, name).getClass());
    }

    /** One stage, as a flow over the caller's arrays. */
    private final class Call {
        private final String stage;
        private final Flow flow = new Flow();
        private final Map<Node, TornadoNativeArray> inputs = new LinkedHashMap<>();
        private final Map<Node, TornadoNativeArray> outputs = new LinkedHashMap<>();

        Call(String stage) {
            this.stage = stage;
        }

        Node read(String name, TornadoNativeArray array) {
            return read(name, array, typeOf(name, array), Shape.of(array.getSize()));
        }

        Node read(String name, TornadoNativeArray array, ColumnType type, Shape shape) {
            if (shape.length() == 0) {
                throw new IllegalArgumentException("%s of %s must not be empty".formatted(name, stage));
            }
            Node node = flow.input(name, type, shape);
            inputs.put(node, array);
            return node;
        }

        /** These options, and the segments of the view. */
        Option[] with(Option... options) {
            if (marks == null) {
                return options;
            }
            Segments segments = marks instanceof ByteArray
                    ? Segments.ofFlags(read("flags", marks, ColumnType.BOOLEAN, Shape.of(marks.getSize())))
                    : Segments.ofOffsets(read("offsets", marks));
            return Stream.concat(Stream.of(options), Stream.of(segments)).toArray(Option[]::new);
        }

        Call write(Node node, TornadoNativeArray out) {
            ColumnType type = typeOf("out", out);
            if (type != node.type() || out.getSize() != node.capacity().length() || out.getSize() == 0) {
                throw new IllegalArgumentException("%s gives %d values of %s, but its output holds %d of %s"
                        .formatted(stage, node.capacity().length(), node.type(), out.getSize(), type));
            }
            outputs.put(flow.output(node), out);
            return this;
        }

        SortTasks add() {
            graft.add(stage, flow, inputs, outputs);
            return SortTasks.this;
        }
    }
}
