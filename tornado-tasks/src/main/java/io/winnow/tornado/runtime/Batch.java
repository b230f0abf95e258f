package io.winnow.tornado.runtime;

import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.workaround.TaskBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The passes of some steps in a row, between which the host has nothing to decide. A {@link Plan} runs them as one graph. */
final class Batch {
    private final List<List<Task>> parts = new ArrayList<>();
    private List<Pass> passes = List.of();

    /** Half of the graph's buffer is left for its arrays. */
    boolean hasRoomFor(List<Task> tasks) {
        return parts.stream().mapToInt(List::size).sum() + tasks.size() <= TaskBuffer.MOST_TASKS
                && parts.stream().mapToInt(TaskBuffer::of).sum() + TaskBuffer.of(tasks) <= TaskBuffer.SIZE / 2;
    }

    /** Returns what gives the pass of these tasks, once the batch is closed. */
    Supplier<Pass> add(List<Task> tasks) {
        int index = parts.size();
        parts.add(tasks);
        return () -> passes.get(index);
    }

    void close(PassTarget target) {
        if (!parts.isEmpty()) {
            passes = target.inSuccession(List.copyOf(parts));
        }
    }
}
