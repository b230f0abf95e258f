package io.winnow.tornado.runtime;

import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.internal.memory.BufferPool;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Tuning;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.workaround.StandIns;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** What lowering a step needs: the arrays of the program's buffers, scratch, and new passes. */
public final class LoweringContext {
    private final Program program;
    private final Fusion fusion;
    private final PassTarget target;
    private final DeviceTraits traits;
    private final boolean live;
    private final BufferPool<TornadoNativeArray> pool;
    private final Map<Buffer, TornadoNativeArray> arrays;
    private final Map<Buffer, TornadoNativeArray> substitutes = new HashMap<>();
    private final List<TornadoNativeArray> scratch = new ArrayList<>();

    private final StandIns standIns = new StandIns(width -> allocate(1, width));

    private Batch batch = new Batch();

    public LoweringContext(
            Program program,
            Fusion fusion,
            PassTarget target,
            DeviceTraits traits,
            boolean live,
            Map<Buffer, TornadoNativeArray> ports) {
        this.program = program;
        this.fusion = fusion;
        this.target = target;
        this.traits = traits;
        this.live = live;
        pool = new BufferPool<>(target::scratch);
        arrays = new HashMap<>(ports);
    }

    public Program program() {
        return program;
    }

    public Fusion fusion() {
        return fusion;
    }

    public Tuning tuning() {
        return program.tuning();
    }

    public DeviceTraits traits() {
        return traits;
    }

    /** Whether the host reads what each pass reports before it runs the next. If not, passes must allow for the worst. */
    public boolean isLive() {
        return live;
    }

    public TornadoNativeArray of(Buffer buffer) {
        return substitutes.getOrDefault(
                buffer,
                arrays.computeIfAbsent(
                        buffer, _ -> pool.acquire(buffer.capacity().length(), buffer.width())));
    }

    /** A new array, which later steps get in place of the buffer's own. */
    public TornadoNativeArray substitute(Buffer buffer) {
        TornadoNativeArray array = allocate(buffer.capacity().length(), buffer.width());
        substitutes.put(buffer, array);
        return array;
    }

    /** An array of just that length, which no other step uses. */
    public TornadoNativeArray allocate(int length, int width) {
        return target.scratch(length, width);
    }

    /** An array that later steps may reuse. */
    public TornadoNativeArray scratch(int length, int width) {
        scratch.add(pool.acquire(length, width));
        return scratch.getLast();
    }

    /**
     * Scratch as a buffer, for a step that is made of others. It shares the id of {@code like}, and so its shape in every run: a step that
     * finds the length of one sets that of the other.
     */
    public Buffer temporary(Buffer like, ColumnType type, int capacity) {
        Buffer buffer = new Buffer(like.id(), "temporary " + arrays.size(), type, Shape.of(capacity));
        arrays.put(buffer, scratch(capacity, type.byteSize()));
        return buffer;
    }

    /** Makes passes whose scratch is free for those made after them. */
    public <T> T briefly(Supplier<T> passes) {
        int before = scratch.size();
        T made = passes.get();
        releaseFrom(before);
        return made;
    }

    private void releaseFrom(int first) {
        while (scratch.size() > first) {
            pool.release(scratch.removeLast());
        }
    }

    /** Stands in for an argument whose contents the kernel will not use: it may read element 0, and writes none. */
    public TornadoNativeArray unused(int width) {
        return unused(width, 0);
    }

    /** One of several different stand-ins. */
    public TornadoNativeArray unused(int width, int which) {
        return standIns.get(width, which);
    }

    /** A pass that runs as soon as it is told to. It ends the batch, so the passes of earlier steps have run by then. */
    public Pass pass(Task... tasks) {
        endBatch();
        return target.pass(tasks);
    }

    /** As {@link PassTarget#inSuccession}. */
    public List<Pass> inSuccession(List<List<Task>> parts) {
        endBatch();
        return target.inSuccession(parts);
    }

    /** A step that runs one pass once. The pass may wait for those of the next steps, so its slots cannot be read afterwards. */
    public CompiledStep batched(String method, List<Task> tasks, BiConsumer<Pass, Sizes> run) {
        if (!batch.hasRoomFor(tasks)) {
            endBatch();
        }
        Supplier<Pass> pass = batch.add(tasks);
        return new CompiledStep(method, sizes -> run.accept(pass.get(), sizes));
    }

    /** As {@link #batched}, for a step that reads what its pass reports. */
    public CompiledStep lastOfBatch(String method, List<Task> tasks, BiConsumer<Pass, Sizes> run) {
        CompiledStep step = batched(method, tasks, run);
        endBatch();
        return step;
    }

    /** Compiles a step that some runs leave out. It shares a batch with no other, since a batch runs only when its last pass does. */
    public CompiledStep optional(Supplier<CompiledStep> compiler) {
        endBatch();
        CompiledStep step = briefly(compiler);
        endBatch();
        return step;
    }

    public void endBatch() {
        batch.close(target);
        batch = new Batch();
    }

    /** The values of a buffer on the host, for an error message. */
    public MemorySegment fetch(Buffer buffer, Sizes sizes) {
        boolean isOnHost = program.inputs().contains(buffer)
                && program.carries().stream().noneMatch(carry -> carry.input().equals(buffer));
        return target.plan().orElseThrow().download(of(buffer), isOnHost ? 0 : sizes.length(buffer));
    }

    /** Frees a buffer at the end of this step. The program does not do that for one that it takes to be fused. */
    public void freeAfterStep(Buffer fused) {
        scratch.add(of(fused));
    }

    /** Frees a step's scratch, and the buffers that it was the last to read. */
    public void endStep(List<Buffer> dead) {
        releaseFrom(0);
        dead.stream().map(arrays::get).filter(Objects::nonNull).forEach(pool::release);
    }
}
