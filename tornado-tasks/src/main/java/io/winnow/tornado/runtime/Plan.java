package io.winnow.tornado.runtime;

import io.winnow.BackendException;
import io.winnow.internal.step.RunMonitor;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.cache.KernelCache;
import io.winnow.tornado.runtime.workaround.BackgroundCopy;
import io.winnow.tornado.runtime.workaround.Backing;
import io.winnow.tornado.runtime.workaround.CheckedDownload;
import io.winnow.tornado.runtime.workaround.ControlArray;
import io.winnow.tornado.runtime.workaround.CudaContext;
import io.winnow.tornado.runtime.workaround.DeviceThread;
import io.winnow.tornado.runtime.workaround.DryRun;
import io.winnow.tornado.runtime.workaround.EventRing;
import io.winnow.tornado.runtime.workaround.LaunchCount;
import io.winnow.tornado.runtime.workaround.OpenClFlags;
import io.winnow.tornado.runtime.workaround.Pinning;
import io.winnow.tornado.runtime.workaround.Replay;
import io.winnow.tornado.runtime.workaround.Residency;
import io.winnow.tornado.runtime.workaround.Seal;
import io.winnow.tornado.runtime.workaround.Shutdown;
import io.winnow.tornado.runtime.workaround.TaskBuffer;
import io.winnow.tornado.runtime.workaround.TaskNames;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * A TornadoVM execution plan with a {@link Graph} for each {@link Pass}, over arrays that stay on the device. Only the
 * {@link DeviceThread} may use it.
 */
public final class Plan implements PassTarget, AutoCloseable {

    private final TornadoDevice device;
    private final TornadoVMBackendType driver;

    @SuppressWarnings("MustBeClosedChecker") // By close().
    private final Arena arena = Arena.ofConfined();

    private final Backing backing = new Backing(arena);
    private final RunMonitor monitor;
    private final EventRing events = new EventRing();
    private final TaskNames names = new TaskNames();
    private final Map<List<List<Task>>, Pass> shared = new HashMap<>();
    private final Map<Pass, Graph> plain = new LinkedHashMap<>();
    private final Map<Pass, Replay> replays = new HashMap<>();
    private final List<Graph> graphs = new ArrayList<>();

    private final Residency residency = new Residency();
    private final LaunchCount launches = new LaunchCount();

    private final Map<Graph, TornadoNativeArray> uploads = new HashMap<>();
    private final Set<Pass> occasional = new HashSet<>();
    private List<ImmutableTaskGraph> snapshots = List.of();
    private @Nullable TornadoExecutionPlan plan;
    private @Nullable TornadoExecutionResult lastResult;
    private long scratchBytes;
    private boolean failed;

    public Plan(TornadoDevice device, RunMonitor monitor) {
        this.monitor = monitor;
        this.device = device;
        this.driver = device.getTornadoVMBackend();
    }

    @Override
    public TornadoNativeArray scratch(int length, int width) {
        scratchBytes += (long) length * width;
        return backing.scratch(length, width);
    }

    @Override
    public Optional<Plan> plan() {
        return Optional.of(this);
    }

    /** The size of the arrays that it allocated, and of the prefixes that it has uploaded. */
    public long scratchBytes() {
        return scratchBytes;
    }

    /** The pass of these tasks. Each graph costs a compilation, so steps that ask for the same tasks share one. */
    @Override
    public Pass pass(Task... tasks) {
        return passOf(List.of(List.of(tasks)));
    }

    /** They share one graph, which spares the host most of the time that each would cost. */
    @Override
    public List<Pass> inSuccession(List<List<Task>> parts) {
        List<Pass> passes = new ArrayList<>();
        while (passes.size() < parts.size()) {
            List<List<Task>> rest = parts.subList(passes.size(), parts.size());
            passes.addAll(passOf(List.copyOf(rest.subList(0, TaskNames.partsCompiledOnce(rest, driver))))
                    .split());
        }
        return passes;
    }

    private Pass passOf(List<List<Task>> parts) {
        return shared.computeIfAbsent(parts, _ -> {
            Pass pass = newPass(parts);
            for (Task task : pass.tasks()) {
                task.arrays()
                        .forEach(array -> residency.use(array, graphOf(pass).index()));
            }
            // On cuda, closing any other plan would unpin the control array, which a captured graph still refers to.
            if (driver == TornadoVMBackendType.PTX) {
                replays.put(pass, new Replay(newGraph(parts).index(), pass.tasks()));
            }
            return pass;
        });
    }

