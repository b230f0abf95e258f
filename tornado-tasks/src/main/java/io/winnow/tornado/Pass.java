package io.winnow.tornado;

import io.winnow.tornado.kernels.Control;
import java.util.Arrays;
import java.util.List;

/**
 * A few tasks at a {@link Site} that share a {@link Control} array. The host sets slots, runs the pass, and may then read
 * what the kernels reported. A pass can run any number of times, in any order with the others.
 */
final class Pass {
    /** TornadoVM's bytecode buffer holds 40 or more, and overflows silently. */
    static final int MOST_TASKS = 16;

    interface Runner {
        /** Runs each task over its number of items, and replaces the slots with what the kernels left. */
        void run(Pass pass, int[] slots, int[] items);
    }

    private final Runner runner;
    private final List<Task> tasks;
    private final int[] slots = new int[Control.SLOTS];
    private boolean hasRun;

    Pass(Runner runner, List<Task> tasks) {
        if (tasks.size() > MOST_TASKS) {
            throw new IllegalArgumentException("a pass holds up to " + MOST_TASKS + " tasks, not " + tasks.size());
        }
        this.runner = runner;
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
        runner.run(this, slots, items);
        hasRun = true;
    }

    /** Runs every task over a column of that length. */
    void runOver(int length) {
        set(Control.LENGTH, length).runEach(length);
    }

    /** Runs every task over that many items. */
    void runEach(int count) {
        int[] items = new int[tasks.size()];
        Arrays.fill(items, count);
        run(items);
    }

    List<Task> tasks() {
        return tasks;
    }
}
