package io.winnow.tornado.launch;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import java.util.ArrayList;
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
    private final List<List<Task>> parts;
    private final List<Task> tasks;
    private final int[] slots;
    private boolean hasRun;

    public Pass(Runner runner, List<Task> tasks) {
        this(List.of(tasks), runner);
    }

    /** Several passes that run as one. Each part has slots of its own, and those follow each other. */
    public Pass(List<List<Task>> parts, Runner runner) {
        this.runner = runner;
        this.parts = parts;
        tasks = parts.stream().flatMap(List::stream).toList();
        slots = new int[parts.size() * Control.SLOTS];
    }

    /** A pass for each part. They must be run in their order, and only running the last sets them all off. */
    public List<Pass> split() {
        int[] allItems = new int[tasks.size()];
        List<Pass> passes = new ArrayList<>();
        int tasksBefore = 0;
        for (List<Task> part : parts) {
            int firstTask = tasksBefore;
            int firstSlot = passes.size() * Control.SLOTS;
            Runner enqueue = (_, ownSlots, items) -> {
                System.arraycopy(ownSlots, 0, slots, firstSlot, Control.SLOTS);
                System.arraycopy(items, 0, allItems, firstTask, part.size());
                if (firstSlot + Control.SLOTS == slots.length) {
                    runner.run(this, slots, allItems);
                    System.arraycopy(slots, firstSlot, ownSlots, 0, Control.SLOTS);
                }
            };
            passes.add(new Pass(enqueue, part));
            tasksBefore += part.size();
        }
        return passes;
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

    public long getWide(int slot) {
        return ((long) slots[slot + 1] << Integer.SIZE) | Integer.toUnsignedLong(slots[slot]);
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
