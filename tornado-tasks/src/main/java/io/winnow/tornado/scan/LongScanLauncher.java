package io.winnow.tornado.scan;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.asLongArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Launches the kernels of one type. */
@Twins({int.class, double.class})
final class LongScanLauncher implements ScanLauncher {
    @Override
    public Task reduceTails(Work work, TornadoNativeArray index, TornadoNativeArray starts) {
        return work.formula()
                .task(
                        Grid.groupPer(1),
                        UnrolledLongScan::reduceTails,
                        asIntArray(work.offsets()),
                        asIntArray(index),
                        asLongArray(work.tails()),
                        asIntArray(starts),
                        constant(work.reduction()));
    }

    @Override
    public Task scanTails(Work work, TornadoNativeArray starts) {
        return Task.of(
                Grid.groupPer(1),
                UnrolledLongScan::scanTails,
                CONTEXT,
                CONTROL,
                asLongArray(work.tails()),
                asIntArray(starts),
                constant(work.reduction()));
    }

    @Override
    public Task reduceSegments(Work work, TornadoNativeArray out) {
        return work.formula()
                .task(
                        Grid.groupPer(Control.THREADS),
                        UnrolledLongScan::reduceSegments,
                        asIntArray(work.offsets()),
                        asLongArray(work.tails()),
                        asAnyArray(out),
                        constant(work.reduction()));
    }

    @Override
    public Task scanTiles(Work work, TornadoNativeArray index, TornadoNativeArray out) {
        return work.formula()
                .task(
                        Grid.groupPer(LongScan.TILE),
                        UnrolledLongScan::scanTiles,
                        asIntArray(work.offsets()),
                        asIntArray(index),
                        asLongArray(work.tails()),
                        asAnyArray(out),
                        constant(work.reduction()));
    }

    @Override
    public Task reduceRows(TornadoNativeArray table, TornadoNativeArray out, int reduction, int outWidth) {
        return Task.of(
                Grid.groupPer(1),
                UnrolledLongScan::reduceRows,
                CONTEXT,
                CONTROL,
                asLongArray(table),
                asAnyArray(out),
                constant(reduction),
                constant(outWidth));
    }
}
