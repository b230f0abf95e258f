package io.winnow.tornado;

import io.winnow.BackendException;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The one thread that calls TornadoVM, whose plans have no locks and whose streams belong to threads. It has the system
 * class loader as its context, since that is where TornadoVM looks for its drivers.
 */
final class DeviceThread {
    /** Waking a thread takes longer than many kernels do, so each side watches for the other this long before it sleeps. */
    private static final long WATCH_NANOS = Runtime.getRuntime().availableProcessors() > 2 ? 1_000_000 : 0;

    private static final BlockingQueue<Runnable> QUEUE = new LinkedBlockingQueue<>();

    static {
        Thread thread = Thread.ofPlatform().name("winnow-device").daemon().unstarted(DeviceThread::serve);
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        thread.start();
    }

    private DeviceThread() {}

    /** A rule that the caller's data broke, as opposed to anything that TornadoVM throws. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(IllegalArgumentException cause) {
            super(cause);
        }
    }

    /**
     * Does the work there, and waits for it even if interrupted.
     *
     * @param failure how the message starts if the work throws
     */
    static <T> T call(String failure, Supplier<T> work) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(work, QUEUE::add);
        watch(result::isDone);
        try {
            return result.join();
        } catch (CompletionException e) {
            Throwable thrown = Objects.requireNonNullElse(e.getCause(), e);
            if (thrown instanceof Refusal) {
                throw new IllegalArgumentException(
                        Objects.requireNonNull(thrown.getCause()).getMessage(), thrown);
            }
            throw new BackendException(failure + ": " + summary(thrown), thrown);
        }
    }

    static void run(String failure, Runnable work) {
        call(failure, () -> {
            work.run();
            return work;
        });
    }

    private static void serve() {
        while (true) {
            watch(() -> !QUEUE.isEmpty());
            try {
                QUEUE.take().run();
            } catch (InterruptedException _) {
                // Nothing else could serve the pipelines that are open.
            }
        }
    }

    private static void watch(BooleanSupplier ready) {
        long start = System.nanoTime();
        while (!ready.getAsBoolean() && System.nanoTime() - start < WATCH_NANOS) {
            Thread.onSpinWait();
        }
    }

    /** One line, without the terminal colours and stack traces that TornadoVM puts in its messages. */
    private static String summary(Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getMessage() == null && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .replaceAll("\u001B\\[[0-9;]*m|(?s)Stacktrace:.*", "")
                .replaceAll("\\s+", " ")
                .strip();
    }
}
