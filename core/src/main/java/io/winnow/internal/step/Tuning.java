package io.winnow.internal.step;

import io.winnow.Algorithm;
import io.winnow.internal.keys.Network;

/**
 * The thresholds that choose between algorithms and between backends. None changes a result, but for the rounding of a GPU's floating sums and products.
 * A {@link Program} carries
 * them to its backend, so a test can lower one to force a path on a small input.
 *
 * @param networkLength segments of a fixed length up to this go through a sorting network, one in each thread or lane
 * @param fusedGatherLength in a longer column random reads miss the caches, so gathers gain by being done together, and
 *     groups by a table of their keys
 * @param fewestPackedColumns with fewer columns to gather, packing them in rows costs more than the reads that it saves
 * @param fusedDepth a longer chain of element-wise steps is cut into several formulas, and at 0 nothing is fused
 * @param mostPicks up to so many quantiles or tops of one column are selected one by one, and more share a sort
 */
public record Tuning(
        int networkLength,
        int fusedGatherLength,
        int fewestPackedColumns,
        int fusedDepth,
        int mostPicks,
        Cpu cpu,
        Gpu gpu,
        Crossovers crossovers) {
    public static final Tuning DEFAULT = new Tuning(
            Network.REGISTERS,
            1 << 20,
            3,
            64,
            4,
            new Cpu(1 << 15, 1 << 16, 512, 64, 1024, 225, 1024, 1 << 13),
            new Gpu(1 << 15, 1 << 20, 1 << 13, 1 << 17, 1 << 18),
            new Crossovers(80_000, 25_000, 40_000, 24_000, 1_200_000, 2_000_000, 50_000, 20_000));

    /**
     * The thresholds of the CPU backend.
     *
     * @param grain light work on each element repays a thread from about this many elements
     * @param blockLength a thread sorts segments up to this length alone, within its cache
     * @param laneLength many segments of a fixed length up to this go through a network too, whose wires then fit the L2 cache
     * @param insertionLength up to this an argsort uses insertion sort, since clearing radix counters would cost more
     * @param radixLength below this, clearing and summing radix counters costs more than the JDK's scalar sort
     * @param networkArea a window of 32-bit pixels that is larger than this slides over their sorted order, without a look at what its network would cost
     * @param formulaLength a formula is evaluated in blocks of so many elements, of which several fit the L1 cache
     * @param sampleLength in a longer segment, selection starts with pivots from a sample
     */
    public record Cpu(
            int grain,
            int blockLength,
            int laneLength,
            int insertionLength,
            int radixLength,
            int networkArea,
            int formulaLength,
            int sampleLength) {}

    /**
     * The thresholds of the TornadoVM backend.
     *
     * @param mergeLength up to this capacity, the few merges of a whole column cost less than the passes of radix sort
     * @param embeddedMergeLength the same for a sort in the user's own task graph, where radix sort takes many more tasks
     * @param selectLength segments up to this length are sorted faster than a few of their elements are selected
     * @param fusedLength each formula costs a compilation of its own, so they are fused only in a flow with a longer input. For the
     *     same reason, only a longer column of ragged segments can be selected from as well as sorted
     * @param steeredLength up to this capacity, a radix sort runs all its passes at once, which costs less than choosing among them
     */
    public record Gpu(int mergeLength, int embeddedMergeLength, int selectLength, int fusedLength, int steeredLength) {}

    /**
     * For each kind of step, the length from which a warm GPU beats the CPU, transfers included. The row {@code auto} of
     * the benchmarks measures them.
     *
     * @param window in pixels of 32 bits, times the window's area
     * @param streaming for a step that goes through its columns in order, with all that the CPU fuses into it
     * @param oneRun how many times its crossover a single run must be for each CPU thread, to repay compiling too
     */
    public record Crossovers(
            int network, int segments, int sort, int argsort, int window, int streaming, int other, int oneRun) {}

    /** Whether a sort goes through a network. Every backend has one for short segments of a fixed length. */
    public boolean takesNetwork(Step.Sort sort) {
        return sort.algorithm() == Algorithm.AUTO
                && sort.partition() instanceof Partition.Fixed(int length)
                && length <= networkLength;
    }
}
