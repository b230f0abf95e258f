package io.winnow.internal.cpu.window;

import io.winnow.Shape;
import io.winnow.internal.step.Stencil;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An image as planes of rows, along which the lanes of a vector run. It leaves out the axes of one element, and keeps a few channels that the window does
 * not cross side by side in the rows. So the rows are as long as can be, whichever axes the user's shape has.
 *
 * @param axes for the planes, the rows and the columns, the axis of the shape, or {@link #NONE}
 */
record Raster(Stencil stencil, List<Integer> axes) {
    static final int PLANES = 0;
    static final int ROWS = 1;
    static final int COLUMNS = 2;

    private static final int NONE = -1;
    private static final int MOST_CHANNELS = 16;

    /** One of those three in an image: its length, how far apart its elements lie, and how the window covers it. */
    record Axis(int size, int stride, int extent, int before) {}

    static Raster of(Stencil stencil, Shape capacity) {
        int[] sides = Stencil.sidesOf(capacity);
        List<Integer> axes = new ArrayList<>(List.of(NONE, NONE, NONE));
        IntStream.range(0, Stencil.AXES)
                .filter(axis -> sides[axis] > 1 || stencil.extent(axis) > 1)
                .forEach(axes::add);
        int last = axes.getLast();
        if (last != NONE
                && stencil.extent(last) == 1
                && sides[last] <= MOST_CHANNELS
                && axes.get(axes.size() - 2) != NONE) {
            axes.removeLast();
        }
        return new Raster(stencil, List.copyOf(axes.subList(axes.size() - Stencil.AXES, axes.size())));
    }

    Axis axis(int role, Shape shape) {
        int axis = axes.get(role);
        return axis == NONE
                ? new Axis(1, 1, 1, 0)
                : new Axis(
                        Stencil.sidesOf(shape)[axis],
                        Stencil.stridesOf(shape)[axis],
                        stencil.extent(axis),
                        stencil.before(axis));
    }

    int extent(int role) {
        return axes.get(role) == NONE ? 1 : stencil.extent(axes.get(role));
    }

    int coordinate(int cell, int role) {
        return axes.get(role) == NONE ? 0 : stencil.coordinate(cell, axes.get(role));
    }

    /** The number of elements in a row. */
    int rowLength(Shape shape) {
        Axis columns = axis(COLUMNS, shape);
        return columns.size * columns.stride;
    }
}
