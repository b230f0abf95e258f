package io.winnow.tornado.scan;

import io.winnow.ColumnType;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks of {@link LongScan}, for ints, longs or doubles. */
public interface ScanLauncher {
    /** What the kernels of one scan share. */
    record Work(Formula.Arguments formula, int reduction, TornadoNativeArray offsets, TornadoNativeArray tails) {}

    static ScanLauncher of(ColumnType type) {
        return switch (type) {
            case INT32 -> new IntScanLauncher();
            case FLOAT64 -> new DoubleScanLauncher();
            default -> new LongScanLauncher();
        };
    }

    /** Each item is a tail. */
    Task reduceTails(Work work, TornadoNativeArray index, TornadoNativeArray starts);

    Task scanTails(Work work, TornadoNativeArray starts);

    /** Each item is a thread. */
    Task reduceSegments(Work work, TornadoNativeArray out);

    Task scanTiles(Work work, TornadoNativeArray index, TornadoNativeArray out);

    /** Each item is a row of the table. */
    Task reduceRows(TornadoNativeArray table, TornadoNativeArray out, int reduction, int outWidth);
}
