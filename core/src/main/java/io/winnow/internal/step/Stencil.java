package io.winnow.internal.step;

import io.winnow.Shape;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A footprint on the three axes of a {@link Shape}: its rows, columns and channels. A cell is a place in the box round the footprint, and cells are
 * numbered as a column's elements are.
 *
 * @param extents the sides of the box
 * @param befores on each axis, how many places of the box lie before the element that it filters
 * @param cells those that belong to the footprint, which nobody changes
 */
public record Stencil(List<Integer> extents, List<Integer> befores, BitSet cells) {
    public static final int AXES = 3;

    /** The ints that describe each of the {@link #runs}. */
    public static final int RUN_INTS = AXES + 1;

    /** A window over a plain column that takes so many elements on either side of its own. */
    public static Stencil line(int before, int after) {
        return box(List.of(1, before + 1 + after, 1), List.of(0, before, 0));
    }

    static Stencil box(List<Integer> extents, List<Integer> befores) {
        BitSet cells = new BitSet();
        cells.set(0, extents.stream().reduce(1, Math::multiplyExact));
        return new Stencil(extents, befores, cells);
    }

    public static int[] sidesOf(Shape shape) {
        return new int[] {shape.rows(), shape.columns(), shape.channels()};
    }

    /** For each axis, how far apart its neighbours lie in a column of that shape. */
    public static int[] stridesOf(Shape shape) {
        return new int[] {shape.rowLength(), shape.channels(), 1};
    }

    public int extent(int axis) {
        return extents.get(axis);
    }

    public int before(int axis) {
        return befores.get(axis);
    }

    /** How many cells belong to it. */
    public int area() {
        return cells.cardinality();
    }

    /** How many cells its box has. */
    public int volume() {
        return box().length();
    }

    public boolean isBox() {
        return area() == volume();
    }

    /** How many axes it crosses. */
    public int dimensions() {
        return (int) extents.stream().filter(extent -> extent > 1).count();
    }

    public boolean isLine() {
        return dimensions() <= 1 && isBox();
    }

    private Shape box() {
        return new Shape(extent(0), extent(1), extent(2));
    }

    public int coordinate(int cell, int axis) {
        return cell / stridesOf(box())[axis] % extent(axis);
    }

    /** How far a cell lies from the box's corner, in an array whose axes have these pitches. */
    public int offset(int cell, int[] pitches) {
        return coordinate(cell, 0) * pitches[0] + coordinate(cell, 1) * pitches[1] + coordinate(cell, 2) * pitches[2];
    }

    /** The cells that have no neighbour along an axis, in a direction of 1 or -1. They enter the window when it moves that way. */
    public IntStream edge(int axis, int direction) {
        int stride = stridesOf(box())[axis];
        int outermost = direction > 0 ? extent(axis) - 1 : 0;
        return cells.stream()
                .filter(cell -> coordinate(cell, axis) == outermost || !cells.get(cell + direction * stride));
    }

    /** Of the axes that it crosses, the one along which a move changes the fewest values. */
    public int slidingAxis() {
        return IntStream.range(0, AXES)
                .boxed()
                .filter(axis -> extent(axis) > 1)
                .min(Comparator.comparingLong(axis -> edge(axis, 1).count()))
                .orElse(1);
    }

    /** Its unbroken stretches along the {@link #slidingAxis}, each as the coordinates of its first cell and then its length. */
    public int[] runs() {
        int along = slidingAxis();
        int stride = stridesOf(box())[along];
        return edge(along, -1)
                .flatMap(first -> {
                    int length = 1;
                    while (coordinate(first, along) + length < extent(along) && cells.get(first + length * stride)) {
                        length++;
                    }
                    return IntStream.of(coordinate(first, 0), coordinate(first, 1), coordinate(first, 2), length);
                })
                .toArray();
    }
}
