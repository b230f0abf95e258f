package io.winnow.internal.step;

import io.winnow.Border;
import io.winnow.NanPolicy;
import io.winnow.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * A window, resolved for one type and shape. Of {@code m} values the result is the one at sorted position {@code m * numerator /
 * denominator}, which covers both a rank and the median when NaNs are left out.
 *
 * @param fill the bits of the value beyond a constant border
 * @param nan always {@code LAST} for integers
 */
public record WindowSpec(Stencil stencil, int numerator, int denominator, Border border, long fill, NanPolicy nan) {
    /** The sorted position when only so many values of a window's area count, or -1 if the result is NaN. */
    public int rankAmong(int numbers, int area) {
        return numbers < (nan == NanPolicy.PROPAGATE ? area : 1)
                ? -1
                : (int) ((long) numbers * numerator / denominator);
    }

    /** The sorted position when every value counts. */
    public int rank() {
        return rankAmong(stencil.area(), stencil.area());
    }

    /** Whether it is the plain median of a box, for some of which backends have their fastest code. */
    public boolean isBoxMedian() {
        return stencil.isBox() && rank() == stencil.area() / 2 && nan == NanPolicy.LAST;
    }

    /** A window with the same results that may be smaller. Along an axis of one element a box only repeats its values, which moves no rank's share. */
    public WindowSpec fittedTo(Shape capacity) {
        if (!stencil.isBox() || border == Border.CONSTANT) {
            return this;
        }
        List<Integer> extents = new ArrayList<>(stencil.extents());
        List<Integer> befores = new ArrayList<>(stencil.befores());
        for (int axis = 0; axis < Stencil.AXES; axis++) {
            if (Stencil.sidesOf(capacity)[axis] == 1) {
                extents.set(axis, 1);
                befores.set(axis, 0);
            }
        }
        return new WindowSpec(Stencil.box(extents, befores), numerator, denominator, border, fill, nan);
    }
}
