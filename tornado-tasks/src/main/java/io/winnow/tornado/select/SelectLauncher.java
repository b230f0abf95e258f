package io.winnow.tornado.select;

import io.winnow.tornado.launch.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks of the selection kernels, for keys of 32 or 64 bits. */
public interface SelectLauncher {
    static SelectLauncher ofWidth(int width) {
        return width == Long.BYTES ? new LongSelectLauncher() : new IntSelectLauncher();
    }

    /** Searches for each query between its two positions of the sorted keys. */
    Task search(
            TornadoNativeArray queries,
            TornadoNativeArray sorted,
            TornadoNativeArray from,
            TornadoNativeArray to,
            TornadoNativeArray out);

    /** Finds the best keys of each tile, with that many threads for a tile. */
    Task top(TornadoNativeArray keys, TornadoNativeArray positions, int team);

    Task takeAt(
            TornadoNativeArray offsets, TornadoNativeArray sorted, TornadoNativeArray places, TornadoNativeArray out);

    Task takeFirst(
            TornadoNativeArray offsets, TornadoNativeArray sorted, TornadoNativeArray kept, TornadoNativeArray out);

    /** The scratch of a quickselect, under the names that {@link LongQuickselect} gives it. */
    record Scratch(
            TornadoNativeArray candidates,
            TornadoNativeArray state,
            TornadoNativeArray lists,
            TornadoNativeArray tallies,
            TornadoNativeArray sums) {}

    /** The three tasks of a round. The items of the first are segments, and those of the others chunks. */
    List<Task> quickselect(
            TornadoNativeArray offsets,
            TornadoNativeArray keys,
            TornadoNativeArray places,
            Scratch scratch,
            TornadoNativeArray keysOut,
            TornadoNativeArray positionsOut);

    Task flagUpTo(
            TornadoNativeArray offsets,
            TornadoNativeArray keys,
            TornadoNativeArray thresholds,
            TornadoNativeArray flags);
}
