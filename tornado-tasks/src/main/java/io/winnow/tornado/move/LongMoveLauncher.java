package io.winnow.tornado.move;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.asLongArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Launches the kernels of one type. */
@Twins({byte.class, short.class, int.class})
final class LongMoveLauncher implements MoveLauncher {
    @Override
    public Task gather(TornadoNativeArray source, TornadoNativeArray indices, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP, LongMoves::gather, CONTROL, asLongArray(source), asIntArray(indices), asLongArray(out));
    }

    @Override
    public Task gatherRows(TornadoNativeArray source, TornadoNativeArray indices, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP, LongMoves::gatherRows, CONTROL, asLongArray(source), asIntArray(indices), asLongArray(out));
    }

    @Override
    public Task transpose(TornadoNativeArray matrix, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, LongMoves::transpose, CONTROL, asLongArray(matrix), asLongArray(out));
    }

    @Override
    public Task copyStrided(TornadoNativeArray source, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, LongMoves::copyStrided, CONTROL, asLongArray(source), asLongArray(out));
    }

    @Override
    public Task scatter(TornadoNativeArray values, TornadoNativeArray indices, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP, LongMoves::scatter, CONTROL, asLongArray(values), asIntArray(indices), asLongArray(out));
    }

    @Override
    public Task scatterLast(
            TornadoNativeArray values, TornadoNativeArray indices, TornadoNativeArray order, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP,
                LongMoves::scatterLast,
                CONTROL,
                asLongArray(values),
                asIntArray(indices),
                asIntArray(order),
                asLongArray(out));
    }

    @Override
    public Task pad(TornadoNativeArray source, TornadoNativeArray out, int capacity) {
        return Task.of(
                Grid.loopOver(capacity),
                LongMoves::pad,
                CONTROL,
                asLongArray(source),
                asLongArray(out),
                constant(capacity));
    }

    @Override
    public Task mark(TornadoNativeArray column) {
        return Task.of(Grid.ONE_THREAD, LongMoves::mark, CONTEXT, CONTROL, asLongArray(column));
    }

    @Override
    public Task takeMarked(TornadoNativeArray source, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, LongMoves::takeMarked, CONTROL, asLongArray(source), asLongArray(out));
    }
}
