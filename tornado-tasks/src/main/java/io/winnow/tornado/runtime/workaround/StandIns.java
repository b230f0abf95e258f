package io.winnow.tornado.runtime.workaround;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Arrays of one element, for the arguments that a kernel will not use. TornadoVM never finishes scheduling a task that has one
 * array for two of its outputs, so there are as many of each width as a task needs.
 */
public final class StandIns {
    private record Key(int width, int number) {}

    private final IntFunction<TornadoNativeArray> ofWidth;
    private final Map<Key, TornadoNativeArray> made = new HashMap<>();

    public StandIns(IntFunction<TornadoNativeArray> ofWidth) {
        this.ofWidth = ofWidth;
    }

    /** Different numbers give different arrays. */
    public TornadoNativeArray get(int width, int number) {
        return made.computeIfAbsent(new Key(width, number), _ -> ofWidth.apply(width));
    }
}
