package io.winnow;

import static java.util.Objects.requireNonNull;

import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.WindowSpec;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A {@link Footprint} that slides over a column, an image or a volume, and which of its sorted values to keep. It follows {@code scipy.ndimage}.
 * Windows are immutable.
 *
 * {@snippet :
 * Window.median(5, 5).withBorder(Border.NEAREST).withNan(NanPolicy.IGNORE);
 * Window.percentile(Footprint.disc(10), 25);
 * }
 */
public final class Window implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MEDIAN = -1;

    private final Footprint footprint;
    private final int rank;
    private final Border border;
    private final Number fill;
    private final NanPolicy nan;

    private Window(Footprint footprint, int rank, Border border, Number fill, NanPolicy nan) {
        this.footprint = requireNonNull(footprint, "footprint");
        this.rank = rank;
        this.border = border;
        this.fill = fill;
        this.nan = nan;
    }

    /** Keeps sorted position {@code n / 2} of {@code n} values: of two middle values, the greater. */
    public static Window median(Footprint footprint) {
        return new Window(footprint, MEDIAN, Border.REFLECT, 0L, NanPolicy.LAST);
    }

    /** The median of a rectangle. A plain column is a single row, so its windows have one row. */
    public static Window median(int rows, int columns) {
        return median(Footprint.box(rows, columns));
    }

    /** Keeps a sorted position: 0 is the least value, and -1 the greatest. */
    public static Window rank(Footprint footprint, int rank) {
        int size = footprint.size();
        if (rank < -size || rank >= size) {
            throw new IllegalArgumentException("rank %d is out of range: a window of %s has ranks %d to %d"
                    .formatted(rank, footprint, -size, size - 1));
        }
        return new Window(footprint, Math.floorMod(rank, size), Border.REFLECT, 0L, NanPolicy.LAST);
    }

    /** A rank of a rectangle. */
    public static Window rank(int rows, int columns, int rank) {
        return rank(Footprint.box(rows, columns), rank);
    }

    /** Keeps sorted position {@code min(n - 1, floor(n * percentile / 100))} of {@code n} values. */
    public static Window percentile(Footprint footprint, double percentile) {
        if (!(percentile >= 0 && percentile <= 100)) {
            throw new IllegalArgumentException("the percentile " + percentile + " must lie from 0 to 100");
        }
        int size = footprint.size();
        return rank(footprint, Math.min(size - 1, (int) (size * percentile / 100)));
    }

    /** A percentile of a rectangle. */
    public static Window percentile(int rows, int columns, double percentile) {
        return percentile(Footprint.box(rows, columns), percentile);
    }

    /** The shape of this window. */
    public Footprint footprint() {
        return footprint;
    }

    /** The value beyond the edges, if the border is constant. */
    public OptionalDouble fill() {
        return border == Border.CONSTANT ? OptionalDouble.of(fill.doubleValue()) : OptionalDouble.empty();
    }

    /** What this window does with NaN. */
    public NanPolicy nan() {
        return nan;
    }

    /** This window with another border. */
    public Window withBorder(Border border) {
        return new Window(footprint, rank, requireNonNull(border, "border"), fill, nan);
    }

    /** This window with a constant border of a value that the image's type holds. A {@code UINT64} takes any bits. */
    public Window withFill(long fill) {
        return new Window(footprint, rank, Border.CONSTANT, fill, nan);
    }

    /** This window with a constant border of that value, which is rounded for {@code FLOAT32}. */
    public Window withFill(double fill) {
        return new Window(footprint, rank, Border.CONSTANT, fill, nan);
    }

    /** This window with another NaN policy. */
    public Window withNan(NanPolicy nan) {
        return new Window(footprint, rank, border, fill, requireNonNull(nan, "nan"));
    }

    WindowSpec resolve(Buffer image) {
        ColumnType type = image.type();
        return new WindowSpec(
                footprint.over(image.name(), image.capacity()),
                rank == MEDIAN ? 1 : rank,
                rank == MEDIAN ? 2 : footprint.size(),
                border,
                border == Border.CONSTANT ? Elements.bitsOf("the fill value", fill, type) : 0,
                type.isFloating() ? nan : NanPolicy.LAST);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Window that && settings().equals(that.settings());
    }

    @Override
    public int hashCode() {
        return settings().hashCode();
    }

    private List<Object> settings() {
        return List.of(footprint, rank, border, fill, nan);
    }

    @Override
    public String toString() {
        return "%s of %s, border %s, NaN %s"
                .formatted(rank == MEDIAN ? "median" : "rank " + rank, footprint, border, nan);
    }
}
