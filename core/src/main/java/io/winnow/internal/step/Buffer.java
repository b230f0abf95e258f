package io.winnow.internal.step;

import io.winnow.ColumnType;
import io.winnow.Shape;

/**
 * A column in a program, written by one step or given as an input.
 *
 * @param id its number in the program, from 0
 * @param name what messages call it
 * @param call the user's call that it was made for, such as {@code sort(price)}, or for an input its name
 * @param capacity the largest shape that it takes in any run
 * @param isZero whether it is a constant of one element whose bits are all 0, which a backend need not read
 */
public record Buffer(int id, String name, String call, ColumnType type, Shape capacity, boolean isZero) {
    public Buffer(int id, String name, ColumnType type, Shape capacity) {
        this(id, name, name, type, capacity, false);
    }

    /** Bytes per element. */
    public int width() {
        return type.byteSize();
    }

    public long byteSize() {
        return (long) capacity.length() * width();
    }
}
