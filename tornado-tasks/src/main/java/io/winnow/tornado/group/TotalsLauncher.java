package io.winnow.tornado.group;

import io.winnow.ColumnType;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the task of {@link LongKeyTotals}, for integers or for doubles. */
interface TotalsLauncher {
    static TotalsLauncher of(ColumnType type) {
        return type.isFloating() ? new DoubleTotalsLauncher() : new LongTotalsLauncher();
    }

    /** Each item is a row. */
    Task addRows(Formula.Arguments formula, TornadoNativeArray groups, TornadoNativeArray tables, int reduction);
}
