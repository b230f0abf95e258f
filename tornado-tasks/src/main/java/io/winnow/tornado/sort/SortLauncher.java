package io.winnow.tornado.sort;

import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.DeviceTraits;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks of the sort kernels, for keys of 32 or 64 bits. */
public interface SortLauncher {
    static SortLauncher ofWidth(int width) {
        return width == Long.BYTES ? new LongSortLauncher() : new IntSortLauncher();
    }

    /** Sorts each row of that length by a network. */
    Task sortRows(TornadoNativeArray keys, TornadoNativeArray out, int length);

    Task argsortRows(TornadoNativeArray keys, TornadoNativeArray order, int length);

    Task sortPairRows(
            TornadoNativeArray keys,
            TornadoNativeArray values,
            TornadoNativeArray keysOut,
            TornadoNativeArray valuesOut,
            int length);

    /** Starts a merge sort by sorting each work-group's tile. */
    Task sortTiles(TeamSchedule teams, TornadoNativeArray keys, Pairs to, boolean indexed);

    /** Finds which part of two sorted runs goes to each tile of their merge. */
    Task cutRuns(TeamSchedule teams, TornadoNativeArray keys, TornadoNativeArray cuts);

    Task mergeTiles(TornadoNativeArray cuts, Pairs from, Pairs to, int items, boolean indexed);

    Task encode(TornadoNativeArray source, TornadoNativeArray out);

    Task decode(TornadoNativeArray source, TornadoNativeArray out);

    Task oddEvenRound(TornadoNativeArray starts, Pairs pairs);

    Task bitonicStep(TornadoNativeArray starts, Pairs pairs);

    Task bitonicBlocks(TornadoNativeArray starts, Pairs pairs);

    Task mergeByRank(TornadoNativeArray starts, Pairs from, Pairs to);

    /** Starts a radix pass over tiles of that length, which is one of the two that {@link #radixTile} gives. */
    Task countDigits(int tile, TornadoNativeArray keys, TornadoNativeArray counts);

    Task scatterTile(int tile, TornadoNativeArray counts, TornadoNativeArray sums, Pairs from, Pairs to);

    Task mendRuns(Pairs from, Pairs to);

    /** The length of the radix tiles that fit a device's local memory. A short column gets short ones, to keep more of it busy. */
    int radixTile(DeviceTraits traits, boolean isShort);
}
