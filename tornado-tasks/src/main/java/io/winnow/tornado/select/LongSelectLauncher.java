package io.winnow.tornado.select;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asByteArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.asLongArray;

import io.winnow.internal.keys.Twins;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.launch.Argument;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Launches the kernels of one type. */
@Twins(int.class)
final class LongSelectLauncher implements SelectLauncher {
    @Override
    public Task search(
            TornadoNativeArray queries,
            TornadoNativeArray sorted,
            TornadoNativeArray from,
            TornadoNativeArray to,
            TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP,
                LongSearch::search,
                CONTROL,
                asLongArray(queries),
                asLongArray(sorted),
                asIntArray(from),
                asIntArray(to),
                asIntArray(out));
    }

    @Override
    public Task top(TornadoNativeArray keys, TornadoNativeArray positions, int team) {
        return Task.of(
                Grid.groupPer(Control.THREADS / team),
                LongTop::top,
                CONTEXT,
                CONTROL,
                asLongArray(keys),
                asIntArray(positions));
    }

    @Override
    public Task takeAt(
            TornadoNativeArray offsets, TornadoNativeArray sorted, TornadoNativeArray places, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP,
                LongPicks::takeAt,
                CONTROL,
                asIntArray(offsets),
                asLongArray(sorted),
                asIntArray(places),
                asLongArray(out));
    }

    @Override
    public Task takeFirst(
            TornadoNativeArray offsets, TornadoNativeArray sorted, TornadoNativeArray kept, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP,
                LongPicks::takeFirst,
                CONTROL,
                asIntArray(offsets),
                asLongArray(sorted),
                asIntArray(kept),
                asLongArray(out));
    }

    @Override
    public List<Task> quickselect(
            TornadoNativeArray offsets,
            TornadoNativeArray keys,
            TornadoNativeArray places,
            Scratch scratch,
            TornadoNativeArray keysOut,
            TornadoNativeArray positionsOut) {
        Grid groups = Grid.groupPer(1);
        Argument<IntArray> candidates = asIntArray(scratch.candidates());
        Argument<IntArray> state = asIntArray(scratch.state());
        Argument<IntArray> lists = asIntArray(scratch.lists());
        Argument<IntArray> tallies = asIntArray(scratch.tallies());
        Argument<IntArray> sums = asIntArray(scratch.sums());
        return List.of(
                Task.of(
                        groups,
                        UnrolledLongQuickselect::choosePivots,
                        CONTEXT,
                        CONTROL,
                        asIntArray(offsets),
                        asLongArray(keys),
                        candidates,
                        state,
                        asIntArray(places),
                        asLongArray(keysOut),
                        asIntArray(positionsOut)),
                Task.of(
                        groups,
                        UnrolledLongQuickselect::sift,
                        CONTEXT,
                        CONTROL,
                        asLongArray(keys),
                        candidates,
                        state,
                        lists,
                        tallies,
                        sums),
                Task.of(
                        groups,
                        UnrolledIntQuickselect::pack,
                        CONTEXT,
                        CONTROL,
                        candidates,
                        state,
                        lists,
                        tallies,
                        sums));
    }

    @Override
    public Task flagUpTo(
            TornadoNativeArray offsets,
            TornadoNativeArray keys,
            TornadoNativeArray thresholds,
            TornadoNativeArray flags) {
        return Task.of(
                Grid.LOOP,
                UnrolledLongQuickselect::flagUpTo,
                CONTROL,
                asIntArray(offsets),
                asLongArray(keys),
                asIntArray(thresholds),
                asByteArray(flags));
    }
}
