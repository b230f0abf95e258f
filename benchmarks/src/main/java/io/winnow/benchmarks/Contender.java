package io.winnow.benchmarks;

import io.winnow.Column;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** One side of a comparison that runs in the JVM, with its data ready. */
interface Contender extends AutoCloseable {

    /** Comes before each run, and is not timed. */
    default void reset() {}

    void run();

    /** Of the last run's outputs. */
    long checksum();

    /** What else the report should say of it. */
    default Map<Measurement.Fact, Double> facts() {
        return Map.of();
    }

    @Override
    default void close() {}

    static Contender of(Runnable reset, Runnable work, LongSupplier checksum) {
        return new Contender() {
            @Override
            public void reset() {
                reset.run();
            }

            @Override
            public void run() {
                work.run();
            }

            @Override
            public long checksum() {
                return checksum.getAsLong();
            }
        };
    }

    static Contender of(Runnable work, LongSupplier checksum) {
        return of(() -> {}, work, checksum);
    }

    /** Sorts a Java array in place, and puts the unsorted keys back before each run. */
    static <A> Contender inPlace(Data data, Class<A> arrayType, Consumer<A> sort) {
        MemorySegment unsorted = data.onHeap();
        MemorySegment keys = data.onHeap();
        A array = arrayType.cast(keys.heapBase().orElseThrow());
        return of(
                () -> keys.copyFrom(unsorted),
                () -> sort.accept(array),
                () -> Checksum.of(Column.of(data.type(), keys)));
    }

    static Contender argsort(Data data, Function<float[], int[]> argsort) {
        float[] keys = data.toArray(float[].class);
        int[][] order = new int[1][];
        return of(() -> order[0] = argsort.apply(keys), () -> Checksum.of(Column.of(order[0])));
    }
}
