package io.winnow.tornado.runtime.workaround;

import io.winnow.tornado.runtime.Failures;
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
public final class DeviceThread {
    /** Waking a thread takes longer than many kernels do, so each side watches for the other this long before it sleeps. */
    private static final long WATCH_NANOS = Runtime.getRuntime().availableProcessors() > 2 ? 1_000_000 : 0;

    private static final BlockingQueue<Runnable> QUEUE = new LinkedBlockingQueue<>();

    static {
        Thread thread = Thread.ofPlatform().name("winnow-device").daemon().unstarted(DeviceThread::serve);
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        thread.start();
    }

    private DeviceThread() {}

    /** Carries to the caller what is no fault of the device: a rule that its data broke, or the end of a cancelled run. */
    public static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Runnable thrower;

        public Refusal(IllegalArgumentException broken) {
            this(() -> {
                throw new IllegalArgumentException(broken.getMessage(), broken);
            });
        }

        public Refusal(Runnable thrower) {
            this.thrower = thrower;
        }
    }

    /**
     * Does the work there, and waits for it even if interrupted.
     *
     * @param failure how the message starts if the work throws
     */
    public static <T> T call(String failure, Supplier<T> work) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(() -> Shutdown.delayedBy(work), QUEUE::add);
        spinUntil(result::isDone);
        try {
            return result.join();
        } catch (CompletionException e) {
            Throwable thrown = Objects.requireNonNullElse(e.getCause(), e);
            if (thrown instanceof Refusal refusal) {
                refusal.thrower.run();
            }
            throw Failures.of(failure, thrown);
        }
    }

    public static void run(String failure, Runnable work) {
        call(failure, () -> {
            work.run();
            return work;
        });
    }

    private static void serve() {
        while (true) {
            spinUntil(() -> !QUEUE.isEmpty());
            try {
                QUEUE.take().run();
            } catch (InterruptedException _) {
                // Nothing else could serve the pipelines that are open.
            }
        }
    }

    private static void spinUntil(BooleanSupplier ready) {
        long start = System.nanoTime();
        while (!ready.getAsBoolean() && System.nanoTime() - start < WATCH_NANOS) {
            Thread.onSpinWait();
        }
    }
}
