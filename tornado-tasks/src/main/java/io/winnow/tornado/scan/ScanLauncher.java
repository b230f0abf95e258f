package io.winnow.tornado.scan;

import io.winnow.ColumnType;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks of {@link LongScan}, for integers or for doubles. */
interface ScanLauncher {
    /** What the kernels of one scan share. */
    record Work(Formula.Arguments formula, int reduction, TornadoNativeArray offsets, TornadoNativeArray tails) {}

    static ScanLauncher of(ColumnType type, Work work) {
        return type.isFloating() ? new DoubleScanLauncher(work) : new LongScanLauncher(work);
    }

    /** Each item is a tail. */
    Task reduceTails(TornadoNativeArray starts);

    Task scanTails(TornadoNativeArray starts);

    /** Each item is a thread. */
    Task reduceSegments(TornadoNativeArray out);

    Task scanTiles(TornadoNativeArray out);
}
