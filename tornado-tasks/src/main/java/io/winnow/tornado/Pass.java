package io.winnow.tornado;

import io.winnow.spi.Block;
import io.winnow.spi.Elements;
import io.winnow.tornado.kernels.Control;
import java.lang.foreign.MemorySegment;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * One task graph of a {@link Plan}: a few tasks that share a {@link Control} array. The host sets slots, runs the pass,
 * and may then read what the kernels reported. A pass can run any number of times, in any order with the others.
 */
final class Pass {
    /** TornadoVM's bytecode buffer holds 40 or more, and overflows silently. */
    static final int MOST_TASKS = 16;

    private final Plan plan;
    private final int index;
    private final List<Kernel.Task> tasks;
    private final MemorySegment slots;
    private boolean hasRun;

    /**
     * Kernels declare an {@code IntArray}. When a graph fails TornadoVM runs its tasks as plain Java instead, and with
     * this type the first of them throws before it can write to the caller's memory.
     */
    private final FloatArray control;

    Pass(Plan plan, int index, List<Kernel.Task> tasks, Block memory) {
        if (tasks.size() > MOST_TASKS) {
            throw new IllegalArgumentException("a pass holds up to " + MOST_TASKS + " tasks, not " + tasks.size());
        }
        this.plan = plan;
        this.index = index;
        this.tasks = tasks;
        this.slots = memory.data();
        this.control = FloatArray.fromSegmentShallow(memory.withHeader(TornadoNativeArray.ARRAY_HEADER));
    }

    /** Sets a slot for the next run, in which those not set are 0. */
    Pass set(int slot, int value) {
        if (hasRun) {
            slots.fill((byte) 0);
            hasRun = false;
        }
        Elements.setInt(slots, slot, value);
        return this;
    }

    /** Sets a slot and the one after it. */
    Pass setWide(int slot, long value) {
        return set(slot, (int) value).set(slot + 1, (int) (value >>> Integer.SIZE));
    }

    int get(int slot) {
        return Elements.getInt(slots, slot);
    }

    /**
     * Runs the tasks, each over its number of items, and waits for them.
     *
     * @throws BackendException unless every kernel that had work checked in
     */
    void run(int... items) {
        int expected = 0;
        for (int t = 0; t < tasks.size(); t++) {
            expected += tasks.get(t).kernel().isCooperative() || items[t] > 0 ? 1 : 0;
        }
        plan.execute(this, items, expected);
        hasRun = true;
    }

    /** Runs every task over a column of that length. */
    void runOver(int length) {
        set(Control.LENGTH, length).run(tasks.stream().mapToInt(_ -> length).toArray());
    }

    int index() {
        return index;
    }

    List<Kernel.Task> tasks() {
        return tasks;
    }

    FloatArray control() {
        return control;
    }
}
