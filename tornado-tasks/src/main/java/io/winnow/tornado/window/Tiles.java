package io.winnow.tornado.window;

import io.winnow.internal.keys.Borders;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Tells kernels where the tiles of a {@link Tiling} lie. Axes are numbered in the order of a tile's memory, so the last changes fastest. */
public final class Tiles {
    /** Marks the ordinal of a NaN that does not count, and puts it above all others. */
    public static final int NAN_BIT = 22;

    private Tiles() {}

    /** How many elements a tile holds. */
    public static int length(IntArray control) {
        return control.get(WindowSlots.PADDED) * pitch(control, 0);
    }

    /** How far apart the neighbours on an axis lie in a tile. */
    public static int pitch(IntArray control, int axis) {
        return inner(control, WindowSlots.PADDED, axis);
    }

    /** The coordinate on an axis of a place in a box, whose sides are in three slots. */
    public static int coordinate(IntArray control, int sides, int place, int axis) {
        return place / inner(control, sides, axis) % control.get(sides + axis);
    }

    private static int inner(IntArray control, int sides, int axis) {
        int middle = control.get(sides + 1);
        int last = control.get(sides + 2);
        return (axis == 0 ? middle : 1) * (axis < 2 ? last : 1);
    }

    /** Where the outputs of one of this launch's tiles start on an axis. */
    public static int start(IntArray control, int tile, int axis) {
        return coordinate(control, WindowSlots.TILES, tile + control.get(WindowSlots.FIRST_TILE), axis)
                * control.get(WindowSlots.OUTPUTS + axis);
    }

    /** The position in the image that stands for a place in a tile on an axis, or {@link Borders#OUTSIDE}. */
    public static int source(IntArray control, int start, int place, int axis) {
        return Borders.source(
                start + place - control.get(WindowSlots.BEFORE + axis),
                control.get(WindowSlots.SIZE + axis),
                control.get(WindowSlots.BORDER));
    }

    public static int index(IntArray control, int outer, int middle, int inner) {
        return outer * control.get(WindowSlots.STRIDE)
                + middle * control.get(WindowSlots.STRIDE + 1)
                + inner * control.get(WindowSlots.STRIDE + 2);
    }

    /** The sorted position of a window's result, given how many of its values are NaNs that do not count. */
    public static int rank(IntArray control, int nans) {
        int rank = control.get(WindowSlots.RANK);
        if (nans > 0) {
            int numbers = control.get(WindowSlots.AREA) - nans;
            rank = (int) ((long) numbers * control.get(WindowSlots.NUMERATOR) / control.get(WindowSlots.DENOMINATOR));
        }
        return rank;
    }
}
