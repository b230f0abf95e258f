package io.winnow.internal.cpu.sort;

import static io.winnow.internal.cpu.parallel.LongLanes.LANES;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.winnow.internal.cpu.parallel.LongLanes;
import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Network;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Sorts short segments of one length through a network, one segment in each lane. An instance serves one worker. */
@Twins(int.class)
public final class LongBatchSort {
    /** A thread takes whole batches, of about this many keys together. */
    private static final int KEYS_PER_TASK = 1 << 16;

    /** Segments whose length is a power of two compete for the same sets of the cache, so only this many are transposed together. */
    private static final int WAYS = 8;

    private final LongLanes lanes = LongLanes.fastest();
    private final Network network;
    private final int length;

    /** Its length is a power of two, so masking an index spares the JIT a bounds check that it cannot hoist. */
    private final long[] segments;

    private final long[] wires;
    private final long[] origins;
    private final int[] positions;

    private LongBatchSort(Network network, int length) {
        this.network = network;
        this.length = length;
        segments = new long[Integer.highestOneBit(2 * length) * LANES];
        wires = new long[(length + 1) * LANES];
        origins = new long[length * LANES];
        positions = new int[length * LANES];
    }

    /** What is done with so many keys from a position on, once a worker has loaded them. */
    private interface Batch {
        void finish(LongBatchSort sorter, int from, int count);
    }

    static CompiledStep compile(Step.Sort sort, int length, MemorySegment keys, MemorySegment out, Workers workers) {
        return inBatches(
                sort,
                length,
                keys,
                workers,
                sort.indexed()
                        ? (sorter, from, count) -> sorter.storePositions(out, from, count)
                        : (sorter, from, count) -> sorter.storeKeys(out, from, count, sort.order()));
    }

    /** Does a sort and the one step that selects from it, so that the sorted segments never reach memory. */
    public static CompiledStep select(
            Step.Sort sort, int length, Step.Select select, Function<Buffer, MemorySegment> memory, Workers workers) {
        MemorySegment places = memory.apply(select.places());
        MemorySegment out = memory.apply(select.out());
        return inBatches(sort, length, memory.apply(sort.keys()), workers, (sorter, from, count) -> {
            sorter.select(select, places, from / length, count / length);
            sorter.lanes.store(
                    sorter.segments,
                    0,
                    out,
                    from / length * select.count(),
                    count / length * select.count(),
                    sort.order());
        });
    }

    private static CompiledStep inBatches(Step.Sort sort, int length, MemorySegment keys, Workers workers, Batch work) {
        Network network = Network.batcher(length);
        PerWorker<LongBatchSort> sorters = new PerWorker<>(() -> new LongBatchSort(network, length));
        int batch = length * LANES;
        int grain = batch * Math.ceilDiv(KEYS_PER_TASK, batch);
        return new CompiledStep("Batcher network of " + length + ", one segment per lane", sizes -> {
            int keyCount = sizes.length(sort.keys());
            // Every worker gets its scratch before any writes, so running out of memory leaves a column that is sorted
            // in place as it was.
            IntStream.range(0, Math.min(workers.threads(), Math.ceilDiv(keyCount, grain)))
                    .forEach(sorters::get);
            workers.split(keyCount, grain, (worker, from, to) -> {
                workers.monitor().check();
                LongBatchSort sorter = sorters.get(worker);
                for (int done = 0; done < to - from; done += batch) {
                    int count = Math.min(batch, to - from - done);
                    sorter.lanes.load(keys, from + done, sorter.segments, 0, count, sort.order());
                    work.finish(sorter, from + done, count);
                }
                workers.monitor().advance(to - from);
            });
        });
    }

    /** Sorts so many loaded segments, and replaces their keys with those that are wanted. */
    private void select(Step.Select step, MemorySegment places, int first, int count) {
        boolean areSideBySide = lanes.sortSideBySide(segments, count * length, length, wires);
        if (!areSideBySide) {
            transpose();
            lanes.sort(network, wires);
        }
        int segmentPitch = areSideBySide ? length : 1;
        int placePitch = areSideBySide ? 1 : LANES;
        int stride = Step.stride(step.places());
        int wanted = step.count();
        Elements.read(places, JAVA_INT_UNALIGNED, first * stride, positions, 0, stride == 0 ? 1 : count);
        for (int k = 0; k < wanted; k++) {
            for (int s = 0; s < count; s++) {
                int place = Math.min(Math.clamp(positions[s * stride], 0, length - 1) + k, length - 1);
                segments[s * wanted + k] = wires[s * segmentPitch + place * placePitch];
            }
        }
    }

    /** Lanes past the last segment keep old keys, which are sorted and never stored. */
    private void transpose() {
        for (int first = 0; first < LANES; first += WAYS) {
            for (int wire = 0; wire < length; wire++) {
                for (int way = 0; way < WAYS; way++) {
                    int lane = first + way;
                    wires[wire * LANES + lane] = segments[(lane * length + wire) & (segments.length - 1)];
                }
            }
        }
    }

    private void storeKeys(MemorySegment out, int from, int count, int order) {
        if (lanes.sortSideBySide(segments, count, length, wires)) {
            lanes.store(wires, 0, out, from, count, order);
            return;
        }
        transpose();
        lanes.sort(network, wires);
        for (int first = 0; first < LANES; first += WAYS) {
            for (int wire = 0; wire < length; wire++) {
                for (int way = 0; way < WAYS; way++) {
                    int lane = first + way;
                    segments[(lane * length + wire) & (segments.length - 1)] = wires[wire * LANES + lane];
                }
            }
        }
        lanes.store(segments, 0, out, from, count, order);
    }

    private void storePositions(MemorySegment out, int from, int count) {
        transpose();
        for (int i = 0; i < origins.length; i++) {
            origins[i] = i / LANES;
        }
        lanes.sort(network, wires, origins);
        for (int first = 0; first < LANES; first += WAYS) {
            for (int wire = 0; wire < length; wire++) {
                for (int way = 0; way < WAYS; way++) {
                    int lane = first + way;
                    positions[lane * length + wire] = from + lane * length + (int) origins[wire * LANES + lane];
                }
            }
        }
        Elements.write(positions, 0, out, JAVA_INT_UNALIGNED, from, count);
    }
}
