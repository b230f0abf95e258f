package io.winnow.internal.cpu.parallel;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.Partition;
import io.winnow.internal.step.Sizes;
import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the segments of a column lie in one run.
 *
 * @param length the column's
 * @param count how many segments there are
 * @param stride their length, unless there are offsets
 * @param offsets in an array, which the JIT reads far faster than memory of any kind; it may have room to spare
 */
@SuppressWarnings("ArrayRecordComponent") // Bounds are never compared.
public record SegmentBounds(int length, int count, int stride, int @Nullable [] offsets) {
    /** Segments {@code first} up to {@code end}, which lie side by side. */
    public interface Batch {
        void run(int worker, int first, int end);
    }

    /** Returns what finds a column's segments in each run. What it gives is valid until it is called again. */
    public static Function<Sizes, SegmentBounds> finder(
            Partition partition, Buffer column, Function<Buffer, MemorySegment> memory) {
        if (partition instanceof Partition.Ragged ragged) {
            return new RaggedFinder(ragged.offsets(), memory.apply(ragged.offsets()), column)::find;
        }
        return sizes -> {
            int length = sizes.length(column);
            return new SegmentBounds(length, partition.count(sizes, length), partition.longest(length), null);
        };
    }

    private static final class RaggedFinder {
        private final Buffer offsets;
        private final MemorySegment memory;
        private final Buffer column;
        private int[] copy = {};

        RaggedFinder(Buffer offsets, MemorySegment memory, Buffer column) {
            this.offsets = offsets;
            this.memory = memory;
            this.column = column;
        }

        SegmentBounds find(Sizes sizes) {
            int marks = sizes.length(offsets);
            return new SegmentBounds(sizes.length(column), Math.max(0, marks - 1), 0, marks == 0 ? null : read(marks));
        }

        private int[] read(int marks) {
            if (Elements.arrayOf(memory) instanceof int[] array) {
                return array;
            }
            copy = copy.length < marks ? new int[marks] : copy;
            Elements.read(memory, JAVA_INT_UNALIGNED, 0, copy, 0, marks);
            return copy;
        }
    }

    /** Where a segment starts, and so where the one before it ends. */
    public int start(int segment) {
        return offsets == null ? segment * stride : offsets[segment];
    }

    public int lengthOf(int segment) {
        return start(segment + 1) - start(segment);
    }

    /** The length of each of the segments {@code first} up to {@code end}, or 0 if they differ or there are none. */
    public int commonLength(int first, int end) {
        int common = first < end ? lengthOf(first) : 0;
        for (int segment = first + 1; offsets != null && segment < end; segment++) {
            if (lengthOf(segment) != common) {
                return 0;
            }
        }
        return common;
    }

    /** The segments of more than {@code limit} elements, from the longest down. Each holds a multiple of the limit. */
    public List<Integer> longerThan(int limit) {
        if (length <= limit) {
            return List.of();
        }
        return IntStream.rangeClosed(0, length / limit)
                .map(multiple -> lastWithin((long) multiple * limit))
                .filter(segment -> segment >= 0 && segment < count && lengthOf(segment) > limit)
                .distinct()
                .boxed()
                .sorted(Comparator.comparingInt(this::lengthOf).reversed())
                .toList();
    }

    /** Shares out all segments, in batches of those that start within the same {@code span} elements. A run may stop between two. */
    public void forBatches(Workers workers, int span, Batch batch) {
        int spans = length / span + 1;
        workers.run(spans, (worker, s) -> {
            int first = firstFrom(s * span);
            int end = s == spans - 1 ? count : firstFrom((s + 1) * span);
            if (first < end) {
                workers.monitor().check();
                batch.run(worker, first, end);
            }
        });
    }

    /** Shares out the elements that are in no segment, in ranges of at most {@code span}. */
    public void forOutsiders(Workers workers, int span, Workers.Range range) {
        int tail = start(count);
        workers.split(start(0), span, range);
        workers.split(length - tail, span, (worker, from, to) -> range.run(worker, tail + from, tail + to));
    }

    /** The last segment that starts at or before a position, where the end of them all counts as a start. */
    public int lastWithin(long position) {
        return position >= start(count) ? count : firstFrom((int) position + 1) - 1;
    }

    /** The first segment that starts at or after a position, or the count. */
    public int firstFrom(int position) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (start(middle) < position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
