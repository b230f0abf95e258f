package io.winnow.tornado.launch;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import java.util.Arrays;
import java.util.List;

/**
 * A few tasks at a {@link PassTarget} that share a {@link Control} array. The host sets slots, runs the pass, and may then read
 * what the kernels reported. A pass can run any number of times, in any order with the others.
 */
public final class Pass {

    public interface Runner {
        /** Runs each task over its number of items, and replaces the slots with what the kernels left. */
        void run(Pass pass, int[] slots, int[] items);
    }

    private final Runner runner;
    private final List<Task> tasks;
    private final int[] slots = new int[Control.SLOTS];
    private boolean hasRun;

    public Pass(Runner runner, List<Task> tasks) {
        this.runner = runner;
        this.tasks = tasks;
    }

    /** Sets a slot for the next run, in which those not set are 0. */
    public Pass set(int slot, int value) {
        if (hasRun) {
            Arrays.fill(slots, 0);
            hasRun = false;
        }
        slots[slot] = value;
        return this;
    }

    /** Sets a slot and the one after it. */
    public Pass setWide(int slot, long value) {
        return set(slot, (int) value).set(slot + 1, (int) (value >>> Integer.SIZE));
    }

    public int get(int slot) {
        return slots[slot];
    }

    /**
     * Runs the tasks, each over its number of items, and waits for them.
     *
     * @throws BackendException unless every kernel that had work checked in
     */
    public void run(int... items) {
        set(Slots.RAN, 0);
        runner.run(this, slots, items);
        hasRun = true;
    }

    /** Runs every task over a column of that length. */
    public void runOver(int length) {
        set(Slots.LENGTH, length).runEach(length);
    }

    /** Runs every task over that many items. */
    public void runEach(int count) {
        int[] items = new int[tasks.size()];
        Arrays.fill(items, count);
        run(items);
    }

    public List<Task> tasks() {
        return tasks;
    }
}
