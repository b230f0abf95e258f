package io.winnow.spi;

import io.winnow.Algorithm;
import java.util.stream.IntStream;

/**
 * The thresholds that choose between algorithms and backends. None changes a result.
 *
 * @param networkLength fixed lengths up to this go through a network, one array per thread or lane
 * @param gpuBitonicLength up to this, bitonic's few passes across work-groups cost less than radix's
 * @param cpuInsertionLength up to this, an argsort inserts, since clearing radix counters would cost more
 * @param cpuBlockLength a thread sorts segments up to this length alone, within its cache
 * @param gpuWork the {@link Program#work} from which {@code auto} takes a GPU for a pipeline that is run many times
 * @param gpuOneOffWork the same for a single run, which must also repay seconds of compilation
 */
public record Tuning(
        int networkLength,
        int gpuBitonicLength,
        int cpuInsertionLength,
        int cpuBlockLength,
        long gpuWork,
        long gpuOneOffWork) {

    // These size local arrays, so they must be constants.

    /** A work-group sorts blocks of this length in local memory, which must hold two of them. */
    public static final int GPU_BITONIC_BLOCK = 1024;

    /** Keys per thread in a radix tile: odd to avoid bank conflicts, and as many as 48 KB hold, for longer runs. */
    public static final int GPU_RADIX_INT_ITEMS = 15;

    public static final int GPU_RADIX_LONG_ITEMS = 11;

    public static final Tuning DEFAULT = new Tuning(Network.REGISTERS, 4096, 64, 1 << 16, 1L << 20, 1L << 33);

    /** Every segment length past which some backend changes method. */
    public IntStream lengthThresholds() {
        return IntStream.of(networkLength, GPU_BITONIC_BLOCK, gpuBitonicLength, cpuInsertionLength, cpuBlockLength);
    }

    /** Whether a sort goes through a network: every backend has one for short segments of a fixed length. */
    public boolean takesNetwork(Step.Sort sort) {
        return sort.algorithm() == Algorithm.AUTO
                && sort.partition() instanceof Partition.Fixed(int length)
                && length <= networkLength;
    }
}
