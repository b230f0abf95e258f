package io.winnow.tornado;

import io.winnow.BackendException;
import io.winnow.spi.Block;
import io.winnow.tornado.kernels.Control;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.DataRange;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * A TornadoVM execution plan with one task graph for each {@link Pass}, over arrays that stay on the device.
 *
 * <ul>
 *   <li>A graph sees only the buffers of the graph that ran just before it. So each array is allocated by one graph, and
 *       every other graph consumes it, used or not, and hands it on.
 *   <li>Compiled code is cached by the names of graph and task. So all graphs have one name and tasks are named after
 *       their kernels, and a kernel compiles once however many passes use it. The last task of a graph is always
 *       compiled afresh, so that is a trivial one.
 *   <li>Failed launches and copies return normally. So every kernel checks in, and the host counts them.
 * </ul>
 *
 * <p>Only the {@link DeviceThread} may use it.
 */
final class Plan implements AutoCloseable {
    private static final String GRAPH = "winnow";
    private static final Kernel SEAL = Kernel.of(Control::seal).inGroups(1, 1);

    /** Replaces OpenCL's default of fast math, which loses subnormals, NaN and -0.0. */
    private static final String OPENCL_FLAGS = "-w";

    private final TornadoDevice device;

    @SuppressWarnings("MustBeClosedChecker") // By close().
    private final Arena arena = Arena.ofConfined();

    private final List<Pass> passes = new ArrayList<>();
    private final Map<List<Kernel.Task>, Pass> shared = new HashMap<>();
    private final Map<TornadoNativeArray, Pass> owners = new HashMap<>();
    private final Map<Pass, TornadoNativeArray> uploads = new HashMap<>();
    private final Map<List<Object>, String> taskNames = new HashMap<>();
    private final Map<Pass, List<WorkerGrid>> grids = new HashMap<>();
    private final GridScheduler scheduler = new GridScheduler();

    /** The PTX driver names compiled code after this object too. */
    private final KernelContext context = new KernelContext();

    private @Nullable TornadoExecutionPlan plan;
    private @Nullable TornadoExecutionResult lastResult;
    private int serial;
    private boolean failed;

    Plan(TornadoDevice device) {
        this.device = device;
    }

    /** A device array, with host memory of the plan's own behind it. */
    TornadoNativeArray allocate(int length, int width) {
        requireIndexable(length);
        return view(new Block(arena, (long) length * width), width);
    }

    static void requireIndexable(long length) {
        if (length > Kernel.MAX_LENGTH) {
            throw new BackendException("it needs an array of %d elements, and kernels index up to %d"
                    .formatted(length, Kernel.MAX_LENGTH));
        }
    }

    /** A device array over the given host memory. Elements are integers, whatever their bits mean. */
    static TornadoNativeArray view(Block block, int width) {
        MemorySegment memory = block.withHeader(TornadoNativeArray.ARRAY_HEADER);
        return switch (width) {
            case Byte.BYTES -> ByteArray.fromSegmentShallow(memory);
            case Short.BYTES -> ShortArray.fromSegmentShallow(memory);
            case Integer.BYTES -> IntArray.fromSegmentShallow(memory);
            default -> LongArray.fromSegmentShallow(memory);
        };
    }

    /** The pass of these tasks. Each graph costs a compilation, so steps that ask for the same tasks share one. */
    Pass pass(Kernel.Task... tasks) {
        return shared.computeIfAbsent(List.of(tasks), this::newPass);
    }

    private Pass newPass(List<Kernel.Task> tasks) {
        Pass pass = new Pass(this, passes.size(), tasks, new Block(arena, (long) Control.SLOTS * Integer.BYTES));
        passes.add(pass);
        for (Kernel.Task task : tasks) {
            for (Object argument : task.arguments()) {
                if (argument instanceof TornadoNativeArray array) {
                    owners.putIfAbsent(array, pass);
                }
            }
        }
        return pass;
    }

    /** A pass that copies an array to the device. Ask for it before any other pass uses the array. */
    Pass upload(TornadoNativeArray array) {
        Pass pass = newPass(List.of());
        owners.put(array, pass);
        uploads.put(pass, array);
        return pass;
    }

    /** Builds the graphs and runs each on no elements, which allocates every array and compiles every kernel. */
    void start() {
        plan = planOf(passes);
        for (Pass pass : passes) {
            try {
                pass.run(new int[pass.tasks().size()]);
            } catch (BackendException e) {
                throwCompileError(pass);
                throw e;
            }
        }
    }

    /**
     * Running a graph hides why a kernel did not compile, and precompiling it throws the reason. The plan in use is not
     * precompiled, since it would then refuse to run once any other plan on the device had been closed.
     */
    private void throwCompileError(Pass pass) {
        try (TornadoExecutionPlan alone = planOf(List.of(pass))) {
            alone.withPreCompilation();
        } catch (TornadoExecutionPlanException e) {
            throw new BackendException("the device's memory was not freed", e);
        }
    }

