package io.winnow.tornado.runtime;

import io.winnow.ColumnType;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Check;
import io.winnow.internal.step.Quantile;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Term;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;

/**
 * What a device can do, as far as that decides which kernels it is given.
 *
 * @param localBytes the local memory of one work-group
 * @param doubles whether it has double precision, which Apple's GPUs and many of Intel's lack
 * @param exactFloats whether its arithmetic on floats is known to keep subnormals, which OpenCL does not promise of a GPU
 * @param readsPerLaunch how many reads of memory one launch may make and still end well within two seconds, after which
 *     the driver of a card that draws a display kills it
 */
public record DeviceTraits(long localBytes, boolean doubles, boolean exactFloats, long readsPerLaunch) {
    /** The least that OpenCL's full profile promises. Every kernel has a form that fits. */
    static final int LEAST_LOCAL_BYTES = 32 << 10;

    /** A compute unit of a slow integrated GPU makes about one read in a nanosecond, and so these in half a second. */
    private static final long READS_PER_COMPUTE_UNIT = 1 << 29;

    /** The properties under {@code winnow.internal} let the tests describe a lesser device than the one that they have. */
    public static DeviceTraits of(TornadoDevice device) {
        long reads = device.getDeviceType() == TornadoDeviceType.CPU
                ? Long.MAX_VALUE
                : READS_PER_COMPUTE_UNIT * device.getPhysicalDevice().getDeviceMaxComputeUnits();
        return new DeviceTraits(
                Long.getLong("winnow.internal.localBytes", device.getDeviceLocalMemorySize()),
                device.getDeviceContext().isFP64Supported() && !Boolean.getBoolean("winnow.internal.noDoubles"),
                device.getTornadoVMBackend() != TornadoVMBackendType.OPENCL
                        || device.getDeviceType() == TornadoDeviceType.CPU,
                Long.getLong("winnow.internal.readsPerLaunch", reads));
    }

    /** What both this device and another can do. */
    DeviceTraits and(DeviceTraits other) {
        return new DeviceTraits(
                Math.min(localBytes, other.localBytes),
                doubles && other.doubles,
                exactFloats && other.exactFloats,
                Math.min(readsPerLaunch, other.readsPerLaunch));
    }

    /**
     * Whether the device can do a step. Sorting, comparing and moving treat floats as integers, but arithmetic on them,
     * even on {@code FLOAT32}, needs doubles, since OpenCL does not promise Java's rounding in single precision.
     */
    public boolean canDo(Step step) {
        return doubles
                || switch (step) {
                    case Term.Combine combine -> !combine.isReal();
                    case Term.Unary _, Quantile _ -> false;
                    case Term.Cast _, Step.Scan _, Step.UserStage _ ->
                        Stream.concat(step.reads().stream(), step.writes().stream())
                                .map(Buffer::type)
                                .noneMatch(ColumnType.FLOAT64::equals);
                    // These treat a double as its bits.
                    case Step.Sort _,
                            Step.Localize _,
                            Step.Spread _,
                            Step.Gather _,
                            Step.Gathers _,
                            Step.SortPairs _,
                            Step.Extract _,
                            Step.Transpose _,
                            Step.Scatter _,
                            Term.Recode _,
                            Term.Copy _,
                            Term.Position _,
                            Term.WithPosition _,
                            Term.Previous _,
                            Term.Repeat _,
                            Step.Boundaries _,
                            Term.Choose _,
                            Step.Search _,
                            Step.Pick _,
                            Step.Where _,
                            Step.WindowFilter _,
                            Step.RangeSelect _,
                            Check.OfShapes _,
                            Check.ValidIndices _,
                            Check.ValidOffsets _ -> true;
                };
    }
}
