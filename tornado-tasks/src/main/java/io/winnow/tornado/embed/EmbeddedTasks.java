package io.winnow.tornado.embed;

import io.winnow.BackendException;
import io.winnow.internal.memory.HostBuffer;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Program;
import io.winnow.tornado.check.CheckLowering;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.NativeArrays;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.workaround.CallersGraph;
import io.winnow.tornado.runtime.workaround.OpenClFlags;
import io.winnow.tornado.runtime.workaround.ReservedNames;
import io.winnow.tornado.runtime.workaround.TaskBuffer;
import io.winnow.tornado.sort.LongRankMerge;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.common.SchedulableTask;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Winnow's share of a caller's task graph. */
public final class EmbeddedTasks {
    private record Added(String stage, Recording.Run run) {}

    private final TaskGraph graph;
    private final CallersGraph callers;
    private final GridScheduler grid;
    private final KernelContext context = new KernelContext();
    private final List<Added> added = new ArrayList<>();

    /** The ids of the tasks that this has added, and what they take of the graph. */
    private final Set<String> ownTasks = new HashSet<>();

    private int ownArrays;
    private int ownBytes;

    public EmbeddedTasks(TaskGraph graph, GridScheduler grid) {
        this.graph = graph;
        this.grid = grid;
        callers = new CallersGraph(graph);
        callers.setScheduler(grid);
    }

    /** A share of a graph that can run only through {@link #plan}. */
    public static EmbeddedTasks exclusive(TaskGraph graph) {
        EmbeddedTasks tasks = new EmbeddedTasks(graph, new GridScheduler());
        tasks.callers.refuseSnapshots();
        return tasks;
    }

    public void setGrid(String task, WorkerGrid workers) {
        grid.addWorkerGrid(idOf(task), workers);
    }

    /** A plan of the graph as it stands, with the caller's settings and then the scheduler. */
    public CheckedPlan plan(Consumer<TornadoExecutionPlan> settings) {
        List<SchedulableTask> tasks = callers.tasks();
        tasks.stream().filter(task -> !ownTasks.contains(task.getId())).forEach(this::requireRunnable);
        for (String id : grid.keySet()) {
            if (id.startsWith(idOf(""))
                    && tasks.stream().noneMatch(task -> task.getId().equals(id))) {
                throw new IllegalStateException("there is a grid for %s, but no task of that name".formatted(id));
            }
        }
        TornadoExecutionPlan plan = new TornadoExecutionPlan(callers.snapshot());
        settings.accept(plan.withCompilerFlags(TornadoVMBackendType.OPENCL, OpenClFlags.EXACT));
        if (!ownTasks.isEmpty()) {
            plan.withGridScheduler(grid);
        }
        return new CheckedPlan(this, plan);
    }

    /** TornadoVM finds the grid of a {@code @Parallel} loop itself, but gives any other task without one a single thread. */
    private void requireRunnable(SchedulableTask task) {
        ReservedNames.requireFree(task.getTaskName());
        if (grid.get(task.getId()) == null
                && Stream.of(task.getArguments()).anyMatch(KernelContext.class::isInstance)) {
            throw new IllegalStateException(
                    "the task %s takes a KernelContext but has no grid, and would run on one thread: call withGrid for it"
                            .formatted(task.getId()));
        }
    }

    private String idOf(String task) {
        return graph.getTaskGraphName() + "." + task;
    }

    /**
     * Adds the tasks of a program, or throws and adds nothing.
     *
     * @param ports the user's array for each of its inputs and outputs
     * @param fixed the values of the inputs that the planner made for constant offsets and flags
     */
    public void add(
            String stage, Program program, Map<Buffer, TornadoNativeArray> ports, Map<Buffer, MemorySegment> fixed) {
        if (program.ports().stream().anyMatch(port -> port.capacity().length() > LongRankMerge.MAX_LENGTH)) {
            throw new IllegalArgumentException(
                    "%s takes arrays of up to %d elements".formatted(stage, LongRankMerge.MAX_LENGTH));
        }
        Map<Buffer, TornadoNativeArray> arrays = new HashMap<>(ports);
        List<TornadoNativeArray> constants = new ArrayList<>();
        fixed.forEach((buffer, values) -> {
            HostBuffer block = new HostBuffer(Arena.ofAuto(), values.byteSize());
            block.data().copyFrom(values);
            constants.add(NativeArrays.view(block, buffer.width()));
            arrays.put(buffer, constants.getLast());
        });

        Room room = new Room(stage, Set.copyOf(arrays.values()));
        List<Recording.Run> runs = new Recording(room::take).of(program, arrays);

        constants.forEach(array -> graph.transferToDevice(DataTransferMode.FIRST_EXECUTION, array));
        // The caller says when its inputs are uploaded, and which outputs come back.
        List<TornadoNativeArray> inputs =
                program.inputs().stream().map(arrays::get).toList();
        Stream.concat(room.scratch.stream(), program.outputs().stream().map(arrays::get))
                .filter(array -> !graph.getArgumentsLookup().contains(array) && !inputs.contains(array))
                .forEach(array -> graph.transferToDevice(DataTransferMode.UNDER_DEMAND, array));
        runs.forEach(run -> add(stage, run));
        ownArrays += room.scratch.size() + runs.size();
        ownBytes += room.bytes;
    }

