package io.winnow.tornado;

import io.winnow.tornado.kernels.Control;
import java.util.Arrays;
import java.util.List;

/**
 * A few tasks of a {@link Plan} that share a {@link Control} array. The host sets slots, runs the pass, and may then read
 * what the kernels reported. A pass can run any number of times, in any order with the others.
 */
final class Pass {
    /** TornadoVM's bytecode buffer holds 40 or more, and overflows silently. */
    static final int MOST_TASKS = 16;

    private final Plan plan;
    private final List<Kernel.Task> tasks;
    private final int[] slots = new int[Control.SLOTS];
    private boolean hasRun;

    Pass(Plan plan, List<Kernel.Task> tasks) {
        if (tasks.size() > MOST_TASKS) {
            throw new IllegalArgumentException("a pass holds up to " + MOST_TASKS + " tasks, not " + tasks.size());
        }
        this.plan = plan;
        this.tasks = tasks;
    }

    /** Sets a slot for the next run, in which those not set are 0. */
    Pass set(int slot, int value) {
        if (hasRun) {
            Arrays.fill(slots, 0);
            hasRun = false;
        }
        slots[slot] = value;
        return this;
    }

    /** Sets a slot and the one after it. */
    Pass setWide(int slot, long value) {
        return set(slot, (int) value).set(slot + 1, (int) (value >>> Integer.SIZE));
    }

    int get(int slot) {
        return slots[slot];
    }

    /**
     * Runs the tasks, each over its number of items, and waits for them.
     *
     * @throws BackendException unless every kernel that had work checked in
     */
    void run(int... items) {
        set(Control.RAN, 0);
        plan.execute(this, slots, items);
        hasRun = true;
    }

    /** Runs every task over a column of that length. */
    void runOver(int length) {
        int[] items = new int[tasks.size()];
        Arrays.fill(items, length);
        set(Control.LENGTH, length).run(items);
    }

    List<Kernel.Task> tasks() {
        return tasks;
    }
}
