package io.winnow;

/**
 * Views a column as a matrix or an image: row after row, with the channels of each pixel side by side. A plain column
 * is a single row.
 */
public record Shape(int rows, int columns, int channels) {
    /** The most elements that a column holds. */
    public static final int MAX_LENGTH = Integer.MAX_VALUE - 63;

    /** Refuses negative sizes, no channels, and more than {@link #MAX_LENGTH} elements. */
    public Shape {
        if (rows < 0 || columns < 0 || channels < 1) {
            throw new IllegalArgumentException("the shape %dx%dx%d must have no negative size and at least one channel"
                    .formatted(rows, columns, channels));
        }
        if ((double) Math.max(1, rows) * columns * channels > MAX_LENGTH) {
            throw new IllegalArgumentException("the shape %dx%dx%d is too large: a column holds up to %d elements"
                    .formatted(rows, columns, channels, MAX_LENGTH));
        }
    }

    /** A single row. */
    public static Shape of(int length) {
        return new Shape(1, length, 1);
    }

    /** A matrix, or an image of one channel. */
    public static Shape of(int rows, int columns) {
        return new Shape(rows, columns, 1);
    }

    /** The number of elements. */
    public int length() {
        return rows * rowLength();
    }

    /** The number of elements in one row. */
    public int rowLength() {
        return columns * channels;
    }

    @Override
    public String toString() {
        return channels > 1 ? rows + "x" + columns + "x" + channels : rows == 1 ? "" + columns : rows + "x" + columns;
    }
}
