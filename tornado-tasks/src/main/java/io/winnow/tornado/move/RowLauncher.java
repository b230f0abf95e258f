package io.winnow.tornado.move;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asByteArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.asLongArray;
import static io.winnow.tornado.launch.Argument.asShortArray;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks of {@link Rows}, each of which takes {@link Rows#WORDS} columns. */
public final class RowLauncher {
    private RowLauncher() {}

    public static Task pack(TornadoNativeArray rows, List<TornadoNativeArray> columns) {
        return Task.of(
                Grid.groupPer(Control.THREADS),
                UnrolledRows::pack,
                CONTEXT,
                CONTROL,
                asLongArray(rows),
                asIntArray(columns.get(0)),
                asIntArray(columns.get(1)),
                asIntArray(columns.get(2)),
                asIntArray(columns.get(3)),
                asIntArray(columns.get(4)),
                asIntArray(columns.get(5)),
                asIntArray(columns.get(6)),
                asIntArray(columns.get(7)));
    }

    public static Task gather(TornadoNativeArray rows, TornadoNativeArray indices, List<TornadoNativeArray> columns) {
        return Task.of(
                Grid.groupPer(Control.THREADS),
                UnrolledRows::gather,
                CONTEXT,
                CONTROL,
                asLongArray(rows),
                asIntArray(indices),
                asIntArray(columns.get(0)),
                asIntArray(columns.get(1)),
                asIntArray(columns.get(2)),
                asIntArray(columns.get(3)),
                asIntArray(columns.get(4)),
                asIntArray(columns.get(5)),
                asIntArray(columns.get(6)),
                asIntArray(columns.get(7)));
    }

    /** Puts elements of 1 or 2 bytes in ints. */
    static Task widen(int width, TornadoNativeArray source, TornadoNativeArray out) {
        return width == Byte.BYTES
                ? Task.of(Grid.LOOP, ByteWords::widen, CONTROL, asByteArray(source), asIntArray(out))
                : Task.of(Grid.LOOP, ShortWords::widen, CONTROL, asShortArray(source), asIntArray(out));
    }

    static Task narrow(int width, TornadoNativeArray source, TornadoNativeArray out) {
        return width == Byte.BYTES
                ? Task.of(Grid.LOOP, ByteWords::narrow, CONTROL, asIntArray(source), asByteArray(out))
                : Task.of(Grid.LOOP, ShortWords::narrow, CONTROL, asIntArray(source), asShortArray(out));
    }
}
