package io.winnow.tornado.segment;

import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks of {@link Segmentation} and {@link Locating}. */
public final class SegmentLauncher {
    private SegmentLauncher() {}

    /** Only {@link Locating#PLACE} and {@link Locating#VALUE} read what is given, and all but {@link Locating#START} read the index. */
    static Task locate(
            int answer,
            TornadoNativeArray offsets,
            TornadoNativeArray index,
            TornadoNativeArray given,
            TornadoNativeArray out,
            int width) {
        return Task.of(
                Grid.LOOP,
                Locating::locate,
                CONTROL,
                asIntArray(offsets),
                asIntArray(index),
                asAnyArray(given),
                asAnyArray(out),
                constant(answer),
                constant(width));
    }

    public static Task findClasses(TornadoNativeArray offsets) {
        return Task.of(Grid.LOOP, Segmentation::findClasses, CONTROL, asIntArray(offsets));
    }

    public static Task startsAt(TornadoNativeArray starts, TornadoNativeArray positions, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP, Segmentation::startsAt, CONTROL, asIntArray(starts), asIntArray(positions), asIntArray(out));
    }

    static Task writeBoundaries(TornadoNativeArray offsets, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, Segmentation::writeBoundaries, CONTROL, asIntArray(offsets), asIntArray(out));
    }

    static Task indexTiles(TornadoNativeArray offsets, TornadoNativeArray index) {
        return Task.of(Grid.LOOP, Segmentation::indexTiles, CONTROL, asIntArray(offsets), asIntArray(index));
    }
}