    private void add(String stage, Recording.Run run) {
        graph.transferToDevice(DataTransferMode.EVERY_EXECUTION, run.control().array());
        for (int t = 0; t < run.items().size(); t++) {
            Task task = run.pass().tasks().get(t);
            String name = IntStream.iterate(ownTasks.size(), n -> n + 1)
                    .mapToObj(n -> "winnow" + n)
                    .filter(id -> !grid.contains(graph.getTaskGraphName(), id))
                    .findFirst()
                    .orElseThrow();
            WorkerGrid workers = new WorkerGrid1D(task.grid().threadsPerGroup());
            task.grid().size(workers, run.items().get(t));
            graph.addTask(task.pack(name, new Task.Scope(context, run.control().array())));
            setGrid(name, workers);
            ownTasks.add(idOf(name));
        }
        graph.transferToHost(DataTransferMode.EVERY_EXECUTION, run.control().array());
        added.add(new Added(stage, run));
    }

    /** Every control array counts its kernels as they run, and all must have counted the same executions. */
    public void check() {
        int[] slots = new int[Control.SLOTS];
        int executions = 0;
        List<RuntimeException> faults = new ArrayList<>();
        for (Added one : added) {
            one.run.control().read(slots, 0, 0);
            executions = executions > 0 ? executions : slots[Slots.RAN] / one.run.checkIns();
            if (executions == 0 || slots[Slots.RAN] != executions * one.run.checkIns()) {
                faults.addFirst(new BackendException(("the stage %s has not run on the device since the last check:"
                                + " see TornadoVM's output for errors")
                        .formatted(one.stage)));
            } else if (slots[Slots.RESULT] != 0) {
                CheckLowering.rule(one.run.pass())
                        .ifPresent(rule ->
                                faults.add(new IllegalArgumentException("in the stage " + one.stage + ", " + rule)));
            }
            slots[Slots.RAN] = 0;
            slots[Slots.RESULT] = 0;
            one.run.control().write(slots, 0, 0);
        }
        if (!faults.isEmpty()) {
            throw faults.getFirst();
        }
    }

    /** What one more stage takes of TornadoVM's buffer. */
    private final class Room {
        private final String stage;
        private final Set<TornadoNativeArray> given;
        private final Set<TornadoNativeArray> scratch = new HashSet<>();
        private final int taken;
        private int bytes;

        Room(String stage, Set<TornadoNativeArray> given) {
            this.stage = stage;
            this.given = given;
            Set<Object> declared = new HashSet<>(graph.getArgumentsLookup());
            declared.addAll(given);
            List<SchedulableTask> others = callers.tasks().stream()
                    .filter(task -> !ownTasks.contains(task.getId()))
                    .toList();
            int arguments =
                    others.stream().mapToInt(task -> task.getArguments().length).sum();
            taken = ownBytes + TaskBuffer.ofOthers(others.size(), arguments, declared.size() - ownArrays);
        }

        void take(Recording.Run run) {
            int before = scratch.size();
            for (Task task : run.pass().tasks()) {
                task.arrays().stream().filter(array -> !given.contains(array)).forEach(scratch::add);
            }
            bytes += TaskBuffer.of(run.pass().tasks()) + TaskBuffer.ofScratch(scratch.size() - before);
            if (taken + bytes > TaskBuffer.SIZE) {
                throw new IllegalStateException(
                        ("the stage %s would overflow TornadoVM's task buffer of %d bytes, of which"
                                        + " about %d are taken: add it to another graph, or raise -D%s")
                                .formatted(stage, TaskBuffer.SIZE, taken, TaskBuffer.PROPERTY));
            }
        }
    }
}
