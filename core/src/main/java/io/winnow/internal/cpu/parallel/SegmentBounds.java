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
 * @param used if the segments are slots, how many elements each has in use
 */
@SuppressWarnings("ArrayRecordComponent") // Bounds are never compared.
public record SegmentBounds(int length, int count, int stride, int @Nullable [] offsets, int @Nullable [] used) {
    /** Segments of one length. */
    public SegmentBounds(int length, int count, int stride) {
        this(length, count, stride, null, null);
    }

    /** Segments {@code first} up to {@code end}, which lie side by side. */
    public interface Batch {
        void run(int worker, int first, int end);
    }

    /** Returns what finds a column's segments in each run. What it gives is valid until it is called again. */
    public static Function<Sizes, SegmentBounds> finder(
            Partition partition, Buffer column, Function<Buffer, MemorySegment> memory) {
        if (partition instanceof Partition.Ragged ragged) {
            Ints offsets = new Ints(memory.apply(ragged.offsets()));
            return sizes -> {
                int marks = sizes.length(ragged.offsets());
                return new SegmentBounds(
                        sizes.length(column), Math.max(0, marks - 1), 0, marks == 0 ? null : offsets.read(marks), null);
            };
        }
        Ints used = partition instanceof Partition.Slots slots ? new Ints(memory.apply(slots.counts())) : null;
        return sizes -> {
            int length = sizes.length(column);
            int count = partition.count(sizes, length);
            return new SegmentBounds(
                    length, count, partition.longest(length), null, used == null ? null : used.read(count));
        };
    }

    /** A column of ints as an array, which is a copy unless the column is an array itself. */
    private static final class Ints {
        private final MemorySegment memory;
        private int[] copy = {};

        Ints(MemorySegment memory) {
            this.memory = memory;
        }

        int[] read(int length) {
            if (Elements.arrayOf(memory) instanceof int[] array) {
                return array;
            }
            copy = copy.length < length ? new int[length] : copy;
            Elements.read(memory, JAVA_INT_UNALIGNED, 0, copy, 0, length);
            return copy;
        }
    }

    /** Where a segment starts, and so where the one before it ends. */
    public int start(int segment) {
        return offsets == null ? segment * stride : offsets[segment];
    }

    /** For a slot, it is how many elements are in use. */
    public int lengthOf(int segment) {
        return used == null ? start(segment + 1) - start(segment) : used[segment];
    }

    /** The length of each of the segments {@code first} up to {@code end}, or 0 if they differ, are slots, or there are none. */
    public int commonLength(int first, int end) {
        int common = first < end && used == null ? lengthOf(first) : 0;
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
