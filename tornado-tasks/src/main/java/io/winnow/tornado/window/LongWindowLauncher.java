package io.winnow.tornado.window;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.asByteArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.asLongArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.NanPolicy;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.step.WindowSpec;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import java.util.Optional;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task5;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Launches the kernels for one type of keys.
 *
 * @param width that of the pixels, in bytes
 */
@Twins(int.class)
record LongWindowLauncher(int width) implements WindowLauncher {
    @Override
    public Task cutTiles(TornadoNativeArray image, TornadoNativeArray tiles) {
        return Task.of(
                Grid.LOOP,
                UnrolledLongTiles::cutTiles,
                CONTROL,
                asAnyArray(image),
                asLongArray(tiles),
                constant(width));
    }

    @Override
    public Task findOrdinals(TornadoNativeArray tiles, TornadoNativeArray order, TornadoNativeArray ordinals) {
        return Task.of(
                Grid.LOOP,
                UnrolledLongTiles::findOrdinals,
                CONTROL,
                asLongArray(tiles),
                asIntArray(order),
                asIntArray(ordinals));
    }

    @Override
    public Task selectByNetwork(TornadoNativeArray tile, TornadoNativeArray out, WindowSpec window) {
        return Task.of(
                Grid.LOOP,
                UnrolledLongSmallWindows::selectByNetwork,
                CONTROL,
                asLongArray(tile),
                asAnyArray(out),
                constant(width),
                constant(window.stencil().area()),
                constant(window.nan() == NanPolicy.LAST ? window.rank() : LongSmallWindows.VARYING));
    }

    @Override
    public Optional<Task> median(int side, TornadoNativeArray image, TornadoNativeArray out) {
        Task5<KernelContext, IntArray, TornadoMemorySegment, TornadoMemorySegment, Integer> kernel = switch (side) {
            case 3 -> UnrolledLongMedians::side3;
            case 4 -> UnrolledLongMedians::side4;
            case 5 -> UnrolledLongMedians::side5;
            case 6 -> UnrolledLongMedians::side6;
            case 7 -> UnrolledLongMedians::side7;
            case 8 -> UnrolledLongMedians::side8;
            case 9 -> UnrolledLongMedians::side9;
            case 10 -> UnrolledLongMedians::side10;
            default -> null;
        };
        return Optional.ofNullable(kernel)
                .map(found -> Task.of(
                        Grid.groupPer(1),
                        found,
                        CONTEXT,
                        CONTROL,
                        asAnyArray(image),
                        asAnyArray(out),
                        constant(width)));
    }

    @Override
    public Task slideWindows(
            SortedTiles.Arrays sorted, TornadoNativeArray ends, TornadoNativeArray members, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP,
                UnrolledLongSliding::slideWindows,
                CONTROL,
                asLongArray(sorted.keys()),
                asIntArray(sorted.order()),
                asIntArray(sorted.ordinals()),
                asIntArray(ends),
                asByteArray(members),
                asAnyArray(out),
                constant(width));
    }

    @Override
    public Task selectInLines(SortedTiles.Arrays sorted, TornadoNativeArray table, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP,
                LongLines::selectInLines,
                CONTROL,
                asLongArray(sorted.keys()),
                asIntArray(sorted.order()),
                asIntArray(table),
                asAnyArray(out),
                constant(width));
    }

    @Override
    public Task selectInRanges(SortedTiles.Arrays sorted, TornadoNativeArray table, Ranges ranges) {
        return Task.of(
                Grid.LOOP,
                LongLines::selectInRanges,
                CONTROL,
                asLongArray(sorted.keys()),
                asIntArray(sorted.order()),
                asIntArray(table),
                asIntArray(ranges.firsts()),
                asIntArray(ranges.lasts()),
                asIntArray(ranges.places()),
                asLongArray(ranges.out()));
    }

    @Override
    public Task selectInSets(SortedTiles.Arrays sorted, Ranges ranges) {
        return Task.of(
                Grid.groupPer(Control.THREADS),
                UnrolledLongRangeSets::selectInSets,
                CONTEXT,
                CONTROL,
                asLongArray(sorted.keys()),
                asIntArray(sorted.order()),
                asIntArray(ranges.firsts()),
                asIntArray(ranges.lasts()),
                asIntArray(ranges.places()),
                asLongArray(ranges.out()));
    }

    @Override
    public Task selectInRegisters(TornadoNativeArray values, Ranges ranges, int longest) {
        return Task.of(
                Grid.LOOP,
                UnrolledLongSmallWindows::selectInRegisters,
                CONTROL,
                asLongArray(values),
                asIntArray(ranges.firsts()),
                asIntArray(ranges.lasts()),
                asIntArray(ranges.places()),
                asLongArray(ranges.out()),
                constant(longest));
    }
}
