package io.winnow.tornado.runtime.workaround;

import io.winnow.BackendException;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Task;
import java.util.List;

/**
 * Finds the launches that failed, or whose work-groups were made smaller, since TornadoVM reports neither. Every kernel adds to
 * a slot through {@link Control#checkIn}, and the host checks the sum.
 */
public final class LaunchCount {
    private int start;

    /** The count starts somewhere new in each run, so that an earlier run's cannot pass for this one's. */
    public void begin(int[] slots) {
        start = (start + 2 * TaskBuffer.MOST_TASKS * Control.THREADS) & (Integer.MAX_VALUE >> 1);
        slots[Slots.RAN] = start;
    }

    /** Throws unless each task ran over its items. Those past the end of {@code items} had one. */
    public void require(int[] slots, List<Task> tasks, int[] items) {
        int expected = 0;
        for (int t = 0; t < tasks.size(); t++) {
            expected += tasks.get(t).checkIn(t < items.length ? items[t] : 1);
        }
        if (slots[Slots.RAN] - start != expected) {
            throw new BackendException("a kernel was not launched, or not in work-groups of the size that it needs");
        }
    }
}
