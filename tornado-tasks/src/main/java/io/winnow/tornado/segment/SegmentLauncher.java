package io.winnow.tornado.segment;

import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asByteArray;
import static io.winnow.tornado.launch.Argument.asIntArray;

import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Task;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the tasks of {@link Segmentation}. */
public final class SegmentLauncher {
    private SegmentLauncher() {}

    public static Task findStarts(TornadoNativeArray offsets, TornadoNativeArray starts) {
        return Task.of(Grid.LOOP, Segmentation::findStarts, CONTROL, asIntArray(offsets), asIntArray(starts));
    }

    public static Task findClasses(TornadoNativeArray offsets) {
        return Task.of(Grid.LOOP, Segmentation::findClasses, CONTROL, asIntArray(offsets));
    }

    public static Task startsAt(TornadoNativeArray starts, TornadoNativeArray positions, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP, Segmentation::startsAt, CONTROL, asIntArray(starts), asIntArray(positions), asIntArray(out));
    }

    static Task localize(TornadoNativeArray offsets, TornadoNativeArray positions, TornadoNativeArray out) {
        return Task.of(
                Grid.LOOP,
                Segmentation::localize,
                CONTROL,
                asIntArray(offsets),
                asIntArray(positions),
                asIntArray(out));
    }

    static Task markHeads(TornadoNativeArray offsets, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, Segmentation::markHeads, CONTROL, asIntArray(offsets), asByteArray(out));
    }

    static Task numberSegments(TornadoNativeArray offsets, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, Segmentation::numberSegments, CONTROL, asIntArray(offsets), asIntArray(out));
    }

    static Task writeBoundaries(TornadoNativeArray offsets, TornadoNativeArray out) {
        return Task.of(Grid.LOOP, Segmentation::writeBoundaries, CONTROL, asIntArray(offsets), asIntArray(out));
    }
}