    /** A pass that copies an array to the device. Ask for it before any other pass uses the array. */
    public Pass upload(TornadoNativeArray array, Task... tasks) {
        Pass pass = newPass(List.of(List.of(tasks)));
        residency.use(array, graphOf(pass).index());
        uploads.put(graphOf(pass), array);
        return pass;
    }

    /**
     * A pass that copies part of an array's host memory, which only its tasks use. The part takes no device memory until
     * the pass first runs, if that is safe.
     */
    public Pass uploadPart(TornadoNativeArray whole, TornadoNativeArray part, Task... tasks) {
        Pass pass = newPass(List.of(List.of(tasks)));
        uploads.put(graphOf(pass), part);
        if (Pinning.lasts(whole, driver)) {
            occasional.add(pass);
        } else {
            scratchBytes += part.getNumBytesOfSegment();
        }
        return pass;
    }

    private Pass newPass(List<List<Task>> parts) {
        Pass pass = new Pass(parts, this::execute);
        TaskBuffer.requireRoomFor(pass.tasks());
        plain.put(pass, newGraph(parts));
        return pass;
    }

    private Graph newGraph(List<List<Task>> parts) {
        // The other drivers would compile the kernel between the parts once for each.
        graphs.add(new Graph(graphs.size(), Seal.after(parts, driver), driver == TornadoVMBackendType.PTX, arena));
        return graphs.getLast();
    }

    private Graph graphOf(Pass pass) {
        return Objects.requireNonNull(plain.get(pass));
    }

    /** Builds the graphs and runs them on no elements, which allocates every shared array and compiles every kernel. */
    public void start() {
        List<Pass> rehearsed = passesToRehearse();
        Set<Graph> early = rehearsed.stream().map(this::graphOf).collect(Collectors.toSet());
        try (KernelCache cache = new KernelCache(device)) {
            snapshots = graphs.stream()
                    .map(graph -> build(graph, adderOf(graph, early.contains(graph), cache)))
                    .toList();
            compileAll(rehearsed);
            cache.store(snapshots);
        }
    }

    /** The passes that run at the start. Of the occasional ones, that is one for each kind. */
    private List<Pass> passesToRehearse() {
        Set<Object> compiled = new HashSet<>();
        return Stream.concat(
                        plain.keySet().stream().filter(pass -> !occasional.contains(pass)),
                        plain.keySet().stream()
                                .filter(pass -> occasional.contains(pass) && compiled.add(functionsOf(pass))))
                .toList();
    }

    /** The ptx driver makes a function for each kernel and each choice of classes for its arrays. */
    private static List<Object> functionsOf(Pass pass) {
        return pass.tasks().stream()
                .flatMap(task -> Stream.concat(
                        Stream.of(task.code()), task.arrays().stream().map(Object::getClass)))
                .toList();
    }

    /**
     * The cache's files last only until the plan has started, and replays and most occasional graphs first run later. Their tasks have the names of tasks that run
     * early, and so find their code loaded, but each seal has a name of its own.
     */
    private static Graph.Adder adderOf(Graph graph, boolean runsEarly, KernelCache cache) {
        return (tasks, task, packed) -> {
            if (!runsEarly && Seal.is(task)) {
                tasks.addTask(packed);
            } else {
                cache.add(tasks, graph.index(), task, packed);
            }
        };
    }

    private void compileAll(List<Pass> rehearsed) {
        TornadoExecutionPlan made = planOf(snapshots);
        plan = made;
        Pinning.opened(this, residency.arrays());
        residency.arrays().forEach(_ -> events.count(0));
        replays.values().forEach(replay -> made.withGraph(replay.graph()).withCUDAGraph());
        rehearsed.forEach(this::compile);
    }

    private void compile(Pass pass) {
        DryRun.compile(pass, () -> planOf(List.of(build(graphOf(pass), (tasks, _, packed) -> tasks.addTask(packed)))));
    }

    private ImmutableTaskGraph build(Graph graph, Graph.Adder adder) {
        return graph.build(names, tasks -> declareArrays(graph, tasks), adder);
    }

