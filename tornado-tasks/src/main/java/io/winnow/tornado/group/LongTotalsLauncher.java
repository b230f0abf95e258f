package io.winnow.tornado.group;

import static io.winnow.tornado.launch.Argument.asLongArray;
import static io.winnow.tornado.launch.Argument.asShortArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Launches the kernel of one type. */
@Twins({int.class, double.class})
final class LongTotalsLauncher implements TotalsLauncher {
    @Override
    public Task addRows(
            Formula.Arguments formula, TornadoNativeArray groups, TornadoNativeArray tables, int reduction) {
        return formula.task(
                Grid.groups(LongKeyTotals.THREADS, LongKeyTotals.SHARE),
                UnrolledLongKeyTotals::addRows,
                asShortArray(groups),
                asLongArray(tables),
                constant(reduction));
    }
}
