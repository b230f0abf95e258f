package io.winnow.tornado;

import io.winnow.spi.Block;
import io.winnow.spi.Buffer;
import io.winnow.spi.Pool;
import io.winnow.spi.Sizes;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** What lowering a step needs: the arrays of the program's buffers, scratch, and new passes. */
final class Workshop {
    private final Plan plan;
    private final Pool<TornadoNativeArray> pool;
    private final Map<Buffer, TornadoNativeArray> arrays = new HashMap<>();
    private final List<TornadoNativeArray> scratch = new ArrayList<>();
    private final Set<Buffer> inputs;
    private final Map<List<Integer>, TornadoNativeArray> placeholders = new HashMap<>();

    Workshop(Plan plan, List<Buffer> inputs, Map<Buffer, Block> ports) {
        this.plan = plan;
        this.inputs = Set.copyOf(inputs);
        pool = new Pool<>(plan::allocate);
        ports.forEach((buffer, block) -> {
            Plan.requireIndexable(buffer.capacity().length());
            arrays.put(buffer, Plan.view(block, buffer.width()));
        });
    }

    TornadoNativeArray of(Buffer buffer) {
        return arrays.computeIfAbsent(
                buffer, _ -> pool.acquire(buffer.capacity().length(), buffer.width()));
    }

    /** An array that later steps may reuse. */
    TornadoNativeArray scratch(int length, int width) {
        scratch.add(pool.acquire(length, width));
        return scratch.getLast();
    }

    /** Makes passes whose scratch is free for those made after them. */
    <T> T briefly(Supplier<T> passes) {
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
    TornadoNativeArray unused(int width) {
        return unused(width, 0);
    }

    /** One of several different stand-ins. */
    TornadoNativeArray unused(int width, int which) {
        return placeholders.computeIfAbsent(List.of(width, which), _ -> plan.allocate(1, width));
    }

    Pass pass(Kernel.Task... tasks) {
        return plan.pass(tasks);
    }

    /** The values of a buffer on the host, for an error message. */
    MemorySegment fetch(Buffer buffer, Sizes sizes) {
        return plan.download(of(buffer), inputs.contains(buffer) ? 0 : sizes.length(buffer));
    }

    /** Frees a step's scratch, and the buffers that it was the last to read. */
    void endStep(List<Buffer> dead) {
        releaseFrom(0);
        dead.stream().filter(arrays::containsKey).forEach(buffer -> pool.release(of(buffer)));
    }
}
