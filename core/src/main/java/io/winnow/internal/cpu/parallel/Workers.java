package io.winnow.internal.cpu.parallel;

import io.winnow.Shape;
import io.winnow.internal.step.RunMonitor;
import io.winnow.internal.step.Tuning;
import io.winnow.internal.step.UserCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * Shares tasks among a limited number of threads, of which the caller is one.
 *
 * @param tuning says how much work repays a thread, and which algorithm suits a length
 * @param monitor is told of progress, and says when to stop
 */
public record Workers(int threads, Tuning tuning, RunMonitor monitor) implements UserCode.Threads {
    private static final Executor POOL = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("winnow-cpu-", 1).daemon().factory());

    public interface Task {
        /** No two tasks with the same {@code worker}, which is below the thread count, run at once. */
        void run(int worker, int task);
    }

    public interface Range {
        void run(int worker, int from, int to);
    }

    /** Columns are counted in elements, of all channels. */
    public interface Tile {
        void run(int worker, int top, int rows, int left, int width);
    }

    /** Workers for use within a task: they stay on its thread, and neither report progress nor stop. */
    public Workers alone() {
        return new Workers(1, tuning, new RunMonitor());
    }

    /** Runs tasks {@code 0} to {@code tasks - 1}. Even if one throws, none is still running when this ends. */
    public void run(int tasks, Task task) {
        if (Math.min(threads, tasks) <= 1) {
            for (int t = 0; t < tasks; t++) {
                task.run(0, t);
            }
            return;
        }
        AtomicInteger next = new AtomicInteger();
        List<CompletableFuture<?>> shares = new ArrayList<>();
        for (int w = Math.min(threads, tasks) - 1; w >= 0; w--) {
            int worker = w;
            Runnable share = () -> {
                for (int t = next.getAndIncrement(); t < tasks; t = next.getAndIncrement()) {
                    task.run(worker, t);
                }
            };
            shares.add(CompletableFuture.runAsync(share, worker == 0 ? Runnable::run : POOL));
        }
        try {
            CompletableFuture.allOf(shares.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void runEach(int tasks, IntConsumer task) {
        run(tasks, (_, t) -> task.accept(t));
    }

    /** Covers {@code [0, length)} with ranges of {@code grain}, the last one shorter. */
    public void split(int length, int grain, Range range) {
        run(Math.ceilDiv(length, grain), (worker, t) -> {
            int from = t * grain;
            range.run(worker, from, from + Math.min(grain, length - from));
        });
    }

    public void split(int length, Range range) {
        split(length, tuning.cpu().grain(), range);
    }

    /** Covers {@code [0, length)} with ranges that are short enough for the arrays of a {@linkplain Tuning.Cpu#formulaLength block}. */
    public void forBlocks(int length, Range range) {
        int block = tuning.cpu().formulaLength();
        split(length, (worker, from, to) -> {
            for (int start = from; start < to; ) {
                int end = start + Math.min(block, to - start);
                range.run(worker, start, end);
                start = end;
            }
        });
    }

    /** Covers an image with tiles of up to that size. A run may stop between two. */
    public void forTiles(Shape shape, int rows, int width, Tile tile) {
        int across = Math.ceilDiv(shape.rowLength(), width);
        run(across * Math.ceilDiv(shape.rows(), rows), (worker, t) -> {
            int top = t / across * rows;
            int left = t % across * width;
            int height = Math.min(rows, shape.rows() - top);
            int length = Math.min(width, shape.rowLength() - left);
            monitor.check();
            tile.run(worker, top, height, left, length);
            monitor.advance((long) height * length);
        });
    }

    /** Into how many equal parts to cut work of this length, so that each repays its thread. */
    public int parts(int length) {
        return Math.clamp(length / tuning.cpu().grain(), 1, threads);
    }

    /** Where a part starts. */
    public static int cut(int length, int parts, int part) {
        return (int) ((long) length * part / parts);
    }
}
