package io.winnow.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/** Compiles the steps that tell where segments lie. */
record CpuSegments(Function<Buffer, MemorySegment> memory, Workers workers) {
    CompiledStep boundaries(Step.Boundaries step) {
        MemorySegment out = memory.apply(step.out());
        Function<Sizes, SegmentBounds> segments = SegmentBounds.finder(step.partition(), step.column(), memory);
        if (step.kind() == Step.Boundaries.Of.HEADS) {
            return new CompiledStep("from the segments", sizes -> markHeads(segments.apply(sizes), out));
        }
        boolean lengths = step.kind() == Step.Boundaries.Of.LENGTHS;
        return new CompiledStep("from the segments", sizes -> {
            SegmentBounds bounds = segments.apply(sizes);
            workers.split(sizes.length(step.out()), (_, first, end) -> {
                for (int segment = first; segment < end; segment++) {
                    Elements.setInt(out, segment, lengths ? bounds.lengthOf(segment) : bounds.start(segment));
                }
            });
        });
    }

    private void markHeads(SegmentBounds bounds, MemorySegment out) {
        int span = workers.tuning().cpu().blockLength();
        bounds.forBatches(workers, span, (_, first, end) -> {
            int to = bounds.start(end);
            out.asSlice(bounds.start(first), to - bounds.start(first)).fill((byte) 0);
            for (int segment = first; segment < end && bounds.start(segment) < to; segment++) {
                out.set(JAVA_BYTE, bounds.start(segment), (byte) 1);
            }
        });
        bounds.forOutsiders(
                workers, span, (_, from, to) -> out.asSlice(from, to - from).fill((byte) 1));
    }

    CompiledStep localize(Step.Localize step) {
        MemorySegment positions = memory.apply(step.positions());
        MemorySegment out = memory.apply(step.out());
        Function<Sizes, SegmentBounds> segments = SegmentBounds.finder(step.partition(), step.positions(), memory);
        int span = workers.tuning().cpu().blockLength();
        return new CompiledStep("subtract segment starts", sizes -> {
            SegmentBounds bounds = segments.apply(sizes);
            bounds.forBatches(workers, span, (_, first, end) -> {
                for (int segment = first; segment < end; segment++) {
                    int start = bounds.start(segment);
                    for (int i = bounds.start(segment + 1) - 1; i >= start; i--) {
                        Elements.setInt(out, i, Elements.getInt(positions, i) - start);
                    }
                }
            });
            bounds.forOutsiders(
                    workers,
                    span,
                    (_, from, to) -> out.asSlice(4L * from, 4L * (to - from)).fill((byte) 0));
        });
    }
}
