package io.winnow;

import io.winnow.spi.Buffer;
import io.winnow.spi.Partition;
import io.winnow.spi.Program;
import io.winnow.spi.Step;
import io.winnow.spi.Tuning;
import java.util.function.ToIntFunction;

/**
 * The device that a program goes to, and why.
 *
 * @param cpuLength a run whose inputs are all shorter than this is faster on the CPU, and goes there instead
 * @param isNews whether the caller could not know it, and would want it logged
 */
record Choice(Device device, String reason, int cpuLength, boolean isNews) {
    private static final Tuning.Crossovers CROSSOVERS = Tuning.DEFAULT.crossovers();

    /**
     * Chooses.
     *
     * @param oneOff whether the program will run just once
     * @throws BackendException if a named backend has no device
     */
    static Choice of(Backend backend, Program program, boolean oneOff) {
        if (!backend.is(Backend.AUTO)) {
            return new Choice(backend.device(), backend + " was asked for", 0, false);
        }
        if (work(program, Shape.MAX_LENGTH) < (oneOff ? (double) CROSSOVERS.oneOff() * backend.threads() : 1)) {
            return cpu(backend, "too little work to repay transfer and compilation for a GPU", !oneOff);
        }
        return Devices.gpu(backend)
                .map(device -> gpu(device, oneOff ? 0 : crossover(program)))
                .orElseGet(() -> cpu(backend, "no GPU: " + Devices.whyNoGpu(backend), true));
    }

    static Choice cpu(Backend auto, String why, boolean isNews) {
        return new Choice(Devices.cpu(auto), "auto: " + why, 0, isNews);
    }

    private static Choice gpu(Device device, int cpuLength) {
        String shortRuns = cpuLength == 0 ? "" : "; runs of under " + cpuLength + " elements stay on the CPU";
        return new Choice(device, "auto: there is a GPU, and enough work for it" + shortRuns, cpuLength, true);
    }

    /** The least length of inputs that makes enough work for a GPU. */
    private static int crossover(Program program) {
        int tooShort = 0;
        for (int step = 1 << 30; step > 0; step >>= 1) {
            tooShort += work(program, tooShort + step) < 1 ? step : 0;
        }
        return tooShort + 1;
    }

    /** Each step's length as a share of its crossover, summed. At 1 the CPU takes as long as a GPU's fixed costs. */
    private static double work(Program program, int longestInput) {
        ToIntFunction<Buffer> lengths = program.lengths(longestInput);
        double work = 0;
        for (Step step : program.steps()) {
            for (Buffer out : step.writes()) {
                Buffer measured = step instanceof Step.Scan || step instanceof Step.Top
                        ? step.reads().getFirst()
                        : out;
                work += lengths.applyAsInt(measured) / crossover(step);
            }
        }
        return work;
    }

    private static double crossover(Step step) {
        return switch (step) {
            case Step.Sort sort when Tuning.DEFAULT.takesNetwork(sort) -> CROSSOVERS.network();
            case Step.Sort sort when !(sort.partition() instanceof Partition.Whole) -> CROSSOVERS.segments();
            case Step.Sort sort -> sort.indexed() ? CROSSOVERS.argsort() : CROSSOVERS.sort();
            case Step.Rank rank -> (double) CROSSOVERS.window() / rank.filter().area();
            default -> CROSSOVERS.other();
        };
    }

    boolean onCpu() {
        return device.backend().is(Backend.CPU);
    }

    @Override
    public String toString() {
        return "%s (%s); %s".formatted(device.backend(), device.description(), reason);
    }
}
