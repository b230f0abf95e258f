package io.winnow.internal.step;

import io.winnow.Shape;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How an image is cut into tiles for a window. A tile holds some outputs on each axis, and the margin that their windows reach into, so every window lies
 * whole within one tile. Tiles overlap by their margins.
 *
 * <pre>
 * image       a b c d e f              for a window of 3, with 3 outputs in each tile
 * tile 0    a a b c d
 * tile 1          c d e f f
 * </pre>
 */
public final class Tiling {
    /** More than this would not repay its memory. It still holds four of the largest windows. */
    private static final int LONGEST = 1 << 22;

    private final Stencil stencil;
    private final int[] outputs;
    private final int[] order;
    private final int[] pitches = new int[Stencil.AXES];

    private Tiling(Stencil stencil, int[] outputs, IntPredicate goesFirst) {
        this.stencil = stencil;
        this.outputs = outputs;
        order = IntStream.concat(axes().filter(goesFirst), axes().filter(goesFirst.negate()))
                .toArray();
        for (int place = Stencil.AXES - 1, pitch = 1; place >= 0; pitch *= padded(order[place--])) {
            pitches[order[place]] = pitch;
        }
    }

    /** One tile for a whole image. Its short axes, such as that of the channels, change slowest, which leaves long rows. */
    public static Tiling whole(Stencil stencil, Shape shape) {
        int[] sides = Stencil.sidesOf(shape);
        return new Tiling(stencil, sides, axis -> sides[axis] <= Stencil.AXES + 1);
    }

    /** Tiles of up to so many elements, in the proportions of the window as far as an image's capacity allows. That leaves the least margin. */
    public static Tiling within(long elements, Stencil stencil, Shape capacity) {
        int along = stencil.slidingAxis();
        IntPredicate crosses = axis -> stencil.extent(axis) > 1 || axis == along;
        int[] sides = Stencil.sidesOf(capacity);
        IntToDoubleFunction room =
                axis -> crosses.test(axis) ? (sides[axis] + stencil.extent(axis) - 1.0) / stencil.extent(axis) : 0;
        int[] outputs = {1, 1, 1};
        double rest = Math.min(elements, LONGEST);
        double restOfWindow = stencil.volume();
        int axesLeft = (int) axes().filter(crosses).count();
        // The axes with the least room come first, so that the others can take what those leave.
        for (int axis : axes().filter(crosses)
                .boxed()
                .sorted(Comparator.comparingDouble(room::applyAsDouble))
                .toList()) {
            int extent = stencil.extent(axis);
            double share = axesLeft == 1 ? rest : extent * Math.pow(rest / restOfWindow, 1.0 / axesLeft);
            outputs[axis] = Math.clamp((long) share - extent + 1, 1, Math.max(1, sides[axis]));
            rest /= outputs[axis] + extent - 1;
            restOfWindow /= extent;
            axesLeft--;
        }
        return new Tiling(stencil, outputs, crosses.negate());
    }

    /** Tiles of just that length, for a window that is a line. */
    public static Tiling ofLength(int length, Stencil line) {
        int along = line.slidingAxis();
        int[] outputs = {1, 1, 1};
        outputs[along] = length - line.extent(along) + 1;
        return new Tiling(line, outputs, axis -> axis != along);
    }

    private static IntStream axes() {
        return IntStream.range(0, Stencil.AXES);
    }

    public Stencil stencil() {
        return stencil;
    }

    /** The axis at a place in the order of a tile's memory, in which the last changes fastest. */
    public int axisAt(int place) {
        return order[place];
    }

    public int outputs(int axis) {
        return outputs[axis];
    }

    /** How many outputs a tile has in all. */
    public int outputs() {
        return outputs[0] * outputs[1] * outputs[2];
    }

    /** A tile's side, with the margin. */
    public int padded(int axis) {
        return outputs[axis] + stencil.extent(axis) - 1;
    }

    /** For each axis, how far apart its neighbours lie in a tile. */
    public int[] pitches() {
        return pitches.clone();
    }

    /** How many elements a tile holds. */
    public long length() {
        return (long) padded(0) * padded(1) * padded(2);
    }

    public int tilesAlong(int axis, Shape shape) {
        return Math.ceilDiv(Stencil.sidesOf(shape)[axis], Math.max(1, outputs[axis]));
    }

    public int tiles(Shape shape) {
        return tilesAlong(0, shape) * tilesAlong(1, shape) * tilesAlong(2, shape);
    }

    /** For each axis, where a tile's outputs start. Tiles are numbered in the order of their own memory. */
    public int[] start(int tile, Shape shape) {
        int[] start = new int[Stencil.AXES];
        int rest = tile;
        for (int place = Stencil.AXES - 1; place >= 0; place--) {
            int axis = order[place];
            start[axis] = rest % tilesAlong(axis, shape) * outputs[axis];
            rest /= tilesAlong(axis, shape);
        }
        return start;
    }
}
