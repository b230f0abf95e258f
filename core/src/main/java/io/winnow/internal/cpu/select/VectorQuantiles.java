package io.winnow.internal.cpu.select;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** {@link io.winnow.internal.keys.QuantileMath#between} on the Vector API, with the same roundings. */
final class VectorQuantiles {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    // The shuffles wrap round, so each takes its half of the pairs from either of two vectors.
    private static final VectorShuffle<Double> LOWS = VectorShuffle.iota(SPECIES, 0, 2, true);
    private static final VectorShuffle<Double> HIGHS = VectorShuffle.iota(SPECIES, 1, 2, true);
    private static final VectorMask<Double> UPPER_HALF =
            SPECIES.indexInRange(0, SPECIES.length() / 2).not();

    private VectorQuantiles() {}

    /** Replaces each share with its quantile, or with 0 if there are no values. It leaves those that fill no vector, and returns how many it has done. */
    static int interpolate(double[] pairs, double[] shares, int count) {
        int end = SPECIES.loopBound(count);
        for (int i = 0; i < end; i += SPECIES.length()) {
            DoubleVector some = DoubleVector.fromArray(SPECIES, pairs, 2 * i);
            DoubleVector more = DoubleVector.fromArray(SPECIES, pairs, 2 * i + SPECIES.length());
            DoubleVector low = some.rearrange(LOWS).blend(more.rearrange(LOWS), UPPER_HALF);
            DoubleVector high = some.rearrange(HIGHS).blend(more.rearrange(HIGHS), UPPER_HALF);
            DoubleVector share = DoubleVector.fromArray(SPECIES, shares, i);
            DoubleVector rest = DoubleVector.broadcast(SPECIES, 1.0).sub(share);
            DoubleVector gap = high.sub(low);
            DoubleVector stepped = high.sub(gap.mul(rest)).blend(low.add(gap.mul(share)), share.lt(0.5));
            DoubleVector result = low.mul(rest)
                    .add(high.mul(share))
                    .blend(stepped, gap.abs().lt(Double.POSITIVE_INFINITY))
                    .blend(low, share.eq(0.0));
            result.blend(Double.NaN, result.compare(VectorOperators.NE, result))
                    .blend(0.0, share.eq(CpuQuantiles.NO_VALUES))
                    .intoArray(shares, i);
        }
        return end;
    }
}
