package io.winnow.tornado.move;

import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks that move elements of one width, whatever their bits mean. */
public interface MoveLauncher {
    static MoveLauncher ofWidth(int width) {
        return switch (width) {
            case Byte.BYTES -> new ByteMoveLauncher();
            case Short.BYTES -> new ShortMoveLauncher();
            case Integer.BYTES -> new IntMoveLauncher();
            default -> new LongMoveLauncher();
        };
    }

    Task gather(TornadoNativeArray source, TornadoNativeArray indices, TornadoNativeArray out);

    Task gatherRows(TornadoNativeArray source, TornadoNativeArray indices, TornadoNativeArray out);

    Task transpose(TornadoNativeArray matrix, TornadoNativeArray out);

    Task copyStrided(TornadoNativeArray source, TornadoNativeArray out);

    /** For indices of which no two are equal. */
    Task scatter(TornadoNativeArray values, TornadoNativeArray indices, TornadoNativeArray out);

    /** Of the values that have one index, writes the last. The order is the stable argsort of the indices. */
    Task scatterLast(
            TornadoNativeArray values, TornadoNativeArray indices, TornadoNativeArray order, TornadoNativeArray out);

    /** Copies a column, and repeats its last element up to the capacity. */
    Task pad(TornadoNativeArray source, TornadoNativeArray out, int capacity);

    /** Writes {@link MoveSlot#MARK} to the first element. */
    Task mark(TornadoNativeArray column);

    /** Copies a column, and reports whether the mark is still in it. */
    Task takeMarked(TornadoNativeArray source, TornadoNativeArray out);
}