    private TornadoExecutionPlan planOf(List<Pass> included) {
        TornadoExecutionPlan made =
                new TornadoExecutionPlan(included.stream().map(this::graph).toArray(ImmutableTaskGraph[]::new));
        made.withDevice(device)
                .withGridScheduler(scheduler)
                .withCompilerFlags(TornadoVMBackendType.OPENCL, OPENCL_FLAGS);
        return made;
    }

    private ImmutableTaskGraph graph(Pass pass) {
        TaskGraph graph = new TaskGraph(GRAPH).transferToDevice(DataTransferMode.EVERY_EXECUTION, pass.control());
        owners.forEach((array, owner) -> {
            if (!owner.equals(pass)) {
                graph.consumeFromDevice(GRAPH, array);
            } else {
                int mode = uploads.containsKey(pass) ? DataTransferMode.EVERY_EXECUTION : DataTransferMode.UNDER_DEMAND;
                graph.transferToDevice(mode, array).persistOnDevice(array);
            }
        });

        List<WorkerGrid> ofPass = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Kernel.Task task :
                Stream.concat(pass.tasks().stream(), Stream.of(SEAL.on())).toList()) {
            List<Object> arguments = new ArrayList<>(task.kernel().isCooperative() ? List.of(context) : List.of());
            arguments.add(pass.control());
            arguments.addAll(task.arguments());
            String name = name(task, taken);
            taken.add(name);
            graph.addTask(task.kernel().pack(name, arguments.toArray()));
            ofPass.add(scheduler.get(GRAPH + "." + name));
        }
        grids.put(pass, ofPass);
        return graph.transferToHost(DataTransferMode.EVERY_EXECUTION, pass.control())
                .snapshot();
    }

    /**
     * Tasks get one name, and one grid, if they compile to the same code: the same method with the same scalars. Within
     * a graph names must differ.
     */
    private String name(Kernel.Task task, Set<String> taken) {
        List<Object> scalars =
                task.arguments().stream().filter(Integer.class::isInstance).toList();
        return IntStream.iterate(0, copy -> copy + 1)
                .mapToObj(
                        copy -> name(task.kernel(), List.of(task.kernel().code().getClass(), scalars, copy)))
                .filter(name -> !taken.contains(name))
                .findFirst()
                .orElseThrow();
    }

    private String name(Kernel kernel, List<Object> identity) {
        return taskNames.computeIfAbsent(identity, _ -> {
            String name = "kernel" + taskNames.size();
            WorkerGrid grid = new WorkerGrid1D(kernel.threadsPerGroup());
            grid.setLocalWork(kernel.threadsPerGroup(), 1, 1);
            scheduler.addWorkerGrid(GRAPH + "." + name, grid);
            return name;
        });
    }

    void execute(Pass pass, int[] items, int checkIns) {
        requireSound();
        List<WorkerGrid> ofPass = Objects.requireNonNull(grids.get(pass));
        for (int t = 0; t < items.length; t++) {
            Kernel kernel = pass.tasks().get(t).kernel();
            ofPass.get(t).setGlobalWork(kernel.threads(items[t]), 1, 1);
            ofPass.get(t).setLocalWork(kernel.threadsPerGroup(), 1, 1);
        }
        // The count starts somewhere new each time, so that an earlier run's cannot pass for this one's.
        serial = (serial + 2 * Pass.MOST_TASKS) & (Integer.MAX_VALUE >> 1);
        pass.set(Control.RAN, serial);
        failed = true;
        try {
            lastResult = Objects.requireNonNull(plan).withGraph(pass.index()).execute();
        } catch (ClassCastException e) {
            throw new BackendException("TornadoVM gave up on the device; -Dtornado.recover.bailout=false shows why", e);
        }
        int ran = pass.get(Control.RAN) - serial;
        if (ran != checkIns + 1) {
            throw new BackendException("%d kernels were launched, but the device ran %d".formatted(checkIns + 1, ran));
        }
        failed = false;
    }

    /** Copies the first elements of an array to its host memory, and returns that. */
    MemorySegment download(TornadoNativeArray array, int length) {
        requireSound();
        // Always as a range, since the size of one partial download sticks for later whole ones. Size 0 means all.
        if (length > 0) {
            Objects.requireNonNull(lastResult).transferToHost(new DataRange(array).withSize(length));
        }
        return array.getSegment();
    }

    private void requireSound() {
        if (failed) {
            throw new BackendException("the device failed earlier, so this pipeline must be closed and compiled again");
        }
    }

    @Override
    public void close() {
        try (arena) {
            if (plan != null) {
                plan.withAllGraphs().close();
            }
        } catch (TornadoExecutionPlanException e) {
            throw new BackendException("the device's memory was not freed", e);
        }
    }
}
