package io.winnow;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run on a thread of its own. From its start until it is awaited, other threads are kept from the columns that it uses. */
final class StartedRun {
    /**
     * Started runs take turns on the devices, from their first upload until their downloads have begun. Otherwise one run's upload could come
     * between another's kernels and its download, when it should overlap that download.
     */
    private static final Lock TURN = new ReentrantLock(true);

    private final Thread thread;
    private final Collection<Port> ports;
    private volatile @Nullable Throwable failure;

    /** @param ports says for each whether the run writes it */
    StartedRun(Map<Port, Boolean> ports, Runnable run) {
        this.ports = ports.keySet();
        ports.forEach(Port::prepare);
        thread = Thread.ofPlatform()
                .name("winnow-run")
                .daemon()
                .uncaughtExceptionHandler((_, thrown) -> failure = thrown)
                .unstarted(run);
        ports.forEach((port, writes) -> port.column()
                .storage()
                .claim(new Storage.Claim(
                        port.column().rawMemory(), port.buffer().name(), writes, thread)));
        try {
            thread.start();
        } catch (RuntimeException | Error e) {
            join();
            throw e;
        }
    }

    static <T> T inTurn(Supplier<T> work) {
        TURN.lock();
        try {
            return work.get();
        } finally {
            TURN.unlock();
        }
    }

    /** Waits for the run to end, and frees its columns. An interruption is passed on to the run, and this thread stays interrupted. */
    void join() {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException _) {
                interrupted = true;
                thread.interrupt();
            }
        }
        ports.forEach(port -> port.column().storage().dropClaimsOf(thread));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Throws what the run threw, if anything. */
    void rethrow() {
        switch (failure) {
            case null -> {}
            case Error error -> throw error;
            case RuntimeException exception -> throw exception;
            case Throwable checked -> throw new IllegalStateException(checked);
        }
    }
}
