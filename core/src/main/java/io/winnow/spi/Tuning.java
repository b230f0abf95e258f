package io.winnow.spi;

import io.winnow.Algorithm;
import io.winnow.Backend;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The thresholds that choose between algorithms and backends. None changes a result.
 *
 * @param networkLength fixed lengths up to this go through a network, one array per thread or lane
 * @param gpuMergeLength up to this capacity, a whole column's few merges cost less than radix's passes
 * @param fusedGatherLength in a longer column, random reads miss the caches, and gathers gain by being done together
 * @param cpuInsertionLength up to this, an argsort inserts, since clearing radix counters would cost more
 * @param cpuBlockLength a thread sorts segments up to this length alone, within its cache
 * @param cpuNetworkArea up to this, a window's network costs less than sliding over ranks
 * @param drivers from the fastest, as {@code gpu} and {@code auto} prefer them
 */
public record Tuning(
        int networkLength,
        int gpuMergeLength,
        int fusedGatherLength,
        int cpuInsertionLength,
        int cpuBlockLength,
        int cpuNetworkArea,
        Crossovers crossovers,
        List<Backend> drivers) {
    // These size local arrays, so they must be constants.

    /** A work-group sorts blocks of this length in local memory, which must hold two of them. */
    public static final int GPU_BITONIC_BLOCK = 1024;

    /** Keys per thread in a radix tile: odd to avoid bank conflicts, and as many as 48 KB hold, for longer runs. */
    public static final int GPU_RADIX_INT_ITEMS = 15;

    public static final int GPU_RADIX_LONG_ITEMS = 11;

    /** The most keys per thread in a merge: odd, and enough that a power of two needs no larger team. */
    public static final int GPU_MERGE_ITEMS = 17;

    /** In a top-k without a sort, a thread marks which of its keys pass in the bits of one int. */
    public static final int GPU_TOP_STRIPE = Integer.SIZE;

    /** The most threads that share a tile of such a top-k: a work-group. */
    public static final int GPU_TOP_TEAM = 256;

    /** In a caller's graph, a whole column up to this length is merged, which takes fewer tasks than radix. */
    public static final int GRAFTED_MERGE_LENGTH = 1 << 20;

    /** With fewer columns to gather, packing them in rows costs more than the random reads that it saves. */
    public static final int FEWEST_PACKED_COLUMNS = 3;

    public static final Tuning DEFAULT = new Tuning(
            Network.REGISTERS,
            1 << 15,
            1 << 20,
            64,
            1 << 16,
            225,
            new Crossovers(80_000, 25_000, 40_000, 24_000, 1_200_000, 50_000, 20_000),
            List.of(Backend.PTX, Backend.CUDA, Backend.OPENCL));

    /**
     * For each kind of step, the length from which a warm GPU beats the CPU, transfers included. The row {@code auto} of the benchmarks
     * measures them.
     *
     * @param window in pixels, times the window's area
     * @param oneOff how many times its crossover a single run must be for each CPU thread, to repay compiling too
     */
    public record Crossovers(int network, int segments, int sort, int argsort, int window, int other, int oneOff) {}

    /** Local memory holds fewer keys of 64 bits with their positions. */
    public static int gpuMergeItems(int width, boolean indexed) {
        return width == Long.BYTES && indexed ? GPU_MERGE_ITEMS - 2 : GPU_MERGE_ITEMS;
    }

    /** How many threads find the top k of a tile. With twice k stripes, few keys pass the k-th of their bests. */
    public static int topTeam(int tile, int k) {
        return Integer.highestOneBit(2 * Math.max(2 * k, Math.ceilDiv(tile, GPU_TOP_STRIPE)) - 1);
    }

    /** The tiles into which a whole column is cut, to take the top k of each and then of those. */
    public static int topTile(int k) {
        return GPU_TOP_STRIPE * topTeam(GPU_TOP_STRIPE * GPU_TOP_STRIPE, Math.min(k, GPU_TOP_TEAM));
    }

    /** The segment lengths past which some backend changes method, other than for the size of a tile or a team. */
    public IntStream lengthThresholds() {
        return IntStream.of(networkLength, GPU_BITONIC_BLOCK, cpuInsertionLength, cpuBlockLength);
    }

    /** Whether a sort goes through a network: every backend has one for short segments of a fixed length. */
    public boolean takesNetwork(Step.Sort sort) {
        return sort.algorithm() == Algorithm.AUTO
                && sort.partition() instanceof Partition.Fixed(int length)
                && length <= networkLength;
    }
}
