package io.winnow.tornado.sort;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.asLongArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.internal.keys.Network;
import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.DeviceTraits;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Launches the kernels of one type. */
@Twins(int.class)
final class LongSortLauncher implements SortLauncher {
    @Override
    public Task sortRows(TornadoNativeArray keys, TornadoNativeArray out, int length) {
        return length == Network.REGISTERS
                ? Task.of(
                        rows(length),
                        UnrolledLongNetworkSort::sortFullRows,
                        CONTEXT,
                        CONTROL,
                        asLongArray(keys),
                        asLongArray(out))
                : Task.of(
                        rows(length),
                        UnrolledLongNetworkSort::sortRows,
                        CONTEXT,
                        CONTROL,
                        asLongArray(keys),
                        asLongArray(out),
                        constant(length));
    }

    @Override
    public Task argsortRows(TornadoNativeArray keys, TornadoNativeArray order, int length) {
        return Task.of(
                rows(length),
                UnrolledLongNetworkSort::argsortRows,
                CONTEXT,
                CONTROL,
                asLongArray(keys),
                asIntArray(order),
                constant(length));
    }

    @Override
    public Task sortPairRows(
            TornadoNativeArray keys,
            TornadoNativeArray values,
            TornadoNativeArray keysOut,
            TornadoNativeArray valuesOut,
            int length) {
        return Task.of(
                rows(length),
                UnrolledLongNetworkSort::sortPairRows,
                CONTEXT,
                CONTROL,
                asLongArray(keys),
                asLongArray(values),
                asLongArray(keysOut),
                asLongArray(valuesOut),
                constant(length));
    }

    @Override
    public Task sortTiles(TeamSchedule teams, TornadoNativeArray keys, Pairs to, boolean indexed) {
        return Task.of(
                Grid.groupPer(Control.THREADS),
                indexed ? UnrolledLongMergeSort::argsortTiles : UnrolledLongMergeSort::sortTiles,
                CONTEXT,
                CONTROL,
                asIntArray(teams.offsets()),
                asIntArray(teams.list()),
                asLongArray(keys),
                asLongArray(to.keys()),
                asIntArray(to.positions()),
                constant(teams.items()));
    }

    @Override
    public Task cutRuns(TeamSchedule teams, TornadoNativeArray keys, TornadoNativeArray cuts) {
        return Task.of(
                Grid.LOOP,
                UnrolledLongMergeSort::cutRuns,
                CONTROL,
                asIntArray(teams.offsets()),
                asIntArray(teams.list()),
                asLongArray(keys),
                asIntArray(cuts),
                constant(teams.items()));
    }

    @Override
    public Task mergeTiles(TornadoNativeArray cuts, Pairs from, Pairs to, int items, boolean indexed) {
        return Task.of(
                Grid.groupPer(Control.THREADS),
                indexed ? UnrolledLongMergeSort::mergePairs : UnrolledLongMergeSort::mergeKeys,
                CONTEXT,
                CONTROL,
                asIntArray(cuts),
                asLongArray(from.keys()),
                asIntArray(from.positions()),
                asLongArray(to.keys()),
                asIntArray(to.positions()),
                constant(items));
    }

    @Override
    public Task encode(TornadoNativeArray source, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, LongCodes::encodeAll, CONTROL, asLongArray(source), asLongArray(out));
    }

    @Override
    public Task decode(TornadoNativeArray source, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, LongCodes::decodeAll, CONTROL, asLongArray(source), asLongArray(out));
    }

    @Override
    public Task oddEvenRound(TornadoNativeArray starts, Pairs pairs) {
        return Task.of(
                Grid.LOOP,
                LongExchanges::oddEvenRound,
                CONTROL,
                asIntArray(starts),
                asLongArray(pairs.keys()),
                asIntArray(pairs.positions()));
    }

    @Override
    public Task bitonicStep(TornadoNativeArray starts, Pairs pairs) {
        return Task.of(
                Grid.LOOP,
                LongExchanges::bitonicStep,
                CONTROL,
                asIntArray(starts),
                asLongArray(pairs.keys()),
                asIntArray(pairs.positions()));
    }

    @Override
    public Task bitonicBlocks(TornadoNativeArray starts, Pairs pairs) {
        return Task.of(
                Grid.groupPer(LongExchanges.BLOCK),
                LongExchanges::bitonicBlocks,
                CONTEXT,
                CONTROL,
                asIntArray(starts),
                asLongArray(pairs.keys()),
                asIntArray(pairs.positions()));
    }

    @Override
    public Task mergeByRank(TornadoNativeArray starts, Pairs from, Pairs to) {
        return Task.of(
                Grid.LOOP,
                LongRankMerge::mergeByRank,
                CONTROL,
                asIntArray(starts),
                asLongArray(from.keys()),
                asIntArray(from.positions()),
                asLongArray(to.keys()),
                asIntArray(to.positions()));
    }

    @Override
    public Task countDigits(int tile, TornadoNativeArray keys, TornadoNativeArray counts) {
        return Task.of(
                Grid.groups(LongRadix.COUNTING_THREADS, tile),
                tile == LongRadix.TILE ? UnrolledLongRadix::countDigits : UnrolledLongRadix::countSmallTile,
                CONTEXT,
                CONTROL,
                asLongArray(keys),
                asIntArray(counts));
    }

    @Override
    public Task scatterTile(int tile, TornadoNativeArray counts, TornadoNativeArray sums, Pairs from, Pairs to) {
        return Task.of(
                Grid.groupPer(tile),
                tile == LongRadix.TILE ? UnrolledLongRadix::scatterTile : UnrolledLongRadix::scatterSmallTile,
                CONTEXT,
                CONTROL,
                asIntArray(counts),
                asIntArray(sums),
                asLongArray(from.keys()),
                asIntArray(from.positions()),
                asLongArray(to.keys()),
                asIntArray(to.positions()));
    }

    @Override
    public Task mendRuns(Pairs from, Pairs to) {
        return Task.of(
                Grid.LOOP,
                LongRuns::mendRuns,
                CONTROL,
                asLongArray(from.keys()),
                asIntArray(from.positions()),
                asLongArray(to.keys()),
                asIntArray(to.positions()));
    }

    @Override
    public int radixTile(DeviceTraits traits, boolean isShort) {
        return traits.localBytes() >= LongRadix.LOCAL_BYTES && !isShort ? LongRadix.TILE : LongRadix.SMALL_TILE;
    }

    /** Each thread of a network takes one row. */
    private static Grid rows(int length) {
        int rows = LongNetworkSort.rows(length);
        return Grid.groups(rows, rows);
    }
}
