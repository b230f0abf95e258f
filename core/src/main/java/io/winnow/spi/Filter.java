package io.winnow.spi;

import io.winnow.Border;
import io.winnow.NanPolicy;

/**
 * A window, resolved for one type. Of {@code m} values the result is the one at sorted position {@code m * numerator /
 * denominator}, which covers both a rank and the median when NaNs are left out.
 *
 * @param fill the bits of the value beyond a constant border
 * @param nan always {@code LAST} for integers
 */
public record Filter(int rows, int columns, int numerator, int denominator, Border border, long fill, NanPolicy nan) {

    public int area() {
        return rows * columns;
    }

    /** The sorted position when every value counts. */
    public int rank() {
        return area() * numerator / denominator;
    }
}
