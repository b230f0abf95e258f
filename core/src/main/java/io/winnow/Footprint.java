package io.winnow;

import io.winnow.internal.step.Stencil;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The shape of a {@link Window}: a box, a disc, a ball or any mask, with one to three axes. It follows {@code scipy.ndimage}, so an axis of width {@code w}
 * covers the offsets {@code -(w/2)} to {@code w-1-(w/2)} unless it has an {@linkplain #withOrigin origin}. Footprints are immutable.
 *
 * <p>One axis slides along a plain column, and two over the rows and columns of an image, each channel alone. Three slide through a volume, whose
 * {@link Shape} gives its planes, rows and columns.
 *
 * {@snippet :
 * Node clean = flow.input("volume", UINT16, new Shape(40, 512, 512)).rankFilter(Window.median(Footprint.ball(2)));
 * }
 */
public final class Footprint implements Serializable {
    /** The most values that the box round a footprint holds: a square of 1,024, or a ball of radius 50. */
    public static final int MAX_VALUES = 1 << 20;

    private static final long serialVersionUID = 1;

    private final String name;
    private final int[] sides;
    private final BitSet cells;
    private final int[] origin;

    private Footprint(String name, int[] sides, BitSet cells, int[] origin) {
        this.name = name;
        this.sides = sides;
        this.cells = cells;
        this.origin = origin;
    }

    /** A line, a rectangle or a box with these sides. */
    public static Footprint box(int... sides) {
        return where(join(sides, "x"), sides.clone(), _ -> true);
    }

    /** The offsets of two axes whose squares add up to at most the square of the radius. */
    public static Footprint disc(double radius) {
        return round("a disc", 2, radius);
    }

    /** The same with three axes. */
    public static Footprint ball(double radius) {
        return round("a ball", 3, radius);
    }

    /**
     * The places of a box at which a mask is true.
     *
     * @param mask a value for each place of the box, with the last axis changing fastest
     * @param sides those of the box
     */
    public static Footprint of(boolean[] mask, int... sides) {
        if (mask.length != volume(sides)) {
            throw new IllegalArgumentException(
                    "a mask of %s needs %d values, but has %d".formatted(join(sides, "x"), volume(sides), mask.length));
        }
        return where("a mask of " + join(sides, "x"), sides.clone(), cell -> mask[cell]);
    }

    private static Footprint round(String kind, int axes, double radius) {
        if (!(radius >= 0 && Math.pow(2 * Math.floor(radius) + 1, axes) <= MAX_VALUES)) {
            throw new IllegalArgumentException("the radius of %s must be from 0 to %d, but is %s"
                    .formatted(kind, (int) ((Math.pow(MAX_VALUES, 1.0 / axes) - 1) / 2), radius));
        }
        int side = 2 * (int) radius + 1;
        String name = kind + " of radius "
                + BigDecimal.valueOf(radius).stripTrailingZeros().toPlainString();
        return where(name, IntStream.range(0, axes).map(_ -> side).toArray(), cell -> {
            int squares = 0;
            for (int axis = 0, rest = cell; axis < axes; axis++, rest /= side) {
                int offset = rest % side - side / 2;
                squares += offset * offset;
            }
            return squares <= radius * radius;
        });
    }

    private static Footprint where(String name, int[] sides, IntPredicate isIn) {
        BitSet cells = new BitSet();
        IntStream.range(0, volume(sides)).filter(isIn).forEach(cells::set);
        if (cells.isEmpty()) {
            throw new IllegalArgumentException("the footprint is empty: %s is false everywhere".formatted(name));
        }
        return new Footprint(name, sides, cells, new int[sides.length]);
    }

    private static int volume(int[] sides) {
        if (sides.length < 1 || sides.length > Stencil.AXES) {
            throw new IllegalArgumentException("a footprint must have 1 to 3 axes, but has " + sides.length);
        }
        double volume = IntStream.of(sides).asDoubleStream().reduce(1, (a, b) -> a * b);
        if (IntStream.of(sides).anyMatch(side -> side < 1) || volume > MAX_VALUES) {
            throw new IllegalArgumentException(
                    "a window of %s must have sides of at least 1, and hold at most %d values"
                            .formatted(join(sides, "x"), MAX_VALUES));
        }
        return (int) volume;
    }

    /**
     * This footprint moved towards the start of each axis, as by SciPy's {@code origin}. A line of 5 with an origin of 2 ends at its own element.
     *
     * @param origin a shift for each axis, or one for them all, from {@code -(w/2)} to {@code (w-1)/2} for a width of {@code w}
     */
    public Footprint withOrigin(int... origin) {
        if (origin.length != 1 && origin.length != axes()) {
            throw new IllegalArgumentException("the origin %s needs one number, or one for each of the %d axes of %s"
                    .formatted(join(origin, ","), axes(), name));
        }
        int[] shifts = IntStream.range(0, axes())
                .map(axis -> origin[axis % origin.length])
                .toArray();
        for (int axis = 0; axis < axes(); axis++) {
            int side = sides[axis];
            if (shifts[axis] < -(side / 2) || shifts[axis] > (side - 1) / 2) {
                throw new IllegalArgumentException(
                        "the origin %d lies outside the window: on an axis of %d it must be from %d to %d"
                                .formatted(shifts[axis], side, -(side / 2), (side - 1) / 2));
            }
        }
        return new Footprint(name, sides, cells, shifts);
    }

    /** How many axes it has. */
    public int axes() {
        return sides.length;
    }

    /** How many values a window of this shape holds. */
    public int size() {
        return cells.cardinality();
    }

    /** This footprint on the three axes of a column's shape. */
    Stencil over(String image, Shape shape) {
        if (axes() == 1 && (shape.rows() > 1 || shape.channels() > 1)) {
            throw new IllegalArgumentException(
                    ("the footprint, %s, has 1 axis, which suits a plain column, but %s is %s:"
                                    + " give it a side for each axis, with 1 for one that it should not cross")
                            .formatted(name, image, shape));
        } else if (axes() == Stencil.AXES && shape.channels() == 1 && shape.length() > 1) {
            throw new IllegalArgumentException(("the footprint, %s, has 3 axes, but %s is %s:"
                            + " a volume needs a Shape of planes, rows and more than one column")
                    .formatted(name, image, shape));
        }
        int first = axes() == 1 ? 1 : 0;
        Integer[] extents = {1, 1, 1};
        Integer[] befores = {0, 0, 0};
        for (int axis = 0; axis < axes(); axis++) {
            extents[first + axis] = sides[axis];
            befores[first + axis] = sides[axis] / 2 + origin[axis];
        }
        return new Stencil(List.of(extents), List.of(befores), cells);
    }

    private static String join(int[] numbers, String separator) {
        return IntStream.of(numbers).mapToObj(String::valueOf).collect(Collectors.joining(separator));
    }

    /** Footprints are equal if they have the same sides, cells and origin. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Footprint that
                && Arrays.equals(sides, that.sides)
                && cells.equals(that.cells)
                && Arrays.equals(origin, that.origin);
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(sides), cells, Arrays.hashCode(origin));
    }

    @Override
    public String toString() {
        return IntStream.of(origin).allMatch(shift -> shift == 0) ? name : name + " at origin " + join(origin, ",");
    }
}
