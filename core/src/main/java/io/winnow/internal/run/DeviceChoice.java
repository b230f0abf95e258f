package io.winnow.internal.run;

import io.winnow.Backend;
import io.winnow.Device;
import io.winnow.Shape;
import io.winnow.internal.cpu.CpuExecutable;
import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.cpu.select.CpuPicks;
import io.winnow.internal.cpu.sort.CpuSorts;
import io.winnow.internal.cpu.window.CpuWindows;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Fusion;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Program;
import io.winnow.internal.step.Quantile;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import io.winnow.internal.step.Tuning;
import java.util.function.ToIntFunction;

/**
 * The device that a program goes to, and why.
 *
 * @param cpuLength a run whose inputs are all shorter than this is faster on the CPU, and goes there instead
 * @param isNews whether the caller could not know it, and would want it logged
 */
public record DeviceChoice(Device device, String reason, int cpuLength, boolean isNews) {

    /**
     * The device that was asked for by name, or under {@code auto} the one that should be faster. The CPU is told how much work is coming.
     *
     * @param oneRun whether the program will run just once
     * @throws BackendException if a named backend has no device
     */
    public static DeviceChoice of(Backend backend, Program program, boolean oneRun) {
        // A pipeline that is kept may run for ever.
        Simd.expect(() ->
                oneRun ? work(program, CpuExecutable.fusionOf(program), Shape.MAX_LENGTH) : Double.POSITIVE_INFINITY);
        if (!backend.is(Backend.AUTO)) {
            return new DeviceChoice(backend.device(), backend + " was asked for", 0, false);
        }
        Fusion onCpu = CpuExecutable.fusionOf(program);
        if (work(program, onCpu, Shape.MAX_LENGTH)
                < (oneRun ? (double) program.tuning().crossovers().oneRun() * backend.threads() : 1)) {
            return cpu(backend, "too little work to repay transfer and compilation for a GPU", !oneRun);
        }
        return Devices.gpu(backend)
                .map(device -> gpu(device, oneRun ? 0 : crossover(program, onCpu)))
                .orElseGet(() -> cpu(backend, "no GPU: " + Devices.whyNoGpu(backend), true));
    }

    static DeviceChoice cpu(Backend auto, String why, boolean isNews) {
        return new DeviceChoice(Devices.cpu(auto), "auto: " + why, 0, isNews);
    }

    private static DeviceChoice gpu(Device device, int cpuLength) {
        String shortRuns = cpuLength == 0 ? "" : "; runs of under " + cpuLength + " elements stay on the CPU";
        return new DeviceChoice(device, "auto: there is a GPU, and enough work for it" + shortRuns, cpuLength, true);
    }

    /** The least length of inputs that makes enough work for a GPU. */
    private static int crossover(Program program, Fusion onCpu) {
        int tooShort = 0;
        for (int step = 1 << 30; step > 0; step >>= 1) {
            tooShort += work(program, onCpu, tooShort + step) < 1 ? step : 0;
        }
        return tooShort + 1;
    }

    /** Each step's length as a share of its crossover, summed. At 1 the CPU takes as long as a GPU's fixed costs. */
    private static double work(Program program, Fusion onCpu, int longestInput) {
        ToIntFunction<Buffer> lengths = program.lengths(longestInput);

        return program.steps().stream()
                .filter(step -> !onCpu.includes(step)
                        || (step instanceof Step.Sort sort && CpuPicks.takesShortNetwork(sort, program.tuning())))
                .mapToDouble(step -> work(step, lengths, program.tuning()))
                .sum();
    }

    private static double work(Step step, ToIntFunction<Buffer> lengths, Tuning tuning) {
        Tuning.Crossovers crossovers = tuning.crossovers();
        double read = lengths.applyAsInt(step.reads().getFirst());
        double written = step.writes().stream().mapToDouble(lengths::applyAsInt).sum();
        return switch (step) {
            case Step.Sort sort when CpuSorts.takesNetwork(sort, tuning) -> written / crossovers.network();
            case Step.Sort sort when !(sort.partition() instanceof Partition.Whole) -> written / crossovers.segments();
            case Step.Sort sort -> written / (sort.indexed() ? crossovers.argsort() : crossovers.sort());
            case Step.SortPairs pairs -> work(pairs.sort(), lengths, tuning);
            case Step.WindowFilter filter -> written * CpuWindows.effort(filter, tuning) / crossovers.window();
            case Step.RangeSelect _ -> read / crossovers.argsort();
            // These may write far less than they read.
            case Step.Scan _, Step.Pick _, Step.Where _ -> read / crossovers.streaming();
            case Term _,
                    Quantile _,
                    Step.Spread _,
                    Step.Localize _,
                    Step.Boundaries _,
                    Step.Extract _,
                    Step.Transpose _ -> written / crossovers.streaming();
            case Step.Gather _, Step.Gathers _, Step.Scatter _, Step.UserStage _, Step.Search _ ->
                written / crossovers.other();
            case Check _ -> 0;
        };
    }

    public boolean onCpu() {
        return device.backend().is(Backend.CPU);
    }

    @Override
    public String toString() {
        return "%s (%s); %s".formatted(device.backend(), device.description(), reason);
    }
}
