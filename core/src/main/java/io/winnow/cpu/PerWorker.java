package io.winnow.cpu;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Scratch for each worker, made when that worker first needs it and kept for later runs. */
final class PerWorker<T> {
    private final Map<Integer, T> made = new ConcurrentHashMap<>();
    private final Supplier<T> maker;

    PerWorker(Supplier<T> maker) {
        this.maker = maker;
    }

    T get(int worker) {
        return made.computeIfAbsent(worker, _ -> maker.get());
    }
}
