package io.winnow.internal.cpu.window;

import io.winnow.internal.cpu.parallel.Simd;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Stencil;
import io.winnow.internal.step.Step;
import io.winnow.internal.step.Tuning;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Function;

/** Compiles window filters and rolling selections. A small window goes through a network, and a large one slides. */
public record CpuWindows(Function<Buffer, MemorySegment> memory, Workers workers) {
    /** Sliding costs each pixel about as much as a network's minima and maxima of so many bytes, for the sort and for each cell of the window's edge. */
    private static final int SLIDING_BYTES = 4000;

    private static final int EDGE_BYTES = 300;

    /** A network keeps the rows under its window's box, which for a sparse mask may be so many times the largest area. */
    private static final int SPARSEST = 16;

    public CompiledStep filter(Step.WindowFilter step) {
        MemorySegment image = memory.apply(step.image());
        MemorySegment out = memory.apply(step.out());
        return cheapNetwork(step)
                .map(plan -> switch (step.image().width()) {
                    case Byte.BYTES -> ByteNetworkFilter.compile(step, plan, image, out, workers);
                    case Short.BYTES -> ShortNetworkFilter.compile(step, plan, image, out, workers);
                    case Integer.BYTES -> IntNetworkFilter.compile(step, plan, image, out, workers);
                    default -> LongNetworkFilter.compile(step, plan, image, out, workers);
                })
                .orElseGet(() -> SlidingFilter.compile(step, image, out, workers));
    }

    public CompiledStep select(Step.RangeSelect step) {
        int longest = step.stencil().area();
        if (Simd.isUsed() && step.values().width() == Long.BYTES && longest <= VectorLongSortedRange.LONGEST) {
            return VectorLongSortedRange.compile(step, memory, workers);
        } else if (Simd.isUsed() && step.values().width() == Integer.BYTES && longest <= VectorIntSortedRange.LONGEST) {
            return VectorIntSortedRange.compile(step, memory, workers);
        }
        return RangeSelector.compile(step, memory, workers);
    }

    /** What a pixel costs, as the area of a window of 32-bit pixels that costs as much. Sliding keeps that from growing far past the largest network. */
    public static double effort(Step.WindowFilter step, Tuning tuning) {
        return Math.min(
                step.window().stencil().area() * step.image().width() / (double) Integer.BYTES,
                tuning.cpu().networkArea());
    }

    private Optional<NetworkPlan> cheapNetwork(Step.WindowFilter step) {
        Stencil stencil = step.window().stencil();
        int width = step.image().width();
        int largest = workers.tuning().cpu().networkArea() * (width < Integer.BYTES ? 2 : 1);
        if (stencil.area() > largest || stencil.volume() > SPARSEST * largest) {
            return Optional.empty();
        }
        NetworkPlan plan = NetworkPlan.of(step.window(), step.image().capacity());
        // The lanes past the end of a short row are wasted.
        double rowBytes =
                Math.max(1.0, (double) plan.raster().rowLength(step.image().capacity()) * width);
        double bytes =
                (double) plan.network().operations() / plan.height() * width * Math.max(1, ByteWires.LANES / rowBytes);
        return bytes
                        <= SLIDING_BYTES
                                + EDGE_BYTES
                                        * stencil.edge(stencil.slidingAxis(), 1).count()
                ? Optional.of(plan)
                : Optional.empty();
    }
}
