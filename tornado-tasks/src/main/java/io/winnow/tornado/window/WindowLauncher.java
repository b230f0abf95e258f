package io.winnow.tornado.window;

import io.winnow.internal.step.WindowSpec;
import io.winnow.tornado.launch.Task;
import java.util.Optional;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks of the window kernels, whose keys have 32 or 64 bits. */
interface WindowLauncher {
    /** For pixels of so many bytes. */
    static WindowLauncher ofWidth(int width) {
        return width == Long.BYTES ? new LongWindowLauncher(width) : new IntWindowLauncher(width);
    }

    Task cutTiles(TornadoNativeArray image, TornadoNativeArray tiles);

    Task findOrdinals(TornadoNativeArray tiles, TornadoNativeArray order, TornadoNativeArray ordinals);

    Task selectByNetwork(TornadoNativeArray tile, TornadoNativeArray out, WindowSpec window);

    /** Takes the medians of square windows, if that side has a network of its own. */
    Optional<Task> median(int side, TornadoNativeArray image, TornadoNativeArray out);

    /** The arrays of a {@link io.winnow.internal.step.Step.RangeSelect}, but for its values. */
    record Ranges(
            TornadoNativeArray firsts, TornadoNativeArray lasts, TornadoNativeArray places, TornadoNativeArray out) {}

    Task slideWindows(
            SortedTiles.Arrays sorted, TornadoNativeArray ends, TornadoNativeArray members, TornadoNativeArray out);

    Task selectInLines(SortedTiles.Arrays sorted, TornadoNativeArray table, TornadoNativeArray out);

    Task selectInRanges(SortedTiles.Arrays sorted, TornadoNativeArray table, Ranges ranges);

    Task selectInSets(SortedTiles.Arrays sorted, Ranges ranges);

    Task selectInRegisters(TornadoNativeArray values, Ranges ranges, int longest);
}
