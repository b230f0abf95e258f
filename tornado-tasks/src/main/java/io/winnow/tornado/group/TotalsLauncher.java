package io.winnow.tornado.group;

import io.winnow.ColumnType;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the task of {@link LongKeyTotals}, for ints, longs or doubles. */
interface TotalsLauncher {
    static TotalsLauncher of(ColumnType type) {
        return switch (type) {
            case INT32 -> new IntTotalsLauncher();
            case FLOAT64 -> new DoubleTotalsLauncher();
            default -> new LongTotalsLauncher();
        };
    }

    /** Each item is a row. */
    Task addRows(Formula.Arguments formula, TornadoNativeArray groups, TornadoNativeArray tables, int reduction);
}
