package io.winnow.internal.cpu.parallel;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Scratch for each worker, made when that worker first needs it and kept for later runs. */
public final class PerWorker<T> {
    private final Map<Integer, T> made = new ConcurrentHashMap<>();
    private final Supplier<T> compiler;

    public PerWorker(Supplier<T> compiler) {
        this.compiler = compiler;
    }

    public T get(int worker) {
        T known = made.get(worker);
        return known != null ? known : made.computeIfAbsent(worker, _ -> compiler.get());
    }
}
