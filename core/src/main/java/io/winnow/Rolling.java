package io.winnow;

import io.winnow.internal.plan.RollingPlanner;
import io.winnow.internal.step.QuantilePosition;

/**
 * A window that moves along each segment, and the quantile to take of it, as pandas' {@code rolling} has them. It is cut short at the segment's ends, and
 * leaves nulls and NaN out. Rollings are immutable.
 *
 * {@snippet :
 * Node smooth = temperature.rolling(Rolling.median(24).centred().withMinCount(1), Segments.ofOffsets(offsets));
 * }
 */
public final class Rolling {
    private final int length;
    private final double q;
    private final int minCount;
    private final boolean centred;

    private Rolling(int length, double q, int minCount, boolean centred) {
        this.length = length;
        this.q = q;
        this.minCount = minCount;
        this.centred = centred;
    }

    /** The {@link #quantile} 0.5. */
    public static Rolling median(int length) {
        return quantile(length, 0.5);
    }

    /**
     * A quantile of each row and the {@code length - 1} before it. It is null unless all of those have values.
     *
     * @param q from 0 to 1
     */
    public static Rolling quantile(int length, double q) {
        if (length < 1 || length > Footprint.MAX_VALUES) {
            throw new IllegalArgumentException(
                    "a rolling window must have 1 to %d rows, but has %d".formatted(Footprint.MAX_VALUES, length));
        }
        QuantilePosition.requireQuantile(q);
        return new Rolling(length, q, length, false);
    }

    /** This window with its row in the middle. One of even length reaches one row farther back than ahead. */
    public Rolling centred() {
        return new Rolling(length, q, minCount, true);
    }

    /** This window with a result wherever it holds so many values, which is pandas' {@code min_periods}. No values always give a null. */
    public Rolling withMinCount(int count) {
        if (count < 0 || count > length) {
            throw new IllegalArgumentException(
                    "the least count is %d, but must be from 0 to the window's %d rows".formatted(count, length));
        }
        return new Rolling(length, q, count, centred);
    }

    double q() {
        return q;
    }

    RollingPlanner.Reach reach() {
        int after = centred ? (length - 1) / 2 : 0;
        return new RollingPlanner.Reach(length - 1 - after, after, Math.max(minCount, 1));
    }

    @Override
    public String toString() {
        return "quantile %s of %d %s rows, with at least %d values"
                .formatted(q, length, centred ? "centred" : "trailing", minCount);
    }
}
