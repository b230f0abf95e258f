package io.winnow.tornado;

import io.winnow.BackendException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * The one thread that calls TornadoVM, whose plans have no locks and whose streams belong to threads. It has the system
 * class loader as its context, since that is where TornadoVM looks for its drivers.
 */
final class DeviceThread {
    private static final Executor THREAD = Executors.newSingleThreadExecutor(work -> {
        Thread thread = Thread.ofPlatform().name("winnow-device").daemon().unstarted(work);
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        return thread;
    });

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
        try {
            return CompletableFuture.supplyAsync(work, THREAD).join();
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
