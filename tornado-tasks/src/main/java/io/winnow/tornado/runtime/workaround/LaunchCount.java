package io.winnow.tornado.runtime.workaround;

import io.winnow.BackendException;
import io.winnow.tornado.kernel.Control;

/**
 * Finds the launches that failed, or whose work-groups were made smaller, since TornadoVM reports neither. Every kernel adds to
 * a slot through {@link Control#checkIn}, and the host checks the sum.
 */
public final class LaunchCount {
    private int start;

    /** The count starts somewhere new in each run, so that an earlier run's cannot pass for this one's. */
    public int nextStart() {
        start = (start + 2 * TaskBuffer.MOST_TASKS * Control.THREADS) & (Integer.MAX_VALUE >> 1);
        return start;
    }

    /** Throws unless the count is what its start and all the tasks add up to. */
    public static void require(int counted, int expected) {
        if (counted != expected) {
            throw new BackendException("a kernel was not launched, or not in work-groups of the size that it needs");
        }
    }
}
