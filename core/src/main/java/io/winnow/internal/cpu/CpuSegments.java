package io.winnow.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.winnow.Shape;
import io.winnow.internal.cpu.move.IntSpread;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;

/** Compiles the steps that tell where segments lie. None has an inner loop over one segment's elements, since the processor could not foresee its end. */
record CpuSegments(Function<Buffer, MemorySegment> memory, Workers workers) {
    CompiledStep boundaries(Step.Boundaries step) {
        MemorySegment out = memory.apply(step.out());
        Function<Sizes, SegmentBounds> segments = SegmentBounds.finder(step.partition(), step.column(), memory);
        return new CompiledStep(
                "from the segments",
                switch (step.kind()) {
                    case STARTS, LENGTHS, OFFSETS -> perSegment(step, segments, out);
                    case ROW_OFFSETS -> perSegment(step, sizes -> rowsOf(sizes.of(step.column())), out);
                    case HEADS -> heads(segments, out);
                    case NUMBERS -> IntSpread.of(segments, CpuSegments::numbers, -1, out, workers);
                    case LASTS -> IntSpread.of(segments, CpuSegments::lasts, 0, out, workers);
                    case TWICE_MIDDLES -> IntSpread.of(segments, CpuSegments::twiceMiddles, 0, out, workers);
                });
    }

    private static SegmentBounds rowsOf(Shape shape) {
        return new SegmentBounds(shape.length(), shape.rows(), shape.rowLength());
    }

    private Consumer<Sizes> perSegment(
            Step.Boundaries step, Function<Sizes, SegmentBounds> segments, MemorySegment out) {
        boolean lengths = step.kind() == Step.Boundaries.Of.LENGTHS;
        PerWorker<int[]> blocks = new PerWorker<>(() -> new int[blockLength()]);
        return sizes -> {
            SegmentBounds bounds = segments.apply(sizes);
            workers.forBlocks(sizes.length(step.out()), (worker, first, end) -> {
                int[] block = blocks.get(worker);
                for (int i = 0; i < end - first; i++) {
                    block[i] = lengths ? bounds.lengthOf(first + i) : bounds.start(first + i);
                }
                Elements.write(block, 0, out, JAVA_INT_UNALIGNED, first, end - first);
            });
        };
    }

    private Consumer<Sizes> heads(Function<Sizes, SegmentBounds> segments, MemorySegment out) {
        PerWorker<byte[]> blocks = new PerWorker<>(() -> new byte[blockLength()]);
        return sizes -> {
            SegmentBounds bounds = segments.apply(sizes);
            workers.forBlocks(bounds.length(), (worker, from, to) -> {
                byte[] heads = blocks.get(worker);
                Arrays.fill(heads, (byte) 0);
                for (int segment = bounds.firstFrom(from), end = bounds.firstFrom(to); segment < end; segment++) {
                    heads[bounds.start(segment) - from] = 1;
                }
                Elements.write(heads, 0, out, JAVA_BYTE, from, to - from);
            });
            fillOutsiders(bounds, out, Byte.BYTES, (byte) 1);
        };
    }

    private static void numbers(SegmentBounds bounds, int first, int count, int[] numbers) {
        for (int k = 0; k < count; k++) {
            numbers[k] = first + k;
        }
    }

    private static void lasts(SegmentBounds bounds, int first, int count, int[] lasts) {
        for (int k = 0; k < count; k++) {
            lasts[k] = bounds.start(first + k + 1) - 1;
        }
    }

    private static void twiceMiddles(SegmentBounds bounds, int first, int count, int[] sums) {
        for (int k = 0; k < count; k++) {
            sums[k] = bounds.start(first + k) + bounds.start(first + k + 1) - 1;
        }
    }

    CompiledStep localize(Step.Localize step) {
        MemorySegment positions = memory.apply(step.positions());
        MemorySegment out = memory.apply(step.out());
        Function<Sizes, SegmentBounds> segments = SegmentBounds.finder(step.partition(), step.positions(), memory);
        PerWorker<int[][]> blocks = new PerWorker<>(() -> new int[2][blockLength()]);
        return new CompiledStep("subtract segment starts", sizes -> {
            SegmentBounds bounds = segments.apply(sizes);
            workers.forBlocks(bounds.length(), (worker, from, to) -> {
                int[] values = blocks.get(worker)[0];
                Elements.read(positions, JAVA_INT_UNALIGNED, from, values, 0, to - from);
                subtractStarts(bounds, from, to, values, blocks.get(worker)[1]);
                Elements.write(values, 0, out, JAVA_INT_UNALIGNED, from, to - from);
            });
            fillOutsiders(bounds, out, Integer.BYTES, (byte) 0);
        });
    }

    /** Each start is written at its own place, and a running maximum carries it to the rest of its segment. */
    private static void subtractStarts(SegmentBounds bounds, int from, int to, int[] values, int[] starts) {
        Arrays.fill(starts, 0);
        int first = bounds.firstFrom(from);
        for (int segment = first, end = bounds.firstFrom(to); segment < end; segment++) {
            starts[bounds.start(segment) - from] = bounds.start(segment);
        }
        for (int i = 0, start = first == 0 ? 0 : bounds.start(first - 1); i < to - from; i++) {
            start = Math.max(start, starts[i]);
            values[i] -= start;
        }
    }

    private void fillOutsiders(SegmentBounds bounds, MemorySegment out, int width, byte filling) {
        bounds.forOutsiders(
                workers,
                workers.tuning().cpu().blockLength(),
                (_, from, to) -> out.asSlice(Elements.offset(from, width), Elements.offset(to - from, width))
                        .fill(filling));
    }

    private int blockLength() {
        return workers.tuning().cpu().formulaLength();
    }
}
