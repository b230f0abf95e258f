package io.winnow.cli;

import java.time.Duration;
import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on the terminal for each phase of the work. Work that ends within a second shows none. */
final class Progress implements AutoCloseable {
    private static final Duration QUIET = Duration.ofSeconds(1);
    private static final int STEPS = 100;
    private static final int WIDTH = 60;

    private final long start = System.nanoTime();
    private @Nullable ProgressBar bar;
    private boolean shown;
    private boolean isOverall;

    /** Starts a bar for all the work, which stays in place of those of its phases. */
    DoubleConsumer overall(String name) {
        DoubleConsumer started = phase(name);
        isOverall = true;
        return started;
    }

    /** Starts a phase, and returns what takes the share of it that is done. */
    DoubleConsumer phase(String name) {
        clear();
        if (isOverall || !Terminal.showsErrors()) {
            return _ -> {};
        }
        ProgressBar started = new ProgressBarBuilder()
                .setTaskName(name)
                .setInitialMax(STEPS)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(100)
                .continuousUpdate()
                .hideEta()
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build();
        bar = started;
        return share -> started.stepTo((long) (share * STEPS));
    }

    private synchronized void draw(String line) {
        if (bar != null && System.nanoTime() - start > QUIET.toNanos()) {
            System.err.print("\r" + line);
            shown = true;
        }
    }

    /** Ends the phase and wipes its bar, so that other output starts on a clean line. */
    void clear() {
        ProgressBar ended = wipe();
        if (ended != null) {
            ended.close();
        }
    }

    private synchronized @Nullable ProgressBar wipe() {
        ProgressBar ended = isOverall ? null : bar;
        bar = isOverall ? bar : null;
        if (shown) {
            System.err.print("\r" + " ".repeat(WIDTH) + "\r");
            shown = false;
        }
        return ended;
    }

    @Override
    public void close() {
        isOverall = false;
        clear();
    }
}
