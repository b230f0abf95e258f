package io.winnow.internal.cpu.select;

import io.winnow.internal.cpu.parallel.PerWorker;
import io.winnow.internal.cpu.parallel.SegmentBounds;
import io.winnow.internal.cpu.parallel.Workers;
import io.winnow.internal.keys.Twins;
import io.winnow.internal.memory.Elements;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Finds the positions of each segment's least keys. Threads share out the segments, and the parts of a long one. */
@Twins(int.class)
final class LongSegmentTop {
    private final MemorySegment keys;
    private final int order;
    private final MemorySegment out;
    private final Workers workers;
    private final PerWorker<LongCandidates> candidates;

    LongSegmentTop(MemorySegment keys, int order, MemorySegment out, Workers workers) {
        this.keys = keys;
        this.order = order;
        this.out = out;
        this.workers = workers;
        candidates = new PerWorker<>(() -> new LongCandidates(workers.alone()));
    }

    /** @param kept where each segment's positions go, and so how many are wanted */
    void run(SegmentBounds bounds, SegmentBounds kept) {
        if (kept.length() == 0) {
            return;
        }
        int span = workers.tuning().cpu().blockLength();
        int longestAlone = Math.max(span, bounds.length() / (2 * workers.threads()));
        bounds.longerThan(longestAlone).forEach(segment -> share(bounds, kept, segment));
        bounds.forBatches(workers, span, (worker, first, end) -> {
            LongCandidates best = candidates.get(worker);
            for (int segment = first; segment < end; segment++) {
                if (bounds.lengthOf(segment) <= longestAlone) {
                    best.start(kept.lengthOf(segment), bounds.lengthOf(segment));
                    best.offer(keys, order, bounds.start(segment), bounds.start(segment + 1));
                    write(best, kept, segment);
                }
            }
        });
    }

    private void share(SegmentBounds bounds, SegmentBounds kept, int segment) {
        workers.monitor().check();
        int start = bounds.start(segment);
        int length = bounds.lengthOf(segment);
        int k = kept.lengthOf(segment);
        // Each part has room for twice k, which should not add up to more than the segment.
        int parts = Math.clamp(length / k / 2, 1, workers.parts(length));
        workers.run(parts, (_, part) -> {
            LongCandidates best = candidates.get(part);
            best.start(k, length);
            best.offer(
                    keys,
                    order,
                    start + Workers.cut(length, parts, part),
                    start + Workers.cut(length, parts, part + 1));
        });
        for (int part = 1; part < parts; part++) {
            candidates.get(0).offer(candidates.get(part));
        }
        write(candidates.get(0), kept, segment);
    }

    private void write(LongCandidates best, SegmentBounds kept, int segment) {
        Elements.write(
                best.finish(), 0, out, ValueLayout.JAVA_INT_UNALIGNED, kept.start(segment), kept.lengthOf(segment));
    }
}