    private TornadoExecutionPlan planOf(List<ImmutableTaskGraph> included) {
        TornadoExecutionPlan made = new TornadoExecutionPlan(included.toArray(ImmutableTaskGraph[]::new));
        made.withDevice(device)
                .withGridScheduler(names.scheduler())
                .withCompilerFlags(TornadoVMBackendType.OPENCL, OpenClFlags.EXACT);
        return made;
    }

    private void declareArrays(Graph graph, TaskGraph tasks) {
        TornadoNativeArray uploaded = uploads.get(graph);
        if (uploaded != null) {
            tasks.transferToDevice(DataTransferMode.EVERY_EXECUTION, uploaded);
        }
        residency.declare(graph.index(), tasks, uploaded != null);
    }

    private void execute(Pass pass, int[] slots, int[] items) {
        Shutdown.requireNotBegun();
        requireNotFailed();
        if (monitor.isStopping()) {
            throw new DeviceThread.Refusal(monitor::check);
        }
        Replay replay = replays.get(pass);
        Runnable direct = replay == null ? null : replay.directly(items).orElse(null);
        if (replay != null && direct != null) {
            run(graphs.get(replay.graph()), direct, slots, items);
            return;
        }
        requireSound();
        int tasksBetweenParts = slots.length / Control.SLOTS - 1;
        events.count(items.length + tasksBetweenParts);
        Graph graph = replay != null && replay.takes(items, events) ? graphs.get(replay.graph()) : graphOf(pass);
        if (occasional.remove(pass)) {
            scratchBytes += Objects.requireNonNull(uploads.get(graph)).getNumBytesOfSegment();
        }
        run(
                graph,
                () -> lastResult =
                        ControlArray.execute(Objects.requireNonNull(plan).withGraph(graph.index())),
                slots,
                items);
        if (replay != null && graph.index() == replay.graph()) {
            replay.hasRun(snapshots.get(graph.index()));
        }
    }

    private void run(Graph graph, Runnable launch, int[] slots, int[] items) {
        failed = true;
        graph.run(launch, slots, items, launches);
        failed = false;
    }

    /** Copies the first elements of an array to its host memory, and returns that. */
    public MemorySegment download(TornadoNativeArray array, int length) {
        requireSound();
        if (length > 0 && !CheckedDownload.arrives(Objects.requireNonNull(lastResult), array, length, events)) {
            failed = true;
            throw new BackendException("an output did not reach the host");
        }
        return array.getSegment();
    }

    /** Begins a {@link #download}, and returns what tells whether it has ended. Only a long one on ptx goes on after this returns. */
    public BooleanSupplier startDownload(TornadoNativeArray array, int length) {
        long bytes = (long) length * array.getElementSize();
        if (!canOverlap(bytes)) {
            download(array, length);
            return () -> true;
        }
        requireSound();
        BooleanSupplier hasEnded =
                orFail(() -> BackgroundCopy.toHost(snapshots.get(residency.ownerOf(array)), device, array, bytes));
        return () -> orFail(hasEnded::getAsBoolean);
    }

    /** Uploads the first elements of an array beside a download that is under way, if there is one and that repays it. Returns whether it did. */
    public boolean uploadBesideDownload(TornadoNativeArray array, int length) {
        long bytes = (long) length * array.getElementSize();
        if (!BackgroundCopy.isDownloading() || !canOverlap(bytes)) {
            return false;
        }
        requireSound();
        return orFail(() -> {
            BackgroundCopy.toDevice(snapshots.get(residency.ownerOf(array)), device, array, bytes);
            return true;
        });
    }

    private boolean canOverlap(long bytes) {
        return driver == TornadoVMBackendType.PTX && BackgroundCopy.repays(bytes);
    }

    private <T> T orFail(Supplier<T> call) {
        try {
            return call.get();
        } catch (BackendException e) {
            failed = true;
            throw e;
        }
    }

    private void requireNotFailed() {
        if (failed) {
            throw new BackendException("the device failed earlier, so this pipeline must be closed and compiled again");
        }
    }

    private void requireSound() {
        requireNotFailed();
        if (driver == TornadoVMBackendType.PTX) {
            failed = true;
            CudaContext.requireSound();
            failed = false;
        }
    }

    @Override
    public void close() {
        Pinning.closed(this);
        try (arena) {
            if (plan != null) {
                Residency.free(plan, graphs.size(), failed);
            }
        } catch (TornadoExecutionPlanException e) {
            throw new BackendException("the device's memory was not freed", e);
        }
    }
}
