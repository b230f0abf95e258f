package io.winnow.internal.step;

import io.winnow.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that turn sorted values into quantiles. Their arithmetic is {@link io.winnow.internal.keys.QuantileMath}. */
public sealed interface Quantile extends Step.Work {
    /**
     * The quantiles that are wanted, all by one method.
     *
     * @param fractions the numerator and the denominator of each in turn, as FLOAT64, for a backend that needs them on its device
     */
    record Wanted(List<QuantilePosition> positions, Buffer fractions) {}

    /** For each segment or window, how many values it has, as INT32. One with none gives 0. */
    Buffer counts();

    Wanted wanted();

    /** Gives for each count the INT32 place of the value at or before a single quantile. */
    record Places(Buffer counts, Wanted wanted, Buffer out) implements Quantile {
        @Override
        public List<Buffer> reads() {
            return List.of(counts, wanted.fractions);
        }
    }

    /**
     * Gives the FLOAT64 quantiles of values of 32 or 64 bits. A NaN is the canonical one.
     *
     * @param starts where each sorted segment starts among the values. The result then has a row for each segment, and a column for each quantile.
     *     Without them there is a single quantile, and the values are two for each count: the one at its {@linkplain Places place}, and the next.
     */
    record Interpolate(
            Buffer counts,
            Wanted wanted,
            Buffer values,
            @Nullable Buffer starts,
            Buffer out) implements Quantile {
        @Override
        public List<Buffer> reads() {
            return starts == null
                    ? List.of(counts, wanted.fractions, values)
                    : List.of(counts, wanted.fractions, values, starts);
        }

        @Override
        public void size(Sizes sizes) {
            sizes.set(out, starts == null ? sizes.of(counts) : Shape.of(sizes.length(counts), wanted.positions.size()));
        }
    }
}
